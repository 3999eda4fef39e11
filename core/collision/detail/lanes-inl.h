// Highway compiles the -inl.h files once for each instruction set. So they have no include guards, and each includes
// only the one before it, starting here. This one is plumbing: the test itself begins in pair_test-inl.h.
#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

// Inlines all that a function calls, so that its lanes stay in registers. With sanitizers that takes minutes to
// compile.
#if HWY_IS_DEBUG_BUILD
#define HITSCOPE_FLATTEN
#else
#define HITSCOPE_FLATTEN [[gnu::flatten]]
#endif

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Three numbers side by side, each in its own "lane". The processor works on all three for the price of one, so code
// that uses Lanes reads as if it had a single double.
class Lanes {
public:
    Lanes() = default;
    Lanes(double all) : Lanes(ofParts([&](int) { return all - Part{}; })) {}
    Lanes(double first, double second, double third) : Lanes(ofFour(first, second, third, 0.0)) {}
    // Written out, so that Lanes are moved whole, and are passed alike whatever a function was compiled for.
    Lanes(const Lanes& other) { *this = other; }
    Lanes& operator=(const Lanes& other) { // NOLINT(modernize-use-equals-default,bugprone-unhandled-self-assignment)
        for (int i = 0; i < partCount; ++i) {
            parts_[i] = other.parts_[i];
        }
        return *this;
    }

    double operator[](int lane) const { return parts_[lane / partWidth][lane % partWidth]; }
    // These two touch a fourth number, which is padding.
    static Lanes load(const double* four) {
        return ofParts([&](std::ptrdiff_t i) {
            Part part;
            std::memcpy(&part, four + i * partWidth, sizeof part);
            return part;
        });
    }
    void store(double* four) const {
        for (std::ptrdiff_t i = 0; i < partCount; ++i) {
            const Part part = parts_[i];
            std::memcpy(four + i * partWidth, &part, sizeof part);
        }
    }

    Lanes operator-() const {
        return ofParts([&](int i) { return -parts_[i]; });
    }
    Lanes operator+(const Lanes& b) const {
        return ofParts([&](int i) { return parts_[i] + b.parts_[i]; });
    }
    Lanes operator-(const Lanes& b) const {
        return ofParts([&](int i) { return parts_[i] - b.parts_[i]; });
    }
    Lanes operator*(const Lanes& b) const {
        return ofParts([&](int i) { return parts_[i] * b.parts_[i]; });
    }
    Lanes operator/(const Lanes& b) const {
        return ofParts([&](int i) { return parts_[i] / b.parts_[i]; });
    }
    [[nodiscard]] Lanes abs() const {
        return ofParts([&](int i) { return Part(Bits(parts_[i]) & ~signBit); });
    }
    [[nodiscard]] Lanes sqrt() const {
        Lanes roots;
        for (int at = 0; at < 4; at += highwayWidth) {
            hn::Store(hn::Sqrt(hn::Load(highway, data() + at)), highway, roots.data() + at);
        }
        return roots;
    }
    // Negated where `source` is negative.
    [[nodiscard]] Lanes timesSignOf(const Lanes& source) const {
        return ofParts([&](int i) { return Part(Bits(parts_[i]) ^ (Bits(source.parts_[i]) & signBit)); });
    }

    // *this < b ? then : otherwise
    [[nodiscard]] Lanes ifBelow(const Lanes& b, const Lanes& then, const Lanes& otherwise) const {
        return ofParts([&](int i) { return parts_[i] < b.parts_[i] ? then.parts_[i] : otherwise.parts_[i]; });
    }
    // The lanes in which *this < b, as a set: bit i stands for lane i.
    [[nodiscard]] unsigned lanesBelow(const Lanes& b) const {
        unsigned lanes = 0;
        for (int at = 0; at < 4; at += highwayWidth) {
            std::array<std::uint8_t, 8> bits{};
            hn::StoreMaskBits(highway, hn::Load(highway, data() + at) < hn::Load(highway, b.data() + at), bits.data());
            lanes |= unsigned{bits[0]} << at;
        }
        return lanes & 0b111U;
    }

    // (x, y, z) becomes (y, z, x), or (z, x, y).
    [[nodiscard]] Lanes yzx() const { return reordered<1, 2, 0, 3>(); }
    [[nodiscard]] Lanes zxy() const { return reordered<2, 0, 1, 3>(); }

private:
    // A fourth lane pads them to a register, or to two where registers are narrow.
    static constexpr int partWidth = HWY_LANES(double) >= 4 ? 4 : 2;
    static constexpr int partCount = 4 / partWidth;
    using Part [[gnu::vector_size(8 * partWidth)]] = double;
    using Bits [[gnu::vector_size(8 * partWidth)]] = std::int64_t;
    static constexpr std::int64_t signBit = INT64_MIN;
    static constexpr hn::CappedTag<double, 4> highway{};
    static constexpr int highwayWidth = hn::MaxLanes(highway);

    template <class PartAt>
    static Lanes ofParts(const PartAt& partAt) {
        Lanes lanes;
        for (int i = 0; i < partCount; ++i) {
            lanes.parts_[i] = partAt(i);
        }
        return lanes;
    }
    template <class... Four>
    static Lanes ofFour(Four... four) {
        if constexpr (sizeof...(four) == partWidth) {
            return ofParts([&](int) { return Part{four...}; });
        } else {
            const std::array lanes{four...};
            return ofParts([&](std::size_t i) { return Part{lanes[2 * i], lanes[2 * i + 1]}; });
        }
    }
    template <int... Lane>
    [[nodiscard]] Lanes reordered() const {
        if constexpr (sizeof...(Lane) == partWidth) {
            return ofParts([&](int) { return __builtin_shufflevector(parts_[0], parts_[0], Lane...); });
        } else {
            return ofFour((*this)[Lane]...);
        }
    }
    [[nodiscard]] const double* data() const { return reinterpret_cast<const double*>(&parts_); }
    double* data() { return reinterpret_cast<double*>(&parts_); }

    alignas(32) std::array<Part, partCount> parts_;
};

inline Lanes min(const Lanes& a, const Lanes& b) {
    return a.ifBelow(b, a, b);
}
inline Lanes max(const Lanes& a, const Lanes& b) {
    return b.ifBelow(a, a, b);
}
inline Lanes clamp(const Lanes& a, const Lanes& low, const Lanes& high) {
    return min(max(a, low), high);
}
inline double least(const Lanes& a) {
    return min(min(a, a.yzx()), a.zxy())[0];
}
inline double greatest(const Lanes& a) {
    return max(max(a, a.yzx()), a.zxy())[0];
}
inline int laneOfGreatest(const Lanes& a) {
    return std::countr_one(a.lanesBelow(greatest(a)));
}
// a < b ? then : otherwise, for a choice that the processor could not foresee. It never branches.
inline double ifBelow(double a, double b, double then, double otherwise) {
    return Lanes(a).ifBelow(b, then, otherwise)[0];
}
inline double sum(const Lanes& a) {
    return a[0] + a[1] + a[2];
}

// A point or a direction in box space, with x, y and z in its lanes.
using Local = Lanes;

inline double dot(const Local& a, const Local& b) {
    return sum(a * b);
}
inline Local cross(const Local& a, const Local& b) {
    return a.yzx() * b.zxy() - a.zxy() * b.yzx();
}
inline Local unitAlong(int boxAxis) {
    static constexpr std::array<std::array<double, 4>, 3> units{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    return Local::load(units[boxAxis].data());
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
