#pragma once

#include "core/engines/diagnosis/answer.h"

#include <array>

namespace hitscope {

// In order of likelihood, when several reproduce an answer equally well.
enum class Cause : std::uint8_t {
    NotFinite,
    DepthNegated,
    NormalReversed,
    NormalInBoxFrame,
    NormalNotUnit,
    FaceAxesOnly,
    ZeroAxisSeparates,
    ExtentsDoubled,
    ExtentsHalved,
    RotationInverted,
    QuaternionOrder,
    EdgeBias,
    AxesNotNormalized,
    OneSided,
    Margin,
};
inline constexpr std::size_t causeCount = static_cast<std::size_t>(Cause::Margin) + 1;

struct Finding {
    Cause cause;
    std::optional<double> fitted = {}; // The parameter that had to be chosen to make it fit.
};

struct Diagnosis {
    bool agrees = false;
    std::vector<Finding> causes;         // Likeliest first; exact reproductions before fitted ones.
    std::optional<PairResult> reference; // None if the pair itself is not finite.
};

// Runs our test again under each known mistake, and lists those that give `answer`.
Diagnosis diagnose(const PosedBox& box, const Triangle& triangle, const Answer& answer);

// Evidence from many answers of one engine. A bare miss fits several mistakes, and its neighbors tell which.
class CaseHistory {
public:
    // Counts the diagnosis, and moves to its front a cause that the last few cases have proved.
    void add(Diagnosis& diagnosis);

    [[nodiscard]] std::size_t cases() const { return cases_; }
    [[nodiscard]] std::size_t disagreements() const { return disagreements_; }
    [[nodiscard]] std::size_t unexplained() const { return unexplained_; }
    [[nodiscard]] std::size_t explainedBy(Cause cause) const { return explained_[static_cast<std::size_t>(cause)]; }

private:
    std::size_t cases_ = 0;
    std::size_t disagreements_ = 0;
    std::size_t unexplained_ = 0;
    std::array<std::size_t, causeCount> explained_{};
    Cause lastProved_ = Cause::NotFinite;
    int streak_ = 0;
};

} // namespace hitscope
