#include "core/engines/diagnosis/answer.h"

#include <algorithm>
#include <bit>

namespace hitscope {
namespace {

bool isFinite(const Vec3& vector) {
    return vector.allFinite();
}

std::vector<std::uint64_t> bitsOf(const Answer& answer) {
    std::vector<double> numbers{answer.depth.value_or(0)};
    if (answer.normal) {
        numbers.insert(numbers.end(), answer.normal->begin(), answer.normal->end());
    }
    for (const Vec3& point : answer.points) {
        numbers.insert(numbers.end(), point.begin(), point.end());
    }
    std::vector<std::uint64_t> bits(numbers.size());
    std::ranges::transform(numbers, bits.begin(), [](double number) { return std::bit_cast<std::uint64_t>(number); });
    return bits;
}

} // namespace

Answer Answer::of(const PairResult& result) {
    if (!result.hit()) {
        return {};
    }
    Answer answer{true, result.normal, result.depth};
    for (const Contact& contact : result.contacts) {
        answer.points.push_back(contact.onBox);
    }
    return answer;
}

bool Answer::finite() const {
    return isFinite(normal.value_or(Vec3::Zero())) && std::isfinite(depth.value_or(0)) &&
           std::ranges::all_of(points, isFinite);
}

bool Answer::operator==(const Answer& other) const {
    return hit == other.hit && depth.has_value() == other.depth.has_value() && points.size() == other.points.size() &&
           bitsOf(*this) == bitsOf(other);
}

bool ReportedPair::finite() const {
    return isFinite(box.center) && isFinite(box.halfExtents) && box.rotation.coeffs().allFinite() &&
           std::ranges::all_of(triangle.vertices, isFinite);
}

} // namespace hitscope
