#include "raycast/trace/in_cell.h"

#include "raycast/trace/piece.h"

// A slope stands out by this share of its distance, so that rounding opens no gap where two meet
// along an edge.
#define SLOPE_SLACK 0x1p-21f
#define LEAST_RATE 0x1p-100f // Spares a ray that runs within a plane from 0 over 0.
#define BEYOND_CELL 4.0f

enum { FEW_PIECES = 5 }; // More are worth a test of the box round them.

// When rays are in a piece.
typedef struct {
    Ints enter, leave;
    Ints plane; // By which they enter, as in a piece's word.
} Span;

// The cell's far side would round otherwise than in its keys, so it is moved out of their way.
SIMD_INLINE Span box_span(const RaycastInCell *visit, const float low[3], const float high[3]) {
    Span span = {visit->enter, visit->leave, ints(0)};
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        if (high[axis] - low[axis] == 1) continue;
        const Floats at_low = raycast_time_in_cell(visit, axis, low[axis]),
                     at_high = raycast_time_in_cell(visit, axis,
                                                    high[axis] == 1 ? BEYOND_CELL : high[axis]);
        span.enter = ints_max(span.enter, raycast_keys(floats_min(at_low, at_high), axis));
        span.leave = ints_min(span.leave, raycast_keys(floats_max(at_low, at_high), axis));
    }
    return span;
}

// As core_plane_face / 2.
SIMD_INLINE int plane_axis(const CorePlane *plane) {
    const float x = fabsf(plane->normal[0]), y = fabsf(plane->normal[1]),
                z = fabsf(plane->normal[2]);
    return y >= x && y >= z ? 1 : z >= x ? 2 : 0;
}

// The sign of `rate` says that a ray goes into the plane.
SIMD_INLINE Ints plane_keys(const RaycastInCell *visit, const CorePlane *plane, float slack,
                            Floats *rate) {
    const Floats *corner = visit->corner;
    const Floats away =
        floats_abs(corner[0]) + floats_abs(corner[1]) + floats_abs(corner[2]) + 1.0f;
    const Floats offset = slack == 0 ? floats(plane->offset) : plane->offset + away * slack;
    const Floats depth = offset + raycast_dot_constant(plane->normal, corner);
    *rate = raycast_dot_constant(plane->normal, visit->rays->direction);
    *rate += (Floats)(((Ints)*rate & INT32_MIN) | (Ints)floats(LEAST_RATE));
    return raycast_keys(depth / *rate, plane_axis(plane));
}

SIMD_INLINE void cut_span(const RaycastInCell *visit, const CorePiece *piece, Span *span) {
    Floats rate;
    if (piece->is_sheet) {
        const Ints keys = plane_keys(visit, piece->planes, 0, &rate);
        *span = (Span){ints_max(keys, span->enter), span->leave | ints_less(keys, span->enter),
                       ints(1)};
        return;
    }
    for (int i = 0; i < piece->plane_count; i++) {
        const Ints keys = plane_keys(visit, &piece->planes[i], SLOPE_SLACK, &rate);
        const Ints is_later = (Ints)rate & ints_less(span->enter, keys);
        span->enter = ints_select(is_later, keys, span->enter);
        span->plane = ints_select(is_later, ints(i + 1), span->plane);
        span->leave = ints_select((Ints)rate, span->leave, ints_min(span->leave, keys));
    }
}

// The sign says that there is a hole.
SIMD_INLINE Ints holes_at(const CoreTextures *textures, CoreTile tile, const Floats place[2]) {
    _Static_assert(CORE_LEAST_COVER == 128 && offsetof(CoreTexel, cover) == 3,
                   "the sign of a texel's first word must say that it is no hole");
    const Ints texels = (ints_truncate(place[1] * (float)tile.side) << __builtin_ctz(tile.side)) +
                        ints_truncate(place[0] * (float)tile.side);
    const Ints words = texels + texels + texels;
    return ~ints_gather(core_tile_level(textures, tile, tile.side), &words);
}

SIMD_INLINE void find_point(const RaycastInCell *visit, Ints keys, Ints lanes, Floats point[3]) {
    const Floats time = raycast_key_times(keys & lanes);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        point[axis] =
            raycast_where(lanes, time * visit->rays->direction[axis] - visit->corner[axis]);
}

SIMD_INLINE Ints holes_in_face(const CorePalette *palette, CoreMaterialId id, int face,
                               const Floats point[3]) {
    const CoreTextures *textures = &palette->textures;
    const CoreTile tile = core_texture_of(textures, id)->faces[face];
    if (!core_tile_has_alpha(textures, tile)) return ints(0);
    Floats place[2];
    raycast_tile_place(palette->variants[id].geometry, face, point, place);
    return holes_at(textures, tile, place);
}

// Gives those of the lanes that meet no hole.
__attribute__((noinline)) static Ints pass_holes(const CorePalette *palette, CoreMaterialId id,
                                                 const CorePiece *piece, const RaycastInCell *visit,
                                                 Span span, Ints lanes) {
    lanes &= ints_less(ints(RAYCAST_INSIDE), span.enter);
    Floats point[3];
    find_point(visit, span.enter, lanes, point);
    const Ints axis = span.enter & RAYCAST_KEY_AXIS;
    Ints faces = 2 * axis - ((Ints)raycast_along_axis(axis, visit->rays->inverse) >> 31);
    for (int i = 0; i < piece->plane_count; i++)
        faces = ints_select(ints_equal(span.plane, ints(i + 1)),
                            ints(core_plane_face(&piece->planes[i])), faces);
    for (unsigned rest = ints_sign_bits(lanes); rest;) {
        const int face = faces[__builtin_ctz(rest)];
        const Ints alike = ints_equal(faces, ints(face));
        lanes &= ~(alike & holes_in_face(palette, id, face, point) >> 31);
        rest &= ~ints_sign_bits(alike);
    }
    return lanes;
}

SIMD_INLINE void meet_each(const CorePalette *palette, const SvoFilter *filter, CoreMaterialId id,
                           Ints lanes, bool is_plain, RaycastInCell *visit) {
    const CoreVariant *variant = &palette->variants[id];
    const CoreGeometry *geometry = variant->geometry;
    Ints keys = visit->keys, pieces = visit->pieces;
    for (int number = 0; number < geometry->count; number++) {
        const CorePiece *piece = &geometry->pieces[number];
        Span span = box_span(visit, piece->low, piece->high);
        if (piece->plane_count) cut_span(visit, piece, &span);
        // Only the sign counts, which is quicker than comparing.
        Ints meets = lanes & (span.enter - ints_max(span.leave, ints(0))) &
                     (span.enter - (keys & INT32_MAX));
        if (!is_plain) {
            if (!ints_sign_bits(meets) ||
                !svo_filter_stops_at(filter, palette, piece->material ? piece->material : id))
                continue;
            if (variant->is_cut_out && !piece->material)
                meets = pass_holes(palette, id, piece, visit, span, meets >> 31);
        }
        keys = ints_select(meets, span.enter, keys);
        pieces = ints_select(meets, span.plane | raycast_piece_word(id, number, piece), pieces);
    }
    visit->keys = keys;
    visit->pieces = pieces;
}

void raycast_meet_pieces(const CorePalette *palette, const SvoFilter *filter, CoreMaterialId id,
                         Ints lanes, RaycastInCell *restrict visit) {
    const CoreVariant *variant = &palette->variants[id];
    const CoreGeometry *geometry = variant->geometry;
    if (geometry->count > FEW_PIECES) {
        const Span all = box_span(visit, geometry->low, geometry->high);
        lanes &= ints_less(all.enter, all.leave);
        if (!ints_sign_bits(lanes)) return;
    }
    if (variant->is_cut_out || geometry->has_own_materials)
        meet_each(palette, filter, id, lanes, false, visit);
    else
        meet_each(palette, filter, id, lanes, true, visit);
}

// Is it only sheets with holes, which all lie in one box?
static bool is_plant(const CoreVariant *variant) {
    const CoreGeometry *geometry = variant->geometry;
    bool is = variant->is_cut_out && !geometry->has_own_materials;
    for (const CorePiece *piece = geometry->pieces;
         is && piece < geometry->pieces + geometry->count; piece++) {
        is = piece->is_sheet;
        for (int axis = 0; axis < 3; axis++)
            is &= (piece->low[axis] == geometry->low[axis]) &
                  (piece->high[axis] == geometry->high[axis]);
    }
    return is;
}

// The visits are already cut to the sheet's box. Each stage is a short loop with no branch, so the
// vectors' long chains of arithmetic overlap.
SIMD_INLINE void meet_sheet(const CorePalette *palette, CoreMaterialId id, int number,
                            RaycastCellBatch *batch) {
    const CoreGeometry *geometry = palette->variants[id].geometry;
    const CorePiece *piece = &geometry->pieces[number];
    const CorePlane plane = piece->planes[0];
    Ints keys[RAYCAST_CELL_BATCH], meets[RAYCAST_CELL_BATCH];
    uint64_t crossing = 0;
    RAYCAST_EACH_PLACE(i, batch->live) {
        const RaycastInCell *visit = &batch->visits[i];
        Floats rate;
        keys[i] = plane_keys(visit, &plane, 0, &rate);
        meets[i] = batch->lanes[i] & ints_less(visit->enter, keys[i]) &
                   ints_less(keys[i], ints_min_unsigned(visit->keys, visit->leave));
        crossing |= (uint64_t)(ints_sign_bits(meets[i]) != 0) << i;
    }
    if (!crossing) return;
    const int face = core_plane_face(&plane);
    const CoreTile tile = core_texture_of(&palette->textures, id)->faces[face];
    const bool has_holes = core_tile_has_alpha(&palette->textures, tile);
    Floats places[RAYCAST_CELL_BATCH][2];
    RAYCAST_EACH_PLACE(i, has_holes ? crossing : 0) {
        Floats point[3];
        find_point(&batch->visits[i], keys[i], meets[i], point);
        raycast_tile_place(geometry, face, point, places[i]);
    }
    const Ints word = ints(raycast_piece_word(id, number, piece) | 1);
    RAYCAST_EACH_PLACE(i, crossing) {
        RaycastInCell *visit = &batch->visits[i];
        if (has_holes) meets[i] &= ~holes_at(&palette->textures, tile, places[i]);
        visit->keys = ints_select(meets[i], keys[i], visit->keys);
        visit->pieces = ints_select(meets[i], word, visit->pieces);
    }
}

void raycast_batch_meets_pieces(const CorePalette *palette, const SvoFilter *filter,
                                CoreMaterialId id, RaycastCellBatch *restrict batch) {
    const CoreGeometry *geometry = palette->variants[id].geometry;
    if (!is_plant(&palette->variants[id]) || !svo_filter_stops_at(filter, palette, id)) {
        RAYCAST_EACH_PLACE(i, batch->live)
        raycast_meet_pieces(palette, filter, id, batch->lanes[i], &batch->visits[i]);
        return;
    }
    RAYCAST_EACH_PLACE(i, batch->live) {
        RaycastInCell *visit = &batch->visits[i];
        const Span span = box_span(visit, geometry->low, geometry->high);
        // A sheet may be met as the box is entered, but not by a ray that starts on it.
        visit->enter = ints_max(span.enter - 1, ints(RAYCAST_INSIDE));
        visit->leave = ints_max(span.leave, ints(0));
    }
    for (int number = 0; number < geometry->count; number++) meet_sheet(palette, id, number, batch);
}
