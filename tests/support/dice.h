#pragma once

#include "core/collision/pair_query.h"

#include <random>

namespace hitscope::test {

// Seeded numbers that are the same with every standard library.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
    }
    int below(int count) { return static_cast<int>(engine_() % static_cast<std::uint64_t>(count)); }
    bool chance(double probability = 0.5) { return between(0, 1) < probability; }
    double magnitude(double lowExponent, double highExponent) {
        return std::pow(10, between(lowExponent, highExponent));
    }
    Vec3 vector(double low, double high) { return {between(low, high), between(low, high), between(low, high)}; }

    Vec3 direction() {
        Vec3 point = vector(-1, 1);
        while (point.norm() > 1 || point.norm() < 0.1) {
            point = vector(-1, 1);
        }
        return point.normalized();
    }
    Quat turn(double radians) { return Quat(Eigen::AngleAxisd(radians, direction())); }
    Quat rotation() {
        const Quat first = turn(between(0, 6.3));
        return first * turn(between(0, 6.3));
    }
    PosedBox box() { return {vector(-1, 1), vector(0.25, 1), rotation()}; }
    Triangle triangle(double radius) { return {{radius * direction(), radius * direction(), radius * direction()}}; }

private:
    std::mt19937_64 engine_;
};

} // namespace hitscope::test
