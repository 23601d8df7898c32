#include "raycast/trace/shapes.h"

#include "raycast/trace/crossings.h"
#include "raycast/trace/piece.h"

// A slope stands out by this share of its distance, so that rounding opens no gap where two meet
// along an edge.
#define SLOPE_SLACK 0x1p-21f
#define LEAST_RATE 0x1p-100f // Spares a ray that runs within a plane from 0 over 0.

enum { FEW_PIECES = 3 }; // More are worth a test of the box round them.

SvoMask raycast_filter_shaped_leaf(const RaycastDescent *descent, SvoRef leaf,
                                   CoreMaterialId inherited) {
    const SvoReader *reader = descent->tracer->reader;
    const SvoLeaf *record = svo_reader_record(reader, leaf);
    const SvoFilter *filter = &descent->query->filter;
    const CorePalette *palette = reader->tree->source.palette;
    SvoMask cells = svo_leaf_occupied(record);
    if (!(record->others & SVO_CLEAR_CELLS) || (!filter->skips_all && !filter->skipped))
        return cells;
    SvoLeafPart parts[SVO_LEAF_CELLS];
    for (int i = svo_leaf_parts(record, svo_ref_variant(leaf), inherited, parts); i-- > 0;) {
        const CoreGeometry *geometry = palette->variants[parts[i].material].geometry;
        if (!svo_filter_stops_at(filter, palette, parts[i].material) &&
            !(geometry && geometry->has_own_materials))
            cells &= ~parts[i].cells;
    }
    return cells;
}

// A leaf as one query sees it.
typedef struct {
    const CorePalette *palette;
    const SvoFilter *filter;
    CoreCell origin;
    bool is_far;
    SvoMask cubes, shapes;
    int part_count;
    SvoLeafPart parts[SVO_LEAF_CELLS]; // Of the shapes.
} Leaf;

static void open_leaf(const RaycastDescent *descent, const RaycastNode *node,
                      CoreMaterialId inherited, Leaf *leaf) {
    const SvoReader *reader = descent->tracer->reader;
    const SvoLeaf *record = svo_reader_record(reader, node->ref);
    const CorePalette *palette = leaf->palette = reader->tree->source.palette;
    leaf->filter = &descent->query->filter;
    leaf->origin = node->origin;
    leaf->is_far = descent->query->distance > RAYCAST_FAR_DISTANCE;
    leaf->cubes = leaf->shapes = 0;
    leaf->part_count = 0;
    const int count = svo_leaf_parts(record, svo_ref_variant(node->ref), inherited, leaf->parts);
    for (int i = 0; i < count; i++) {
        const SvoLeafPart part = leaf->parts[i];
        const CoreGeometry *geometry = palette->variants[part.material].geometry;
        if (record->others & SVO_CLEAR_CELLS && !(geometry && geometry->has_own_materials) &&
            !svo_filter_stops_at(leaf->filter, palette, part.material))
            continue;
        *(geometry ? &leaf->shapes : &leaf->cubes) |= part.cells;
        if (geometry) leaf->parts[leaf->part_count++] = part;
    }
}

// A vector of rays, each in some cell.
typedef struct {
    const RaycastRays *rays;
    const Floats *fraction;
    Floats corner[3];  // Of that cell, from the origin's.
    Ints enter, leave; // Keys.
} Visit;

// When rays are in a piece.
typedef struct {
    Ints enter, leave;
    Ints plane; // By which they enter, as in a piece's word.
} Span;

// As for the lattice, an origin on the plane counts as above it.
SIMD_INLINE Floats crossing_time(const Visit *visit, int axis, float plane) {
    return ((visit->corner[axis] + plane) - visit->fraction[axis] - RAYCAST_OFF_LATTICE) *
           visit->rays->inverse[axis];
}

SIMD_INLINE Span box_span(const Visit *visit, const float low[3], const float high[3]) {
    Span span = {visit->enter, visit->leave, ints(0)};
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        if (high[axis] - low[axis] == 1) continue;
        const Floats at_low = crossing_time(visit, axis, low[axis]),
                     at_high = crossing_time(visit, axis, high[axis]);
        span.enter = ints_max(span.enter, raycast_keys(floats_min(at_low, at_high), axis));
        span.leave = ints_min(span.leave, raycast_keys(floats_max(at_low, at_high), axis));
    }
    return span;
}

// The sign of `rate` says that a ray goes into the plane.
SIMD_INLINE Ints plane_keys(const Visit *visit, const CorePlane *plane, float slack, Floats *rate) {
    Floats origin[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) origin[axis] = visit->fraction[axis] - visit->corner[axis];
    const Floats away =
        floats_abs(origin[0]) + floats_abs(origin[1]) + floats_abs(origin[2]) + 1.0f;
    const Floats depth = plane->offset + away * slack - raycast_dot_constant(plane->normal, origin);
    *rate = raycast_dot_constant(plane->normal, visit->rays->direction);
    *rate += (Floats)(((Ints)*rate & INT32_MIN) | (Ints)floats(LEAST_RATE));
    return raycast_keys(depth / *rate, core_plane_face(plane) / 2);
}

// Not inlined, which keeps the loop over plain boxes short.
__attribute__((noinline)) static void cut_span(const Visit *visit, const CorePiece *piece,
                                               Span *span) {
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
SIMD_INLINE Ints holes_in_face(const CorePalette *palette, CoreMaterialId id, int face,
                               const Floats point[3]) {
    const CoreTextures *textures = &palette->textures;
    const CoreTile tile = core_texture_of(textures, id)->faces[face];
    if (!core_tile_has_alpha(textures, tile)) return ints(0);
    _Static_assert(CORE_LEAST_COVER == 128 && offsetof(CoreTexel, cover) == 3,
                   "the sign of a texel's first word must say that it is no hole");
    Floats place[2];
    raycast_tile_place(palette->variants[id].geometry, face, point, place);
    const Ints texels = (ints_truncate(place[1] * (float)tile.side) << __builtin_ctz(tile.side)) +
                        ints_truncate(place[0] * (float)tile.side);
    const Ints words = texels + texels + texels;
    return ~ints_gather(core_tile_level(textures, tile, tile.side), &words);
}

// Gives those of the lanes that meet no hole.
static Ints pass_holes(const CorePalette *palette, CoreMaterialId id, const CorePiece *piece,
                       const Visit *visit, const Span *span, Ints lanes) {
    lanes &= ints_less(ints(RAYCAST_INSIDE), span->enter);
    const Floats time = raycast_key_times(span->enter & lanes);
    Floats point[3];
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        point[axis] = raycast_where(lanes, time * visit->rays->direction[axis] -
                                               (visit->corner[axis] - visit->fraction[axis]));
    const Ints axis = span->enter & RAYCAST_KEY_AXIS;
    Ints faces = 2 * axis - ((Ints)raycast_along_axis(axis, visit->rays->inverse) >> 31);
    for (int i = 0; i < piece->plane_count; i++)
        faces = ints_select(ints_equal(span->plane, ints(i + 1)),
                            ints(core_plane_face(&piece->planes[i])), faces);
    for (unsigned rest = ints_sign_bits(lanes); rest;) {
        const int face = faces[__builtin_ctz(rest)];
        const Ints alike = ints_equal(faces, ints(face));
        lanes &= ~(alike & holes_in_face(palette, id, face, point) >> 31);
        rest &= ~ints_sign_bits(alike);
    }
    return lanes;
}

typedef struct {
    Ints keys, pieces;
    Ints grazed; // Only the sign counts.
} Hits;

// For the lanes that are in a cell of this id. Their keys in `hits` start as no hit.
SIMD_INLINE void meet_pieces(const Leaf *leaf, CoreMaterialId id, const Visit *visit, Ints lanes,
                             Hits *hits) {
    const CoreVariant *variant = &leaf->palette->variants[id];
    const CoreGeometry *geometry = variant->geometry;
    if (raycast_shape_is_fine(leaf->palette, id)) hits->grazed |= lanes;
    if (geometry->count > FEW_PIECES) {
        const Span all = box_span(visit, geometry->low, geometry->high);
        lanes &= ints_less(all.enter, all.leave);
        if (!ints_sign_bits(lanes)) return;
    }
    for (int number = 0; number < geometry->count; number++) {
        const CorePiece *piece = &geometry->pieces[number];
        Span span = box_span(visit, piece->low, piece->high);
        if (piece->plane_count) cut_span(visit, piece, &span);
        Ints meets = lanes & ints_less(span.enter, ints_min(span.leave, hits->keys & INT32_MAX));
        if (variant->is_cut_out | geometry->has_own_materials) {
            if (!ints_sign_bits(meets) ||
                !svo_filter_stops_at(leaf->filter, leaf->palette,
                                     piece->material ? piece->material : id))
                continue;
            if (variant->is_cut_out && !piece->material)
                meets = pass_holes(leaf->palette, id, piece, visit, &span, meets);
        }
        hits->keys = ints_select(meets, span.enter, hits->keys);
        hits->pieces =
            ints_select(meets, span.plane | raycast_piece_word(id, number, piece), hits->pieces);
    }
}

// All ones where the mask has the cell. `from_top` is 63 less its index.
SIMD_INLINE Ints has_cell(SvoMask cells, Ints from_top) {
    return (ints_bit_from_top((uint32_t)(cells >> 32), from_top) |
            ints_bit_from_top((uint32_t)cells, from_top ^ 32)) >>
           31;
}

SIMD_INLINE void meet_parts(const Leaf *leaf, const Visit *visit, Ints from_top, Ints lanes,
                            Hits *hits) {
    for (unsigned rest = ints_sign_bits(lanes); rest;) {
        const SvoMask cell = (SvoMask)1 << (63 - from_top[__builtin_ctz(rest)]);
        const SvoLeafPart *part = leaf->parts;
        while (!(part->cells & cell)) part++;
        const Ints alike = lanes & has_cell(part->cells, from_top);
        meet_pieces(leaf, part->material, visit, alike, hits);
        rest &= ~ints_sign_bits(alike);
    }
}

SIMD_INLINE Ints place_in_leaf(const Ints own[3]) {
    return ~(own[0] | own[1] << 2 | own[2] << 4) & 63;
}

// For lanes whose keys are those at which they enter one of the leaf's cells. A key of -1 is no hit
// here. False if they are all on cubes.
SIMD_INLINE bool follow(const Leaf *leaf, const RaycastRays *rays, const RaycastOrigins *origins,
                        Ints lanes, Hits *hits) {
    Visit visit = {rays, origins->fraction, .enter = rays->key & lanes};
    Ints own[3], steps[3]; // The cell, in the leaf and from the origin's.
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        steps[axis] =
            raycast_cell_after(rays, origins->fraction[axis], visit.enter, axis, leaf->is_far);
        own[axis] = (Ints)((Uints)origins->cell[axis] + (Uints)steps[axis]) & 3;
    }
    Ints from_top = place_in_leaf(own), shaped = lanes & has_cell(leaf->shapes, from_top);
    if (!ints_sign_bits(shaped)) return false;
    *hits = (Hits){rays->key | shaped, ints(0), ints(0)};
    for (Ints going = shaped;;) {
        visit.leave = ints(INT32_MAX);
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            visit.corner[axis] = floats_from_ints(steps[axis]);
            const Ints ahead = steps[axis] + 1 + ((Ints)rays->inverse[axis] >> 31);
            const Floats time =
                raycast_plane_distance(ahead, origins->fraction[axis]) * rays->inverse[axis];
            visit.leave = ints_min(visit.leave, raycast_keys(time, axis));
        }
        meet_parts(leaf, &visit, from_top, shaped, hits);
        going &= hits->keys >> 31;
        if (!ints_sign_bits(going)) return true;
        SIMD_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            const Ints step = ints_equal(visit.leave & RAYCAST_KEY_AXIS, ints(axis)) & going &
                              ((Ints)rays->inverse[axis] >> 31 | 1);
            steps[axis] += step;
            own[axis] += step;
        }
        going &= ints_equal((own[0] | own[1] | own[2]) & ~3, ints(0));
        visit.enter = visit.leave;
        from_top = place_in_leaf((const Ints[3]){own[0] & 3, own[1] & 3, own[2] & 3});
        const Ints on_cube = going & has_cell(leaf->cubes, from_top);
        hits->keys = ints_select(on_cube, visit.enter, hits->keys);
        going &= ~on_cube;
        if (!ints_sign_bits(going)) return true;
        shaped = going & has_cell(leaf->shapes, from_top);
    }
}

// One copy of the loop, for beams and for single rays.
__attribute__((noinline)) static bool meet(const Leaf *leaf, const RaycastRays *rays,
                                           const RaycastOrigins *origins, unsigned lanes,
                                           Hits *hits) {
    if (!follow(leaf, rays, origins, ints_from_lane_bits(lanes), hits)) return false;
    hits->keys = ints_select(hits->keys, ints(RAYCAST_NO_HIT), hits->keys);
    return true;
}

SIMD_INLINE void aim_alike(const float direction[3], RaycastRays *rays) {
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        rays->direction[axis] = floats(direction[axis]);
        rays->inverse[axis] = floats(1 / direction[axis]);
    }
}

uint64_t raycast_meet_shapes(const RaycastDescent *descent, const RaycastNode *node,
                             CoreMaterialId inherited, const RaycastLanes *searched,
                             RaycastBeam *beam) {
    Leaf leaf;
    leaf.palette = NULL;
    RaycastRays parallel; // A beam to the sun has no directions in its vectors.
    RaycastOrigins eye;
    uint64_t searching = 0;
    RAYCAST_EACH_VECTOR (vector, searched->blocks) {
        RaycastRays *rays = &beam->rays[vector];
        const unsigned lanes = searched->of[vector] & ~ints_sign_bits(rays->key);
        if (!lanes) continue;
        if (!leaf.palette) {
            open_leaf(descent, node, inherited, &leaf);
            if (beam->is_parallel)
                aim_alike(beam->pinhole.forward, &parallel);
            else
                eye = raycast_beam_origins(beam, 0);
        }
        parallel.key = rays->key;
        Hits hits;
        if (!meet(&leaf, beam->is_parallel ? &parallel : rays,
                  beam->is_parallel ? &beam->origins[vector] : &eye, lanes, &hits))
            continue;
        rays->key = hits.keys;
        beam->pieces[vector] |= hits.pieces;
        beam->grazed[vector] |= (SimdLaneBits)ints_sign_bits(hits.grazed);
        searching |= ints_sign_bits(hits.keys) ? raycast_block_bit(vector) : 0;
    }
    return searching;
}

void raycast_ray_meets_shapes(const RaycastDescent *descent, const RaycastNode *node,
                              CoreMaterialId inherited, const RaycastRay *ray, RaycastRayHit *hit) {
    Leaf leaf;
    open_leaf(descent, node, inherited, &leaf);
    RaycastRays rays = {.key = ints(hit->key)};
    RaycastOrigins origins;
    aim_alike(ray->direction, &rays);
    for (int axis = 0; axis < 3; axis++) {
        origins.cell[axis] = ints(ray->origin.cell.at[axis]);
        origins.fraction[axis] = floats(ray->origin.fraction[axis]);
    }
    Hits hits;
    if (!meet(&leaf, &rays, &origins, 1, &hits)) return;
    hit->key = hits.keys[0];
    hit->piece = hits.pieces[0];
    hit->has_grazed |= hits.grazed[0] < 0;
}
