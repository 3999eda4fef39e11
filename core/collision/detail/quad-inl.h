// The -inl.h files are compiled once for each instruction set. So they have no guards, and each includes only the one
// before it, starting here.
#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

// Inlines all that a function calls, so that its vectors stay in registers. With sanitizers that takes minutes to
// compile.
#if HWY_IS_DEBUG_BUILD
#define HITSCOPE_FLATTEN
#else
#define HITSCOPE_FLATTEN [[gnu::flatten]]
#endif

HWY_BEFORE_NAMESPACE();
namespace hitscope::detail::HWY_NAMESPACE {

// Four doubles, which take one register with AVX2. Eigen's Vector3d takes a pair
// and a single, and stalls on its way between them. As a vector in space, its first lane is spare and zero.
class Quad {
public:
    Quad() = default;
    Quad(double spare, double x, double y, double z) : Quad(ofLanes(spare, x, y, z)) {}
    Quad(double x, double y, double z) : Quad(0, x, y, z) {}
    // Written out, so that it is passed in memory: the standard library's templates are compiled for no instruction
    // set.
    Quad(const Quad& other) : parts_(other.parts_) {} // NOLINT(modernize-use-equals-default)
    Quad& operator=(const Quad& other) = default;

    static Quad all(double value) {
        return ofParts([&](std::size_t) { return value - Part{}; });
    }
    static Quad zero() { return all(0); }
    static Quad load(const double* four) {
        return ofParts([&](std::size_t i) {
            Part part;
            std::memcpy(&part, four + i * partWidth, sizeof part);
            return part;
        });
    }
    void store(double* four) const {
        for (std::size_t i = 0; i < partCount; ++i) {
            const Part part = parts_[i];
            std::memcpy(four + i * partWidth, &part, sizeof part);
        }
    }
    [[nodiscard]] const double* data() const { return reinterpret_cast<const double*>(&parts_); }
    double* data() { return reinterpret_cast<double*>(&parts_); }

    [[nodiscard]] double lane(std::size_t index) const { return parts_[index / partWidth][index % partWidth]; }
    [[nodiscard]] double x() const { return lane(1); }
    [[nodiscard]] double y() const { return lane(2); }
    [[nodiscard]] double z() const { return lane(3); }
    double operator[](int axis) const { return lane(axis + 1); }

    Quad operator+(const Quad& b) const {
        return ofParts([&](std::size_t i) { return parts_[i] + b.parts_[i]; });
    }
    Quad operator-(const Quad& b) const {
        return ofParts([&](std::size_t i) { return parts_[i] - b.parts_[i]; });
    }
    Quad operator-() const {
        return ofParts([&](std::size_t i) { return -parts_[i]; });
    }
    Quad operator*(const Quad& b) const {
        return ofParts([&](std::size_t i) { return parts_[i] * b.parts_[i]; });
    }
    Quad operator/(const Quad& b) const {
        return ofParts([&](std::size_t i) { return parts_[i] / b.parts_[i]; });
    }
    Quad operator*(double factor) const { return *this * all(factor); }
    Quad operator/(double divisor) const { return *this / all(divisor); }

    // Lanes 0 to 3 are those of `a`, and 4 to 7 those of `b`.
    template <int... Lane>
    static Quad mix(const Quad& a, const Quad& b) {
        if constexpr (sizeof...(Lane) == partWidth) {
            return ofParts([&](std::size_t) { return __builtin_shufflevector(a.parts_[0], b.parts_[0], Lane...); });
        } else {
            return ofLanes((Lane < 4 ? a : b).lane(Lane % 4)...);
        }
    }
    template <int... Lane>
    [[nodiscard]] Quad shuffled() const {
        return mix<Lane...>(*this, *this);
    }
    template <int Lane>
    [[nodiscard]] Quad spread() const {
        return shuffled<Lane, Lane, Lane, Lane>();
    }
    [[nodiscard]] Quad yzx() const { return shuffled<0, 2, 3, 1>(); }
    [[nodiscard]] Quad zxy() const { return shuffled<0, 3, 1, 2>(); }
    [[nodiscard]] Quad withSpareOf(const Quad& other) const { return mix<4, 1, 2, 3>(*this, other); }

    // By a mask, since GCC makes two slow shuffles of withSpareOf(zero()).
    [[nodiscard]] Quad withoutSpare() const {
        const Bits allButFirst = Bits{1} - 1;
        return ofParts(
            [&](std::size_t i) { return i == 0 ? reinterpret_cast<Part>(bits(i) & allButFirst) : parts_[i]; });
    }

    [[nodiscard]] Quad abs() const {
        return ofParts([&](std::size_t i) { return reinterpret_cast<Part>(bits(i) & ~signBit); });
    }
    // Negated in the lanes where `source` is negative.
    [[nodiscard]] Quad timesSignOf(const Quad& source) const {
        return ofParts([&](std::size_t i) { return reinterpret_cast<Part>(bits(i) ^ (source.bits(i) & signBit)); });
    }

    // In every lane.
    [[nodiscard]] Quad sum() const {
        const Quad pairs = *this + shuffled<1, 0, 3, 2>();
        return pairs + pairs.shuffled<2, 3, 0, 1>();
    }
    [[nodiscard]] double dot(const Quad& b) const { return (*this * b).sum().lane(0); }
    [[nodiscard]] double squared() const { return dot(*this); }
    [[nodiscard]] Quad cross(const Quad& b) const { return yzx() * b.zxy() - zxy() * b.yzx(); }

    // The sum of each argument, in its own lane.
    static Quad sums(const Quad& a, const Quad& b, const Quad& c, const Quad& d) {
        const Quad ab = mix<0, 4, 2, 6>(a, b) + mix<1, 5, 3, 7>(a, b);
        const Quad cd = mix<0, 4, 2, 6>(c, d) + mix<1, 5, 3, 7>(c, d);
        return mix<0, 1, 6, 7>(ab, cd) + mix<2, 3, 4, 5>(ab, cd);
    }

private:
    // Where registers are narrower, it is two halves.
    static constexpr std::size_t partWidth = HWY_LANES(double) >= 4 ? 4 : 2;
    static constexpr std::size_t partCount = 4 / partWidth;
    using Part [[gnu::vector_size(8 * partWidth)]] = double;
    using Bits [[gnu::vector_size(8 * partWidth)]] = std::uint64_t;
    static constexpr std::uint64_t signBit = std::uint64_t{1} << 63U;

    template <class PartAt>
    static Quad ofParts(const PartAt& partAt) {
        Quad quad;
        for (std::size_t i = 0; i < partCount; ++i) {
            quad.parts_[i] = partAt(i);
        }
        return quad;
    }
    template <class... Four>
    static Quad ofLanes(Four... four) {
        if constexpr (sizeof...(four) == partWidth) {
            return ofParts([&](std::size_t) { return Part{four...}; });
        } else {
            const std::array lanes{four...};
            return ofParts([&](std::size_t i) { return Part{lanes[2 * i], lanes[2 * i + 1]}; });
        }
    }
    [[nodiscard]] Bits bits(std::size_t i) const { return reinterpret_cast<Bits>(parts_[i]); }

    alignas(32) std::array<Part, partCount> parts_;
};

// What needs the processor's own instructions goes through Highway: in one pass on AVX2, and more on narrower vectors.
namespace lanes {

namespace hn = hwy::HWY_NAMESPACE;
inline constexpr hn::CappedTag<double, 4> tag{};
inline constexpr std::size_t width = hn::MaxLanes(tag);

inline auto part(const Quad& quad, std::size_t at) {
    return hn::Load(tag, quad.data() + at);
}

template <class Operation>
Quad each(const Operation& operation) {
    Quad result;
    for (std::size_t at = 0; at < 4; at += width) {
        hn::Store(operation(at), tag, result.data() + at);
    }
    return result;
}

inline Quad min(const Quad& a, const Quad& b) {
    return each([&](std::size_t at) { return hn::Min(part(a, at), part(b, at)); });
}
inline Quad max(const Quad& a, const Quad& b) {
    return each([&](std::size_t at) { return hn::Max(part(a, at), part(b, at)); });
}
inline Quad sqrt(const Quad& a) {
    return each([&](std::size_t at) { return hn::Sqrt(part(a, at)); });
}
inline Quad ifLess(const Quad& a, const Quad& b, const Quad& then, const Quad& otherwise) {
    return each(
        [&](std::size_t at) { return hn::IfThenElse(part(a, at) < part(b, at), part(then, at), part(otherwise, at)); });
}
// A bit for each lane.
inline unsigned less(const Quad& a, const Quad& b) {
    unsigned bits = 0;
    for (std::size_t at = 0; at < 4; at += width) {
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(tag, part(a, at) < part(b, at), bytes.data());
        bits |= unsigned{bytes[0]} << at;
    }
    return bits;
}

// In every lane.
inline Quad least(const Quad& a) {
    const Quad pairs = min(a, a.shuffled<1, 0, 3, 2>());
    return min(pairs, pairs.shuffled<2, 3, 0, 1>());
}
inline Quad greatest(const Quad& a) {
    const Quad pairs = max(a, a.shuffled<1, 0, 3, 2>());
    return max(pairs, pairs.shuffled<2, 3, 0, 1>());
}

} // namespace lanes

// A point or a direction in box space.
using Local = Quad;

// Four vectors, one to a lane.
struct FourVectors {
    Quad x, y, z;

    static FourVectors of(const Local& a, const Local& b, const Local& c, const Local& d) {
        const Quad yOfAB = Quad::mix<0, 4, 2, 6>(a, b);
        const Quad yOfCD = Quad::mix<0, 4, 2, 6>(c, d);
        const Quad xzOfAB = Quad::mix<1, 5, 3, 7>(a, b);
        const Quad xzOfCD = Quad::mix<1, 5, 3, 7>(c, d);
        return {Quad::mix<0, 1, 4, 5>(xzOfAB, xzOfCD), Quad::mix<2, 3, 6, 7>(yOfAB, yOfCD),
                Quad::mix<2, 3, 6, 7>(xzOfAB, xzOfCD)};
    }

    [[nodiscard]] Quad dot(const Local& b) const { return x * b.spread<1>() + y * b.spread<2>() + z * b.spread<3>(); }
    [[nodiscard]] Quad dot(const FourVectors& b) const { return x * b.x + y * b.y + z * b.z; }
};

// Zero for the spare lane.
inline Local unitInLane(std::size_t lane) {
    alignas(32) static constexpr std::array<std::array<double, 4>, 4> units{
        {{0, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
    return Quad::load(units[lane].data());
}

inline Local unitAlong(int axis) {
    return unitInLane(axis + 1);
}

} // namespace hitscope::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
