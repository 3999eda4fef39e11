#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace hitscope {

// Rounds the numbers of a range to bytes. It keeps their order, so intervals that touch still do once rounded.
struct ByteScale {
    float start;
    float steps; // For each unit.

    // The range gets bytes 1 to 254, so that what lies outside it touches nothing inside.
    static ByteScale over(float low, float high) { return {low, 253 / std::max(high - low, 1e-30F)}; }

    [[nodiscard]] std::uint8_t operator()(float value) const {
        return static_cast<std::uint8_t>(std::min(std::max((value - start) * steps + 1, 0.0F), 255.0F));
    }
    // Where the numbers that round to `byte` begin.
    [[nodiscard]] double valueAt(double byte) const { return start + (byte - 1) / steps; }
};

// Sixteen intervals in half a cache line, to be tested at once.
struct alignas(16) ByteIntervals {
    static constexpr unsigned size = 16;

    std::array<std::uint8_t, size> low;
    std::array<std::uint8_t, size> high;

    // A bit for each that touches [from, to]. Every x86-64 processor has these instructions, so unlike the pair test
    // this needs no dispatch, which would keep it from being inlined.
    [[nodiscard]] unsigned touching(std::uint8_t from, std::uint8_t to) const {
#ifdef __SSE2__
        const auto load = [](const auto& bytes) { return _mm_load_si128(reinterpret_cast<const __m128i*>(&bytes)); };
        const __m128i gaps = _mm_or_si128(_mm_subs_epu8(load(low), _mm_set1_epi8(static_cast<char>(to))),
                                          _mm_subs_epu8(_mm_set1_epi8(static_cast<char>(from)), load(high)));
        return _mm_movemask_epi8(_mm_cmpeq_epi8(gaps, _mm_setzero_si128()));
#else
        unsigned bits = 0;
        for (unsigned lane = 0; lane < size; ++lane) {
            bits |= static_cast<unsigned>(low[lane] <= to && high[lane] >= from) << lane;
        }
        return bits;
#endif
    }
};

} // namespace hitscope
