#include "core/cells/shape_ray.h"

#include <assert.h>

// Two slopes may meet only along an edge of their cells, and walks round their times to floats.
#define SLOPE_SLACK (1 + 0x1p-19)

// One end of the time for which a ray is in a piece.
typedef struct {
    double time;
    int face;               // Or CORE_NO_FACE, where the ray starts or leaves the cell,
    const CorePlane *plane; // or crosses this.
} End;

typedef struct {
    End first, last;
} Span;

// Keeps the part of the span for which start + time * rate <= 0.
static void clip(Span *span, double start, double rate, End end) {
    if (rate == 0) {
        if (start > 0) span->last.time = -INFINITY;
        return;
    }
    end.time = -start / rate;
    if (rate < 0 && end.time > span->first.time) span->first = end;
    if (rate > 0 && end.time < span->last.time) span->last = end;
}

static void clip_to_side(Span *span, CoreVec3 origin, CoreVec3 direction, int face, double at) {
    const double sign = face & 1 ? 1 : -1;
    clip(span, sign * (origin.at[face / 2] - at), sign * direction.at[face / 2],
         (End){.face = face});
}

static CoreVec3 normal_of(const CorePlane *plane) {
    return core_vec3(plane->normal[0], plane->normal[1], plane->normal[2]);
}

static void clip_to_plane(Span *span, const CoreShapeRay *ray, const CorePlane *plane,
                          double sign) {
    clip(span, sign * (core_vec3_dot(normal_of(plane), ray->origin) - plane->offset),
         sign * core_vec3_dot(normal_of(plane), ray->direction), (End){0, CORE_NO_FACE, plane});
}

// False if the ray misses the piece.
static bool find_span(const CorePiece *piece, const CoreShapeRay *ray, Span *span) {
    *span = (Span){{ray->enter, ray->face, NULL}, {ray->leave, CORE_NO_FACE, NULL}};
    for (int axis = 0; axis < 3; axis++) {
        if (piece->low[axis] > 0)
            clip_to_side(span, ray->origin, ray->direction, 2 * axis, piece->low[axis]);
        if (piece->high[axis] < 1)
            clip_to_side(span, ray->origin, ray->direction, 2 * axis + 1, piece->high[axis]);
    }
    for (int i = 0; i < piece->plane_count; i++) clip_to_plane(span, ray, &piece->planes[i], 1);
    if (piece->is_sheet) {
        clip_to_plane(span, ray, piece->planes, -1);
        return span->first.plane && span->first.time <= span->last.time;
    }
    return span->first.time <= span->last.time * (piece->plane_count ? SLOPE_SLACK : 1);
}

bool core_shape_ray(CoreCell cell, CoreVec3 origin, CoreVec3 direction, double farthest,
                    CoreShapeRay *ray) {
    origin = core_vec3_subtract(origin, core_cell_corner(cell));
    Span span = {{0, CORE_NO_FACE, NULL}, {farthest, CORE_NO_FACE, NULL}};
    for (int face = 0; face < CORE_FACES; face++)
        clip_to_side(&span, origin, direction, face, face & 1);
    *ray =
        (CoreShapeRay){origin, direction, span.first.time, span.last.time, .face = span.first.face};
    return span.first.time <= span.last.time;
}

bool core_shape_has_hole(const CorePalette *palette, CoreMaterialId id, int face,
                         const double place[2]) {
    const CoreTextures *textures = &palette->textures;
    const CoreTile tile = core_texture_of(textures, id)->faces[face];
    if (!core_tile_has_alpha(textures, tile)) return false;
    const int side = (int)tile.side, column = core_min((int)(place[0] * side), side - 1),
              row = core_min((int)(place[1] * side), side - 1);
    return core_tile_level(textures, tile, tile.side)[row * side + column].cover < CORE_LEAST_COVER;
}

static CoreShapeHit describe(const CoreGeometry *geometry, CoreMaterialId id, int piece,
                             const CoreShapeRay *ray, End end) {
    const CoreMaterialId own = geometry->pieces[piece].material;
    CoreShapeHit hit = {.time = core_min_real(end.time, ray->leave),
                        .face = end.plane ? core_plane_face(end.plane) : end.face,
                        .material = own ? own : id,
                        .piece = piece};
    hit.is_inside = hit.face == CORE_NO_FACE;
    if (hit.is_inside)
        hit.face = CORE_TOP_FACE;
    else if (end.plane)
        hit.normal = core_vec3_normalize(normal_of(end.plane));
    else
        hit.normal.at[hit.face / 2] = 1;
    if (core_vec3_dot(hit.normal, ray->direction) > 0) hit.normal = core_vec3_scale(hit.normal, -1);
    core_geometry_tile_place(geometry, hit.face,
                             core_vec3_add(ray->origin, core_vec3_scale(ray->direction, hit.time)),
                             hit.place);
    return hit;
}

bool core_shape_hit(const CorePalette *palette, CoreMaterialId id, const CoreShapeRay *ray,
                    CoreShapeHit *hit) {
    const CoreGeometry *geometry = core_geometry_of(palette, id);
    assert(geometry);
    double soonest = INFINITY;
    for (int i = 0; i < geometry->count; i++) {
        const CorePiece *piece = &geometry->pieces[i];
        Span span;
        if (!find_span(piece, ray, &span) || span.first.time >= soonest) continue;
        const CoreShapeHit found = describe(geometry, id, i, ray, span.first);
        if (ray->passes && ray->passes(ray->context, found.material)) continue;
        if (!piece->material && palette->variants[id].is_cut_out &&
            (found.is_inside || core_shape_has_hole(palette, id, found.face, found.place)))
            continue;
        *hit = found;
        soonest = span.first.time;
    }
    return soonest < INFINITY;
}

bool core_shape_exit(const CorePalette *palette, CoreMaterialId id, const CoreShapeRay *ray,
                     CoreShapeHit *hit) {
    const CoreGeometry *geometry = core_geometry_of(palette, id);
    assert(geometry);
    End reached = {ray->enter, ray->face, NULL};
    int last = 0;
    for (int i = 0; i < geometry->count; i++) {
        Span span;
        if (!find_span(&geometry->pieces[i], ray, &span) ||
            span.first.time > reached.time * SLOPE_SLACK || span.last.time <= reached.time)
            continue;
        reached = span.last;
        last = i;
        i = -1; // An earlier piece may take it further.
    }
    *hit = describe(geometry, id, last, ray, reached);
    return reached.time < ray->leave;
}
