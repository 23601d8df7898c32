// Finds the texels at the hits on cells and on objects.
#include "raycast/worker.h"

#include <stddef.h>

// The nearest texel flickers unless it is somewhat wider than a pixel.
#define BLUR 1.3f
#define LAST_PLACE (1 - 0x1p-10f) // Across a face. 1 would lie outside its tile.

enum { FLOAT_EXPONENT = 0x7f800000 };

// Where each lane's two texels are, and the share of the second.
typedef struct {
    const CoreTexel *texels;
    Ints coarse, fine;
    Floats blend;
    bool is_blended;
} Taps;

// A tile's levels are stored from the smallest up, so those before this one hold side^2 / 3 texels.
SIMD_INLINE Ints texel_index(const RaycastTexelQuery *query, Ints lanes, Floats side) {
    Floats row = floats_from_ints(ints_truncate(raycast_where(lanes, query->down) * side));
    return ints_truncate(side * side * (1.0f / 3)) + ints_truncate(row * side) +
           ints_truncate(raycast_where(lanes, query->across) * side);
}

SIMD_INLINE Ints gather_word(const CoreTexel *texels, Ints index, size_t offset) {
    int32_t indices[SIMD_LANES];
    ints_store(indices, index);
    Ints words = ints(0);
    SIMD_UNROLL
    for (int lane = 0; lane < SIMD_LANES; lane++) {
        int32_t word;
        memcpy(&word, (const uint8_t *)&texels[indices[lane]] + offset, sizeof word);
        words[lane] = word;
    }
    return words;
}

// The first `count` bytes of the word at `offset` in a texel.
SIMD_INLINE void filter(const Taps *taps, size_t offset, int count, Floats *bytes) {
    Ints coarse = gather_word(taps->texels, taps->coarse, offset);
    Ints fine = taps->is_blended ? gather_word(taps->texels, taps->fine, offset) : coarse;
    SIMD_UNROLL
    for (int byte = 0; byte < count; byte++)
        bytes[byte] = floats_mix(floats_from_ints(coarse >> 8 * byte & 0xff),
                                 floats_from_ints(fine >> 8 * byte & 0xff), taps->blend);
}

typedef struct {
    Ints first, side;
    Floats strength; // Of emission; 0 for a tile that has none.
} Tiles;

SIMD_INLINE Tiles find_tiles(const CorePalette *palette, const RaycastTexelQuery *query,
                             unsigned lanes) {
    const CoreTextures *textures = &palette->textures;
    Tiles tiles = {0};
    Ints keys = query->material << 3 | query->face;
    // Most often there is one tile for all lanes.
    while (lanes) {
        int lane = __builtin_ctz(lanes);
        Ints alike = ints_equal(keys, ints(keys[lane])) & ints_from_lane_bits(lanes);
        lanes &= ~ints_sign_bits(alike);
        uint32_t material = (uint32_t)query->material[lane];
        const CoreTexture *texture = core_texture_of(textures, material);
        if (!texture) continue;
        CoreTile tile = texture->faces[query->face[lane]];
        tiles.first |= alike & (int32_t)tile.first;
        tiles.side |= alike & (int32_t)tile.side;
        if (core_tile_emits(textures, tile))
            tiles.strength += raycast_where(
                alike, floats(core_emission_strength(palette->materials[material].glow)));
    }
    return tiles;
}

bool raycast_sample_textures(const CorePalette *palette, const RaycastTexelQuery *query,
                             unsigned lanes, RaycastTexels *texels) {
    Tiles tiles = find_tiles(palette, query, lanes);
    Ints used = ints_less(ints(0), tiles.side);
    texels->lanes = ints_sign_bits(used);
    if (!texels->lanes) return false;
    Floats side = floats_from_ints(tiles.side);
    Floats wanted = floats_max(floats_min(1.0f / query->footprint, side), floats(1));
    Floats coarse = (Floats)((Ints)wanted & FLOAT_EXPONENT);
    Taps taps = {.texels = palette->textures.texels,
                 .coarse = tiles.first + texel_index(query, used, coarse),
                 .fine = tiles.first + texel_index(query, used, floats_min(coarse + coarse, side)),
                 .blend = wanted / coarse - 1.0f,
                 .is_blended = ints_sign_bits(floats_less(coarse, wanted)) != 0};

    Floats color[4], relief[3], emission[3] = {floats(0), floats(0), floats(0)};
    filter(&taps, offsetof(CoreTexel, color), 4, color);
    filter(&taps, offsetof(CoreTexel, normal), 3, relief);
    if (ints_sign_bits(floats_less(floats(0), tiles.strength)))
        filter(&taps, offsetof(CoreTexel, emission), 3, emission);
    texels->roots = ints(0);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        texels->roots |= (ints_round(color[channel] * (RAYCAST_ROOT_MAX / 255.0f)) & used)
                         << RAYCAST_ROOT_BITS * channel;
        texels->emission[channel] =
            emission[channel] * emission[channel] * (1.0f / (255 * 255)) * tiles.strength;
    }
    texels->cover = raycast_where(used, color[3] / 255.0f);
    texels->gloss = raycast_where(used, relief[2] * (1.0f / 255));
    Floats right = raycast_where(used, (relief[0] - (float)CORE_FLAT_NORMAL) * (1.0f / 127));
    Floats up = raycast_where(used, (relief[1] - (float)CORE_FLAT_NORMAL) * (1.0f / 127));
    texels->normal[0] = right;
    texels->normal[1] = up;
    texels->normal[2] = floats_sqrt(floats_max(1.0f - right * right - up * up, floats(0)));
    return true;
}

// A slanted face is squeezed one way only. Filtering for all of that would blur floors, and for
// none of it they would shimmer.
SIMD_INLINE Floats find_footprint(const RaycastWorker *worker, Floats distance, Floats cosine) {
    const RaycastFrame *frame = worker->frame;
    Floats root = floats_sqrt(floats_abs(cosine) + 1e-6f);
    Floats width = worker->view.is_parallel ? floats(1) : distance + 1e-6f;
    return width * (BLUR * frame->pixel_size / (float)frame->options.samples) /
           (root * floats_sqrt(root));
}

SIMD_INLINE Floats flip_where(Ints mask, Floats place) {
    return floats_select(mask, 1.0f - place, place);
}

// Lamplight has no direction, so it is taken to come from a little above.
static void bump_lamplight(const RaycastTexels *texels, Floats rise, RaycastSurface *surface) {
    Floats share = texels->normal[2] * (1.0f + 0.7f * rise);
    for (int channel = 0; channel < 3; channel++) surface->local[channel] *= share;
}

bool raycast_texture_surface(const RaycastWorker *worker, const RaycastBeam *beam, int vector,
                             unsigned lanes, RaycastSurface *surface, RaycastTexels *texels) {
    // A distant cell has its tiles' mean colour already, but not their emission or cover.
    Ints is_near = ints_less(ints(RAYCAST_DISTANT_CELL), surface->density);
    lanes &= ints_sign_bits(is_near | surface->albedo);
    texels->lanes = 0;
    if (!lanes) return false;
    const Floats *ray = beam->rays[vector].direction;
    Floats scale = 1.0f / raycast_length(ray);
    Ints is_x = ints_equal(surface->axis, ints(0)), is_y = ints_equal(surface->axis, ints(1));
    Ints is_z = ~(is_x | is_y), is_plus = surface->looks_up_axis;
    // These are core_face_right and core_face_up, without a table.
    Ints right_is_minus = (is_x & is_plus) | (is_z & ~is_plus), up_is_minus = is_y & is_plus;
    Floats footprint = find_footprint(worker, beam->hits[vector].distance,
                                      raycast_along_axis(surface->axis, ray) * scale);
    // A ray that starts inside a cell meets no face, and takes a mean.
    footprint =
        floats_select(floats_less(floats(0), beam->hits[vector].distance), footprint, floats(1));
    RaycastTexelQuery query = {
        .material = surface->cell & RAYCAST_MATERIAL_MASK,
        .face = 2 * surface->axis - is_plus,
        .across = flip_where(right_is_minus, floats_select(is_x, surface->v, surface->u)),
        .down = flip_where(~up_is_minus, floats_select(is_x, surface->u, surface->v)),
        .footprint = floats_max(footprint, surface->smoothness),
    };
    if (!raycast_sample_textures(worker->frame->palette, &query, lanes, texels)) return false;
    surface->albedo = raycast_textured_albedo(surface->albedo,
                                              ints_from_lane_bits(texels->lanes) & is_near, texels);
    texels->gloss *= 1.0f - surface->smoothness;
    if (surface->has_local)
        bump_lamplight(texels, raycast_where(~is_y, texels->normal[1]), surface);

    Floats right = floats_select(right_is_minus, -texels->normal[0], texels->normal[0]);
    Floats up = floats_select(up_is_minus, -texels->normal[1], texels->normal[1]);
    Floats out = floats_select(is_plus, texels->normal[2], -texels->normal[2]);
    texels->normal[0] = floats_select(is_x, out, right);
    texels->normal[1] = floats_select(is_y, out, up);
    texels->normal[2] = floats_select(is_z, out, floats_select(is_x, right, up));
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        texels->view[axis] = ray[axis] * scale;
        texels->highlight[axis] = floats(0);
    }
    return true;
}

static float dot(const float a[3], const float b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// How far across its cell a point of the model lies along one of a face's two directions, which is
// also given in the world.
static float place_along(const RaycastObject *object, const int8_t along[3], const float point[3],
                         Floats in_world[3], int lane) {
    int axis = along[0] ? 0 : along[1] ? 1 : 2;
    float sign = along[axis];
    for (int part = 0; part < 3; part++) in_world[part][lane] = sign * object->normals[axis][part];
    float place = sign * (dot(object->to_model[axis], point) + object->eye_in_model[axis]);
    return (float)core_clamp_real(place - floorf(place), 1 - LAST_PLACE, LAST_PLACE);
}

static int face_of(const RaycastObject *object, const float normal[3]) {
    int axis = 0;
    while (axis < 2 && fabsf(dot(object->normals[axis], normal)) < 0.5f) axis++;
    return 2 * axis + (dot(object->normals[axis], normal) > 0);
}

bool raycast_texture_objects(const RaycastWorker *worker, int vector, RaycastTexels *texels) {
    const RaycastFrame *frame = worker->frame;
    const RaycastObjectHits *hits = &worker->object_hits[vector];
    const Floats *points = worker->points.of[vector], *view = worker->paths.directions[vector];
    RaycastTexelQuery query = {.material = hits->material};
    Floats right[3] = {0}, up[3] = {0};
    unsigned lanes = 0;
    for (unsigned rest = worker->object_lanes.of[vector]; rest; rest &= rest - 1) {
        int lane = __builtin_ctz(rest);
        if (!core_texture_of(&frame->palette->textures, (uint32_t)hits->material[lane])) continue;
        const RaycastObject *object = &frame->objects->all[hits->object[lane]];
        const float point[3] = {points[0][lane], points[1][lane], points[2][lane]};
        const float normal[3] = {hits->normal[0][lane], hits->normal[1][lane],
                                 hits->normal[2][lane]};
        int face = query.face[lane] = face_of(object, normal);
        query.across[lane] = place_along(object, core_face_right[face], point, right, lane);
        query.down[lane] = 1 - place_along(object, core_face_up[face], point, up, lane);
        lanes |= 1U << lane;
    }
    if (!lanes) return false;
    query.footprint =
        find_footprint(worker, hits->distance, raycast_dot(hits->normal, view)) / hits->cell_size;
    if (!raycast_sample_textures(frame->palette, &query, lanes, texels)) return false;
    const Floats tilt[3] = {texels->normal[0], texels->normal[1], texels->normal[2]};
    for (int axis = 0; axis < 3; axis++) {
        texels->normal[axis] =
            tilt[0] * right[axis] + tilt[1] * up[axis] + tilt[2] * hits->normal[axis];
        texels->view[axis] = view[axis];
        texels->highlight[axis] = floats(0);
    }
    return true;
}
