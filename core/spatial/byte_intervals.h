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

    // A bit for each that touches [from, to] once that is rounded. Every x86-64 processor has these instructions, so
    // unlike the pair test this needs no dispatch, which would keep it from being inlined.
    [[nodiscard]] unsigned touching(ByteScale scale, float from, float to) const {
#ifdef __SSE2__
        const __m128 scaled = (_mm_setr_ps(from, to, 0, 0) - scale.start) * scale.steps + 1;
        const __m128i words = _mm_packs_epi32(_mm_cvttps_epi32(_mm_min_ps(scaled, _mm_set1_ps(255))), __m128i{});
        const __m128i bytes = _mm_packus_epi16(words, words);
        const __m128i twice = _mm_unpacklo_epi8(bytes, bytes);
        const __m128i ends = _mm_unpacklo_epi16(twice, twice);
        const auto load = [](const auto& all) { return _mm_load_si128(reinterpret_cast<const __m128i*>(&all)); };
        const __m128i gaps = _mm_subs_epu8(load(low), _mm_shuffle_epi32(ends, 0x55)) |
                             _mm_subs_epu8(_mm_shuffle_epi32(ends, 0), load(high));
        return _mm_movemask_epi8(_mm_cmpeq_epi8(gaps, __m128i{}));
#else
        unsigned bits = 0;
        for (unsigned lane = 0; lane < size; ++lane) {
            bits |= static_cast<unsigned>(low[lane] <= scale(to) && high[lane] >= scale(from)) << lane;
        }
        return bits;
#endif
    }
};

} // namespace hitscope
