#pragma once

#include "core/engines/diagnosis/answer.h"

#include <string_view>

namespace hitscope {

enum class BoxForm : std::uint8_t { CenterAndHalfExtents, CenterAndSize, MinAndMax, MinAndSize };
enum class QuaternionOrder : std::uint8_t { Wxyz, Xyzw };
enum class MatrixLayout : std::uint8_t { AxesInColumns, AxesInRows };
enum class ShapeOrder : std::uint8_t { BoxFirst, TriangleFirst };

// What the user has decided. Whatever is unset is taken from the text, or else assumed or left open.
struct PasteChoices {
    std::optional<BoxForm> form = {};
    std::optional<QuaternionOrder> quaternion = {};
    std::optional<MatrixLayout> matrix = {};
    std::optional<ShapeOrder> order = {};
    std::vector<double> leftOut = {}; // Numbers that the user has agreed are no part of the pair.
};

enum class Certainty : std::uint8_t {
    DoesNotApply,
    Stated,
    Assumed,
    Chosen,
    Open, // Neither way is the usual one, so the user has to choose.
};

template <class Value>
struct Reading {
    Value value{};
    Certainty certainty = Certainty::DoesNotApply;
};

struct PastedPair {
    std::optional<ReportedPair> pair; // It may rest on an open question.
    std::string error; // Why there is no pair. The readings are still set, since another choice may mend it.
    Reading<BoxForm> form;
    Reading<QuaternionOrder> quaternion;
    Reading<MatrixLayout> matrix;
    Reading<ShapeOrder> order;
    std::vector<double> leftOver;
    bool leftOverIsOpen = false; // They may mean that the text was misread, until the user says otherwise.

    // Whether the pair may be given a verdict.
    [[nodiscard]] bool settled() const { return pair && quaternion.certainty != Certainty::Open && !leftOverIsOpen; }
};

PastedPair readPaste(std::string_view text, const PasteChoices& choices = {});

} // namespace hitscope
