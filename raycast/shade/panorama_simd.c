// Looks directions up in an equirectangular picture.
#include "raycast/shade/sky.h"

// The angle of (x, y) in turns, from -0.5 to 0.5, within 1e-7.
SIMD_INLINE Floats turns_towards(Floats y, Floats x) {
    const Floats across = floats_abs(x), up = floats_abs(y);
    const Floats least = floats_min(across, up);
    const Floats most = floats_max(floats_max(across, up), floats(1e-30f));
    // Halving the angle leaves a tangent under 0.415, where the arc tangent's series soon ends.
    const Floats ratio = least / most, tangent = ratio / (1.0f + floats_sqrt(1.0f + ratio * ratio));
    Floats series = floats(0);
    SIMD_UNROLL
    for (int power = 13; power > 0; power -= 2)
        series = 1.0f / (float)power - tangent * tangent * series;
    Floats turns = tangent * series * (float)(1 / CORE_PI);
    turns = floats_select(floats_less(across, up), 0.25f - turns, turns);
    turns = floats_select(floats_less(x, floats(0)), 0.5f - turns, turns);
    return floats_select(floats_less(y, floats(0)), -turns, turns);
}

// The two columns or rows that a place lies between, and how far it is towards the second.
typedef struct {
    Ints at[2];
    Floats share;
} Between;

// A lane that holds no ray may hold anything, so this keeps even NaN inside the picture.
SIMD_INLINE Between between(Floats fraction, int size) {
    const Floats place = floats_clamp(fraction, 0, 1) * (float)size - 0.5f;
    const Ints first = ints_floor(place);
    return (Between){{first, first + 1}, place - floats_from_ints(first)};
}

SIMD_INLINE Between find_columns(const RenderSky *sky, const Floats direction[3]) {
    const int width = sky->panorama->width;
    Floats turns = turns_towards(direction[0], -direction[2]) + sky->panorama_start;
    turns -= raycast_where(floats_less_equal(floats(1), turns), floats(1));
    turns += raycast_where(floats_less(turns, floats(0)), floats(1));
    Between columns = between(turns, width);
    columns.at[0] += ints_less(columns.at[0], ints(0)) & width;
    columns.at[1] &= ints_less(columns.at[1], ints(width));
    return columns;
}

SIMD_INLINE Between find_rows(const RenderSky *sky, const Floats direction[3]) {
    const int height = sky->panorama->height;
    const Floats level = floats_sqrt(direction[0] * direction[0] + direction[2] * direction[2]);
    Between rows = between(2.0f * turns_towards(level, direction[1]), height);
    rows.at[0] = ints_max(rows.at[0], ints(0));
    rows.at[1] = ints_min(rows.at[1], ints(height - 1));
    return rows;
}

void raycast_panorama_colors(const RenderSky *restrict sky, const RaycastVec3 *directions,
                             RaycastSlots slots, RaycastColors *colors) {
    const CoreImage *panorama = sky->panorama;
    RAYCAST_EACH_SLOT (slot, slots) {
        const Between columns = find_columns(sky, directions[slot].of);
        const Between rows = find_rows(sky, directions[slot].of);
        Ints texels[4];
        SIMD_UNROLL
        for (int corner = 0; corner < 4; corner++)
            texels[corner] =
                (ints_multiply(rows.at[corner / 2], ints(panorama->width)) + columns.at[corner % 2])
                << 2;
        for (int channel = 0; channel < 3; channel++) {
            Floats corners[4];
            SIMD_UNROLL
            for (int corner = 0; corner < 4; corner++)
                corners[corner] = (Floats)ints_gather(panorama->linear + channel, &texels[corner]);
            colors[slot].of[channel] =
                raycast_bilinear(corners, columns.share, rows.share) * sky->panorama_strength;
        }
    }
}
