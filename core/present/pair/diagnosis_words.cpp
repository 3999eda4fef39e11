#include "core/present/pair/diagnosis_words.h"

#include "core/present/common/words.h"
#include "core/scene/ids.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitscope {
namespace {

std::string advice(const Finding& finding, bool pairIsFinite) {
    const std::string fitted = shortNumber(std::abs(finding.fitted.value_or(0)), 3);
    switch (finding.cause) {
    case Cause::NotFinite:
        return pairIsFinite
                   ? "The answer holds a NaN or an infinity: skip any axis of zero length before you normalize it."
                   : "The box or the triangle holds a NaN or an infinity: look for the fault before this test, where "
                     "they were made.";
    case Cause::DepthNegated: return "The depth is negative: it is a signed distance, so negate it.";
    case Cause::NormalNotUnit: return "The normal points the right way but is not of unit length: normalize it.";
    case Cause::NormalReversed:
        return "The normal is reversed: negate it, so that it points the way the box must move.";
    case Cause::NormalInBoxFrame: return "The normal is still in the box's frame: rotate it back to world space.";
    case Cause::FaceAxesOnly:
        return "Only the four face axes are tested: add the nine cross products of a triangle edge and a box axis.";
    case Cause::ZeroAxisSeparates:
        return "An axis of zero length is taken to separate: skip it, since an edge parallel to a box axis gives no "
               "direction.";
    case Cause::ExtentsDoubled: return "The box is twice its size: pass half extents where full side lengths now go.";
    case Cause::ExtentsHalved:
        return "The box is half its size: pass full side lengths where half extents now go, or stop halving them.";
    case Cause::RotationInverted:
        return "The box is turned the opposite way: transpose the matrix, or conjugate the quaternion.";
    case Cause::QuaternionOrder:
        return "The quaternion is read in the wrong order: check whether w comes first or last.";
    case Cause::AxesNotNormalized:
        return "Overlaps are measured on axes that are not of unit length: divide each by its axis's length.";
    case Cause::OneSided:
        return "The triangle is treated as one-sided: test both sides, or reverse its winding if this side should be "
               "solid.";
    case Cause::EdgeBias:
        return fmt::format("An edge axis overlaps least but lost to an earlier one: an edge bias of {} does that. "
                           "Lower it for the least translation.",
                           finding.fitted ? fitted + " or more" : "1.5, as in ODE,");
    case Cause::Margin: break;
    }
    return finding.fitted > 0 ? fmt::format("A collision margin of about {} is added to the shapes: subtract it from "
                                            "the depth, or set it to zero.",
                                            fitted)
                              : fmt::format("A collision margin of about {} is taken off the box or rounds its edges: "
                                            "lower it for the exact depth.",
                                            fitted);
}

std::string difference(const PairResult& reference, const Answer& answer) {
    if (!answer.hit) {
        return fmt::format("It reports a miss, but the shapes overlap by {}.", shortNumber(reference.depth));
    }
    if (!reference.hit()) {
        return fmt::format("It reports a hit, but axis {} separates the shapes by {}.", numberOf(reference.axis),
                           shortNumber(-reference.depth));
    }
    // Only what is plainly off, or else all of it.
    const double degrees = degreesBetween(answer.normal.value_or(reference.normal), reference.normal);
    const double depth = answer.depth.value_or(reference.depth);
    const bool depthOff = !(std::abs(depth - reference.depth) <= 1e-3 * reference.depth);
    const auto [theirs, ours] = distinctNumbers(depth, reference.depth);
    std::vector<std::string> parts;
    if (depthOff || degrees < 1) {
        parts.push_back(fmt::format("its depth is {} against {}", theirs, ours));
    }
    if (answer.normal && (degrees >= 0.05 || !depthOff)) {
        parts.push_back(fmt::format("its normal is {}° off", shortNumber(degrees, 3)));
    }
    if (answer.normal && std::abs(answer.normal->norm() - 1) > 1e-4) {
        parts.push_back("that normal's length is " + shortNumber(answer.normal->norm()));
    }
    return capitalized(fmt::format("{}.", fmt::join(parts, ", and ")));
}

} // namespace

std::string diagnosisMessage(const Diagnosis& diagnosis, const Answer& answer) {
    if (diagnosis.agrees) {
        return "The answer agrees, ties and single-precision rounding aside.";
    }
    if (diagnosis.causes.empty()) {
        return "No known mistake reproduces this answer. " +
               difference(diagnosis.reference.value_or(PairResult{}), answer);
    }
    std::string message = advice(diagnosis.causes[0], diagnosis.reference.has_value());
    std::vector<std::string_view> others;
    for (const Finding& finding : std::span(diagnosis.causes).subspan(1)) {
        others.push_back(idOf(finding.cause));
    }
    return others.empty() ? message : fmt::format("{} Also fits: {}.", message, fmt::join(others, ", "));
}

std::string historySummary(const CaseHistory& history) {
    std::string text =
        fmt::format("{} of {} disagree", withCommas(history.disagreements()), withCommas(history.cases()));
    std::vector<Cause> causes(causeCount);
    for (std::size_t i = 0; i < causeCount; ++i) {
        causes[i] = static_cast<Cause>(i);
    }
    std::ranges::stable_sort(causes, std::greater(), [&](Cause cause) { return history.explainedBy(cause); });
    // Causes overlap, so others are named only until the disagreements are accounted for.
    constexpr int mostNamed = 3;
    std::size_t accounted = history.unexplained();
    for (auto cause = causes.begin(); cause < causes.begin() + mostNamed && accounted < history.disagreements() &&
                                      history.explainedBy(*cause) > 0;) {
        const std::size_t explained = history.explainedBy(*cause);
        std::vector<std::string_view> equals{idOf(*cause)};
        // Two that each explain every case cannot be told apart.
        while (++cause != causes.end() && explained == history.disagreements() - history.unexplained() &&
               history.explainedBy(*cause) == explained) {
            equals.push_back(idOf(*cause));
        }
        text += fmt::format("; {} explains {}", fmt::join(equals, " or "), withCommas(explained));
        accounted += explained;
    }
    return history.unexplained() > 0
               ? fmt::format("{}; no known mistake fits {}", text, withCommas(history.unexplained()))
               : text;
}

} // namespace hitscope
