// Finds the texels at places on faces.
#include "raycast/shade/texels.h"

#include <stddef.h>

enum {
    FLOAT_EXPONENT = 0x7f800000,
    FLOAT_ONE = 0x3f800000,
    TEXEL_WORDS = sizeof(CoreTexel) / sizeof(int32_t),
};
_Static_assert(offsetof(CoreTexel, normal) == 4 && offsetof(CoreTexel, emission) == 8,
               "colour, relief and emission are a word each");

// Each lane's tile, and then its two texels there.
typedef struct {
    Ints first;
    Floats side;
    Floats strength;   // Of emission; 0 for a tile that has none.
    Ints coarse, fine; // In words from the first texel of all.
    Floats blend;      // The share of the fine one.
    Floats bytes[6];   // Of colour and relief, as `filter` gives them.
} Taps;

// Gives the lanes that have a tile.
SIMD_INLINE unsigned find_tiles(const CorePalette *palette, const RaycastTexelQuery *query,
                                Taps *taps, RaycastTexels *texels) {
    const CoreTextures *textures = &palette->textures;
    const Ints keys = query->material << 3 | query->face | ~ints_from_lane_bits(query->lanes);
    Ints first = ints(0), side = ints(0);
    Floats strength = floats(0);
    bool emits = false;
    // Most often there is one tile for all lanes.
    for (unsigned rest = query->lanes; rest;) {
        int lane = __builtin_ctz(rest);
        int32_t material = query->material[lane], face = query->face[lane];
        Ints alike = ints_equal(keys, ints(material << 3 | face));
        rest &= ~ints_sign_bits(alike);
        const CoreTexture *texture = core_texture_of(textures, (uint32_t)material);
        if (!texture) continue;
        const CoreTile *tile = &texture->faces[face];
        first |= alike & (int32_t)tile->first;
        side |= alike & (int32_t)tile->side;
        if (!core_tile_emits(textures, *tile)) continue;
        strength +=
            raycast_where(alike, floats(core_emission_strength(palette->materials[material].glow)));
        emits = true;
    }
    taps->first = first;
    taps->side = floats_from_ints(side);
    taps->strength = strength;
    texels->emits = emits;
    texels->is_textured = ints_less(ints(0), side);
    return ints_sign_bits(texels->is_textured);
}

// A tile's levels are stored from the smallest up, so those before this one hold side^2 / 3 texels.
SIMD_INLINE Ints find_texel(Ints first, Floats across, Floats down, Floats side) {
    Floats row = floats_from_ints(ints_truncate(down * side));
    Ints index = first + ints_truncate(side * side * (1.0f / 3)) + ints_truncate(across * side) +
                 ints_truncate(row * side);
    return index * TEXEL_WORDS;
}

// Gives the lanes that lie between two levels.
SIMD_INLINE unsigned find_taps(const RaycastTexelQuery *query, Ints is_textured, Taps *taps) {
    Floats across = raycast_where(is_textured, query->across);
    Floats down = raycast_where(is_textured, query->down);
    Floats wanted = floats_max(floats_min(query->pixels, taps->side), floats(1));
    Floats coarse = (Floats)((Ints)wanted & FLOAT_EXPONENT);
    taps->coarse = find_texel(taps->first, across, down, coarse);
    taps->fine = find_texel(taps->first, across, down, floats_min(coarse + coarse, taps->side));
    taps->blend = (Floats)((Ints)wanted - (Ints)coarse + FLOAT_ONE) - 1.0f; // wanted / coarse - 1
    return ints_sign_bits(floats_less(coarse, wanted));
}

// One of the low three bytes, left where it is in its word: so times 1, 256 or 65536.
SIMD_INLINE Floats byte_in_place(Ints words, int byte) {
    return floats_from_ints(words & 0xff << 8 * byte);
}
static inline float byte_scale(int byte) { return 1.0f / (float)(1 << 8 * byte); }

SIMD_INLINE Floats filter(Ints coarse, Ints fine, Floats blend, int byte) {
    return floats_mix(byte_in_place(coarse, byte), byte_in_place(fine, byte), blend);
}

SIMD_INLINE void fetch(const CoreTexel *all, Taps *taps, bool is_blended) {
    Ints coarse[2], fine[2];
    ints_gather_pairs(all, &taps->coarse, &coarse[0], &coarse[1]);
    if (is_blended) ints_gather_pairs(all, &taps->fine, &fine[0], &fine[1]);
    SIMD_UNROLL
    for (int byte = 0; byte < 6; byte++)
        taps->bytes[byte] = is_blended
                                ? filter(coarse[byte / 3], fine[byte / 3], taps->blend, byte % 3)
                                : byte_in_place(coarse[byte / 3], byte % 3);
}

SIMD_INLINE void decode(const Floats bytes[6], RaycastTexels *texels) {
    const Ints used = texels->is_textured;
    Ints roots = ints(0);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        roots |= ints_round(bytes[channel] * (RAYCAST_ROOT_MAX / 255.0f * byte_scale(channel)))
                 << RAYCAST_ROOT_BITS * channel;
    texels->roots = roots & used;
    Floats tilt[2];
    SIMD_UNROLL
    for (int side = 0; side < 2; side++)
        texels->normal[side] = tilt[side] =
            raycast_where(used, (bytes[3 + side] - CORE_FLAT_NORMAL / byte_scale(side)) *
                                    (byte_scale(side) / 127));
    texels->normal[2] =
        floats_sqrt(floats_max(1.0f - tilt[0] * tilt[0] - tilt[1] * tilt[1], floats(0)));
    texels->gloss = raycast_where(used, bytes[5] * (byte_scale(2) / 255));
}

static void find_cover(const CoreTexel *all, const Taps *taps, RaycastTexels *texels) {
    Ints coarse = ints_gather(all, &taps->coarse), fine = ints_gather(all, &taps->fine);
    texels->cover = raycast_where(texels->is_textured,
                                  filter(coarse >> 24, fine >> 24, taps->blend, 0) / 255.0f);
}

static void find_emission(const CoreTexel *all, const Taps *taps, RaycastTexels *texels) {
    const int32_t *words = (const int32_t *)(const void *)all + TEXEL_WORDS - 1;
    Ints coarse = ints_gather(words, &taps->coarse), fine = ints_gather(words, &taps->fine);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        Floats root = filter(coarse, fine, taps->blend, channel) * byte_scale(channel);
        texels->emission[channel] = root * root * (1.0f / (255 * 255)) * taps->strength;
    }
}

RaycastSlots raycast_sample_textures(const CorePalette *restrict palette,
                                     const RaycastTexelQuery *queries, RaycastSlots slots,
                                     RaycastTexels *texels) {
    const CoreTexel *all = palette->textures.texels;
    Taps taps[RAYCAST_SLOTS];
    RaycastSlots textured = 0, blended = 0, special = 0;
    RAYCAST_EACH_SLOT (slot, slots) {
        textured |=
            raycast_slot_if(slot, find_tiles(palette, &queries[slot], &taps[slot], &texels[slot]));
        special |= raycast_slot_if(slot, queries[slot].needs_cover | texels[slot].emits);
    }
    RAYCAST_EACH_SLOT (slot, textured)
        blended |=
            raycast_slot_if(slot, find_taps(&queries[slot], texels[slot].is_textured, &taps[slot]));
    RAYCAST_EACH_SLOT (slot, blended) fetch(all, &taps[slot], true);
    RAYCAST_EACH_SLOT (slot, textured & ~blended) fetch(all, &taps[slot], false);
    RAYCAST_EACH_SLOT (slot, textured) decode(taps[slot].bytes, &texels[slot]);
    RAYCAST_EACH_SLOT (slot, textured & special) {
        if (queries[slot].needs_cover) find_cover(all, &taps[slot], &texels[slot]);
        if (texels[slot].emits) find_emission(all, &taps[slot], &texels[slot]);
    }
    return textured;
}
