// The cracks on a damaged face. triangle/shaders/cracks.glsl is its twin.
//
// They are the borders between the regions nearest to points on a spiral, so shards are small in
// the middle and large at the rim. They spread outwards and widen with the damage.
#ifndef RENDER_CRACKS_H
#define RENDER_CRACKS_H
#include "core/simd/simd.h"

enum { RENDER_SHARDS = 17 };

// From -0.25 to 0.25 and back, once for each whole number. `at` is positive.
SIMD_INLINE Floats render_zigzag(Floats at) {
    return floats_abs(at - floats_from_ints(ints_truncate(at)) - 0.5f) - 0.25f;
}

// From a point, given from the face's middle, to the nearest border.
SIMD_INLINE Floats render_shard_inset(Floats x, Floats y) {
    Floats nearest = floats(9), second = floats(9);
    Floats nearest_x = floats(0), nearest_y = floats(0), second_x = floats(0), second_y = floats(0);
    float site_x = 0.11f, site_y = 0.03f;
    for (int shard = 0; shard < RENDER_SHARDS; shard++) {
        const Floats square = (x - site_x) * (x - site_x) + (y - site_y) * (y - site_y);
        const Ints is_first = floats_less(square, nearest), is_second = floats_less(square, second);
        second = floats_min(second, floats_max(square, nearest));
        second_x =
            floats_select(is_first, nearest_x, floats_select(is_second, floats(site_x), second_x));
        second_y =
            floats_select(is_first, nearest_y, floats_select(is_second, floats(site_y), second_y));
        nearest = floats_min(square, nearest);
        nearest_x = floats_select(is_first, floats(site_x), nearest_x);
        nearest_y = floats_select(is_first, floats(site_y), nearest_y);
        // By the golden angle, and an eighth further out.
        const float next_x = -0.829f * site_x - 0.76f * site_y;
        site_y = 0.76f * site_x - 0.829f * site_y;
        site_x = next_x;
    }
    const Floats gap_x = second_x - nearest_x, gap_y = second_y - nearest_y;
    return (second - nearest) / (2.0f * floats_sqrt(gap_x * gap_x + gap_y * gap_y));
}

// The factor for a face's colour at u, v, which is exactly 1 with no amount. All four run from 0
// to 1. As `sharpness` falls, it blends into its mean: for a face too small to show them.
SIMD_INLINE Floats render_cracks(Floats u, Floats v, Floats amount, Floats sharpness) {
    const Floats x = u - 0.5f + 0.07f * render_zigzag(5.3f * v + 1.7f * u + 1.0f) +
                     0.03f * render_zigzag(13.0f * v + 1.0f);
    const Floats y = v - 0.5f + 0.07f * render_zigzag(4.7f * u - 1.9f * v + 3.0f) +
                     0.03f * render_zigzag(11.0f * u + 1.0f);
    const Floats reach = 0.12f + 0.8f * amount - floats_sqrt(x * x + y * y);
    const Floats width = floats_clamp(5.0f * reach, 0, 1) * (0.014f + 0.016f * amount);
    const Floats inset = render_shard_inset(x, y);
    // A pale lip shows them on dark faces too.
    const Floats gap = floats_clamp((width - inset) * 110.0f, 0, 1);
    const Floats lip = floats_clamp((1.9f * width - inset) * 110.0f, 0, 1);
    const Floats sharp = (1.0f + 0.4f * lip) * (1.0f - 0.93f * gap);
    const Floats shade = floats_mix(1.0f - 0.45f * amount, sharp,
                                    floats_min(2.0f * sharpness * sharpness, floats(1)));
    return 1.0f + (shade - 1.0f) * floats_min(20.0f * amount, floats(1));
}
#endif
