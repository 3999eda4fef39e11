#pragma once

#include "core/engines/diagnosis/answer.h"

#include <string_view>

namespace hitscope {

enum class BoxForm : std::uint8_t { CenterAndHalfExtents, CenterAndSize, MinAndMax };
enum class QuaternionOrder : std::uint8_t { Wxyz, Xyzw };
enum class MatrixLayout : std::uint8_t { AxesInColumns, AxesInRows };
enum class ShapeOrder : std::uint8_t { BoxFirst, TriangleFirst };

// What the user has decided. Whatever is unset is taken from the text, or else assumed.
struct PasteChoices {
    std::optional<BoxForm> form = {};
    std::optional<QuaternionOrder> quaternion = {};
    std::optional<MatrixLayout> matrix = {};
    std::optional<ShapeOrder> order = {};
};

enum class Certainty : std::uint8_t { DoesNotApply, Stated, Assumed, Chosen };

template <class Value>
struct Reading {
    Value value{};
    Certainty certainty = Certainty::DoesNotApply;
};

struct PastedPair {
    std::optional<ReportedPair> pair;
    std::string error; // Why there is no pair. The readings are still set, since another choice may mend it.
    Reading<BoxForm> form;
    Reading<QuaternionOrder> quaternion;
    Reading<MatrixLayout> matrix;
    Reading<ShapeOrder> order;
    std::vector<double> unused;
};

PastedPair readPaste(std::string_view text, const PasteChoices& choices = {});

} // namespace hitscope
