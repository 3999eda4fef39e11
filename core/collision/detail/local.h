#pragma once

#include "core/geometry/vector.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

namespace hitscope::detail {

// A point or a direction in box space, in four lanes of which the first is spare. Inlined into code that is compiled
// for AVX2 it takes one register, where Eigen's Vector3d takes a pair and a single and stalls on its way between them.
class Local {
public:
    Local() = default;
    // By broadcasts and blends, which are cheaper than inserts.
    Local(double x, double y, double z)
        : lanes_(__builtin_shufflevector(__builtin_shufflevector(Doubles{x, x, x, x}, Doubles{y, y, y, y}, 0, 1, 6, 3),
                                         Doubles{z, z, z, z}, 0, 1, 2, 7)) {}
    // Written out, so that it is passed in memory whichever instruction set the caller and the callee are compiled for.
    Local(const Local& other) : lanes_(other.lanes_) {} // NOLINT(modernize-use-equals-default)
    Local& operator=(const Local& other) = default;

    static Local zero() { return {0, 0, 0}; }
    static Local of(const Vec3& vector) { return {vector.x(), vector.y(), vector.z()}; }
    static Local of(const std::array<double, 4>& lanes) {
        Local loaded;
        std::memcpy(&loaded.lanes_, lanes.data(), sizeof lanes);
        return loaded;
    }
    [[nodiscard]] Vec3 vector() const { return {x(), y(), z()}; }
    void storeIn(Vec3& target) const {
        target.x() = x();
        target.y() = y();
        target.z() = z();
    }
    [[nodiscard]] const double* data() const { return reinterpret_cast<const double*>(&lanes_); }

    [[nodiscard]] double x() const { return lanes_[1]; }
    [[nodiscard]] double y() const { return lanes_[2]; }
    [[nodiscard]] double z() const { return lanes_[3]; }
    double operator[](int axis) const { return lanes_[axis + 1]; }

    Local operator+(const Local& b) const { return Local(lanes_ + b.lanes_); }
    Local operator-(const Local& b) const { return Local(lanes_ - b.lanes_); }
    Local operator*(const Local& b) const { return Local(lanes_ * b.lanes_); }
    Local operator*(double factor) const { return Local(lanes_ * factor); }
    Local operator/(double divisor) const { return Local(lanes_ / divisor); }

    [[nodiscard]] Local yzx() const { return Local(__builtin_shufflevector(lanes_, lanes_, 0, 2, 3, 1)); }
    [[nodiscard]] Local zxy() const { return Local(__builtin_shufflevector(lanes_, lanes_, 0, 3, 1, 2)); }
    [[nodiscard]] Local withSpare(double spare) const {
        return Local(__builtin_shufflevector(lanes_, Doubles{spare, spare, spare, spare}, 4, 1, 2, 3));
    }
    [[nodiscard]] Local abs() const {
        return Local(reinterpret_cast<Doubles>(reinterpret_cast<Bits>(lanes_) & ~signBit));
    }
    // For a vector that is not negative: with the signs of `source`.
    [[nodiscard]] Local signedAs(const Local& source) const {
        return Local(reinterpret_cast<Doubles>(reinterpret_cast<Bits>(lanes_) |
                                               (reinterpret_cast<Bits>(source.lanes_) & signBit)));
    }
    [[nodiscard]] Local max(const Local& b) const { return Local(lanes_ > b.lanes_ ? lanes_ : b.lanes_); }

    [[nodiscard]] double sum() const { return x() + y() + z(); }
    [[nodiscard]] double largest() const { return std::max(std::max(x(), y()), z()); }
    [[nodiscard]] double dot(const Local& b) const { return (*this * b).sum(); }
    [[nodiscard]] double squared() const { return dot(*this); }
    [[nodiscard]] Local cross(const Local& b) const { return yzx() * b.zxy() - zxy() * b.yzx(); }

private:
    using Doubles [[gnu::vector_size(32)]] = double;
    using Bits [[gnu::vector_size(32)]] = std::uint64_t;
    static constexpr std::uint64_t signBit = std::uint64_t{1} << 63U;

    explicit Local(const Doubles& lanes) : lanes_(lanes) {}

    alignas(32) Doubles lanes_;
};

// Zero for the spare lane.
inline Local unitInLane(std::size_t lane) {
    alignas(32) static constexpr std::array<std::array<double, 4>, 4> units{
        {{0, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
    return Local::of(units[lane]);
}

inline Local unitAlong(int axis, double length = 1) {
    return unitInLane(axis + 1) * length;
}

} // namespace hitscope::detail
