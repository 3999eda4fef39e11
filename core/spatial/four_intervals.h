#pragma once

#include <array>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace hitscope {

// Four intervals, laid out to be tested at once.
struct alignas(16) FourIntervals {
    std::array<float, 4> low;
    std::array<float, 4> high;

    // A bit for each that touches [from, to]. Every x86-64 processor has these instructions, so unlike the pair test
    // this needs no dispatch, which would keep it from being inlined.
    [[nodiscard]] unsigned touching(float from, float to) const {
#ifdef __SSE2__
        return _mm_movemask_ps(_mm_and_ps(_mm_cmple_ps(_mm_load_ps(low.data()), _mm_set1_ps(to)),
                                          _mm_cmpge_ps(_mm_load_ps(high.data()), _mm_set1_ps(from))));
#else
        unsigned bits = 0;
        for (unsigned lane = 0; lane < 4; ++lane) {
            bits |= static_cast<unsigned>(low[lane] <= to && high[lane] >= from) << lane;
        }
        return bits;
#endif
    }
};

} // namespace hitscope
