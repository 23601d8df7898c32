// Finds the texels at places on faces.
#include "raycast/shade/texels.h"

#include <stddef.h>

enum {
    FLOAT_FRACTION = 0x007fffff,
    FLOAT_TWO = 0x40000000,
    TEXEL_WORDS = sizeof(CoreTexel) / sizeof(int32_t),
};
_Static_assert(offsetof(CoreTexel, normal) == 4 && offsetof(CoreTexel, emission) == 8,
               "colour, relief and emission are a word each");

// The tile of each lane.
typedef struct {
    Ints first;
    Floats side;     // 0 for none.
    Floats strength; // Of emission; 0 for a tile that has none.
    bool emits;
} Tiles;

// Each lane's two texels.
typedef struct {
    Ints coarse, fine; // In words from the first texel of all.
    Floats blend;      // The share of the fine one.
    Floats bytes[6];   // Of colour and relief, as `filter` gives them.
} Taps;

// `face` is as in a query.
SIMD_INLINE void look_up_tile(const CorePalette *palette, int32_t face, Tiles *tiles) {
    const uint32_t material = (uint32_t)face >> RAYCAST_FACE_BITS;
    const CoreTexture *texture = core_texture_of(&palette->textures, material);
    const CoreTile tile = texture ? texture->faces[face & RAYCAST_FACE_MASK] : (CoreTile){0};
    tiles->first = ints((int32_t)tile.first);
    tiles->side = floats((float)tile.side);
    tiles->emits = texture && core_tile_emits(&palette->textures, tile);
    tiles->strength =
        floats(tiles->emits ? core_emission_strength(palette->materials[material].glow) : 0);
}

// Most often all lanes have one tile, and it is that of the vector before: `last`, which belongs to
// the face `*known`.
SIMD_INLINE void find_tiles(const CorePalette *palette, const RaycastTexelQuery *query, Ints *known,
                            Tiles *last, Tiles *tiles) {
    const Ints asked = ints_from_lane_bits(query->lanes);
    Ints alike = asked & ints_equal(query->face, *known);
    tiles->first = last->first & alike;
    tiles->side = raycast_where(alike, last->side);
    tiles->strength = raycast_where(alike, last->strength);
    tiles->emits = last->emits;
    for (unsigned rest = query->lanes & ~ints_sign_bits(alike); rest;
         rest &= ~ints_sign_bits(alike)) {
        const int32_t face = query->face[__builtin_ctz(rest)];
        look_up_tile(palette, face, last);
        *known = ints(face);
        alike = asked & ints_equal(query->face, *known);
        tiles->first |= last->first & alike;
        tiles->side += raycast_where(alike, last->side);
        tiles->strength += raycast_where(alike, last->strength);
        tiles->emits |= last->emits;
    }
}

// A tile's levels are stored from the smallest up, so those before one hold side^2 / 3 texels. The
// coarse texel's row and column are half the fine one's. Gives the lanes that need it.
SIMD_INLINE unsigned find_taps(const RaycastTexelQuery *query, Ints is_textured, const Tiles *tiles,
                               Taps *taps) {
    const Floats wanted = floats_max(floats_min(query->pixels, tiles->side), floats(1));
    const Floats fine = (Floats)(((Ints)wanted + FLOAT_FRACTION) & ~FLOAT_FRACTION);
    const Floats area = fine * fine;
    const Ints side = ints_truncate(fine), before = (ints_truncate(area) - 1) & 0x55555555;
    const Ints column = ints_truncate(raycast_where(is_textured, query->across) * fine);
    const Ints row = ints_truncate(raycast_where(is_textured, query->down) * area);
    taps->fine = (tiles->first + before + (row & -side) + column) * TEXEL_WORDS;
    taps->coarse =
        (tiles->first + (before >> 2) + (row >> 2 & -side >> 1) + (column >> 1)) * TEXEL_WORDS;
    // Twice wanted / fine, less 1.
    taps->blend = (Floats)((Ints)wanted - (Ints)fine + FLOAT_TWO) - 1.0f;
    return ints_sign_bits(floats_less(wanted, fine));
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
    ints_gather_pairs(all, &taps->fine, &fine[0], &fine[1]);
    if (is_blended) ints_gather_pairs(all, &taps->coarse, &coarse[0], &coarse[1]);
    SIMD_UNROLL
    for (int byte = 0; byte < 6; byte++)
        taps->bytes[byte] = is_blended
                                ? filter(coarse[byte / 3], fine[byte / 3], taps->blend, byte % 3)
                                : byte_in_place(fine[byte / 3], byte % 3);
}

SIMD_INLINE void decode(const Floats bytes[6], RaycastTexels *texels) {
    const Ints used = texels->is_textured;
    Ints roots = ints(0);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        roots |= ints_round(bytes[channel] * (RENDER_ROOT_MAX / 255.0f * byte_scale(channel)))
                 << RENDER_ROOT_BITS * channel;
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

static void find_emission(const CoreTexel *all, const Taps *taps, Floats strength,
                          RaycastTexels *texels) {
    const int32_t *words = (const int32_t *)(const void *)all + TEXEL_WORDS - 1;
    Ints coarse = ints_gather(words, &taps->coarse), fine = ints_gather(words, &taps->fine);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        Floats root = filter(coarse, fine, taps->blend, channel) * byte_scale(channel);
        texels->emission[channel] = root * root * (1.0f / (255 * 255)) * strength;
    }
}

RaycastSlots raycast_sample_textures(const CorePalette *restrict palette,
                                     const RaycastTexelQuery *queries, RaycastSlots slots,
                                     RaycastTexels *texels) {
    const CoreTexel *all = palette->textures.texels;
    Tiles tiles[RAYCAST_SLOTS], last = {0};
    Taps taps[RAYCAST_SLOTS];
    Ints known = ints(-1);
    RaycastSlots textured = 0, blended = 0, special = 0;
    RAYCAST_EACH_SLOT (slot, slots) {
        find_tiles(palette, &queries[slot], &known, &last, &tiles[slot]);
        texels[slot].is_textured = floats_less(floats(0), tiles[slot].side);
        texels[slot].emits = tiles[slot].emits;
        textured |= raycast_slot_if(slot, ints_sign_bits(texels[slot].is_textured));
        special |= raycast_slot_if(slot, queries[slot].needs_cover | tiles[slot].emits);
    }
    RAYCAST_EACH_SLOT (slot, textured)
        blended |= raycast_slot_if(
            slot, find_taps(&queries[slot], texels[slot].is_textured, &tiles[slot], &taps[slot]));
    RAYCAST_EACH_SLOT (slot, blended) fetch(all, &taps[slot], true);
    RAYCAST_EACH_SLOT (slot, textured & ~blended) fetch(all, &taps[slot], false);
    RAYCAST_EACH_SLOT (slot, textured) decode(taps[slot].bytes, &texels[slot]);
    RAYCAST_EACH_SLOT (slot, textured & special) {
        if (queries[slot].needs_cover) find_cover(all, &taps[slot], &texels[slot]);
        if (texels[slot].emits)
            find_emission(all, &taps[slot], tiles[slot].strength, &texels[slot]);
    }
    return textured;
}
