#include "raycast/path/cells/shapes.h"

#include "core/cells/shape_ray.h"

#define FAR_SIDE 8.0

bool path_piece_is_boxy(const CoreVariant *variant, const CorePiece *piece) {
    if (variant->is_cut_out && !piece->material) return false;
    bool is_sheared = piece->plane_count == 2;
    for (int axis = 0; axis < 3; axis++)
        is_sheared &= piece->planes[0].normal[axis] == -piece->planes[1].normal[axis];
    return piece->plane_count == 0 || is_sheared;
}

// Each share runs from 0 to 1 across it.
static CoreVec3 point_of(const CorePiece *piece, CoreVec3 shares) {
    CoreVec3 point;
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] =
            piece->low[axis] + shares.at[axis] * (piece->high[axis] - piece->low[axis]);
    if (piece->plane_count == 0) return point;
    const int across = core_plane_face(piece->planes) / 2;
    double ends[2] = {0};
    point.at[across] = 0;
    for (const CorePlane *plane = piece->planes; plane < piece->planes + 2; plane++) {
        const CoreVec3 normal = core_vec3(plane->normal[0], plane->normal[1], plane->normal[2]);
        ends[normal.at[across] > 0] =
            (plane->offset - core_vec3_dot(normal, point)) / normal.at[across];
    }
    point.at[across] = ends[0] + shares.at[across] * (ends[1] - ends[0]);
    return point;
}

PathFacet path_piece_facet(const CorePiece *piece, int face) {
    CoreVec3 start = core_vec3(0, 0, 0), edges[2];
    start.at[face / 2] = face & 1;
    const CoreVec3 corner = point_of(piece, start);
    for (int side = 0; side < 2; side++) {
        CoreVec3 shares = start;
        shares.at[(face / 2 + 1 + side) % 3] = 1;
        edges[side] = core_vec3_subtract(point_of(piece, shares), corner);
    }
    const CoreVec3 across = core_vec3_cross(edges[0], edges[1]);
    PathFacet facet = {.area = (float)core_vec3_length(across)};
    for (int axis = 0; axis < 3; axis++) {
        facet.corner[axis] = (float)corner.at[axis];
        for (int side = 0; side < 2; side++) facet.edges[side][axis] = (float)edges[side].at[axis];
        facet.normal[axis] = (float)across.at[axis] / (face & 1 ? facet.area : -facet.area);
    }
    return facet;
}

typedef struct {
    const CorePalette *palette;
    const PathRays *rays;
    PathQuery query;
    PathHits *hits;
    PathShapeHits *shapes;
    int going_on;
} Search;

static int32_t key_of(double time, int axis) {
    return ((int32_t)core_float_bits((float)time) & ~RAYCAST_KEY_AXIS) | axis;
}

// The ray's way through the cell at which it has stopped. Gives the axis by which it leaves.
static int cross_cell(const Search *search, int number, CoreShapeRay *ray) {
    const int32_t key = search->hits->key[number];
    *ray = (CoreShapeRay){.enter = fmaxf(path_key_time(key), 0), .leave = INFINITY};
    int leaving = 0;
    PATH_EACH_AXIS (axis) {
        const double rate = ray->direction.at[axis] = search->rays->direction[axis][number];
        const double from = ray->origin.at[axis] =
            (double)search->rays->origin[axis][number] - search->hits->low[axis][number];
        const double time = rate == 0 ? INFINITY : ((rate > 0) - from) / rate;
        if (time < ray->leave) ray->leave = time, leaving = axis;
    }
    const int entering = key & RAYCAST_KEY_AXIS;
    ray->face =
        key == RAYCAST_INSIDE ? CORE_NO_FACE : 2 * entering + (ray->direction.at[entering] < 0);
    ray->leave = core_max_real(ray->leave, ray->enter);
    return leaving;
}

static void go_on(Search *search, int number, const CoreShapeRay *ray, int leaving) {
    PathShapeHits *shapes = search->shapes;
    const int at = search->going_on++;
    PATH_EACH_AXIS (axis) {
        shapes->rays.origin[axis][at] = search->rays->origin[axis][number];
        shapes->rays.direction[axis][at] = search->rays->direction[axis][number];
        shapes->starts.low[axis][at] = search->hits->low[axis][number];
    }
    shapes->starts.low[leaving][at] += ray->direction.at[leaving] > 0 ? 1 : -1;
    shapes->starts.key[at] = key_of(ray->leave, leaving);
    shapes->rays.medium[at] = search->rays->medium[number];
    shapes->rays.limit[at] = search->rays->limit[number];
    shapes->numbers[at] = number;
}

// A hit in the face by which the ray came is as on a cube, but for its tile.
static void note_hit(const Search *search, int number, const CoreVariant *variant,
                     const CoreShapeHit *hit, double entered) {
    PathShapeHits *shapes = search->shapes;
    const CorePalette *palette = search->palette;
    const CorePiece *piece = &variant->geometry->pieces[hit->piece];
    const bool is_clear = hit->material && palette->materials[hit->material].transparency > 0;
    search->hits->material[number] =
        is_clear ? palette->variants[hit->material].cube : hit->material;
    if (hit->time > entered) search->hits->key[number] = key_of(hit->time, hit->face / 2);
    shapes->surface[number] = hit->face | PATH_ON_PIECE |
                              (path_piece_is_boxy(variant, piece) ? PATH_ON_LISTED_PIECE : 0) |
                              (piece->is_sheet ? PATH_ON_SHEET : 0);
    PATH_EACH_AXIS (axis)
        shapes->normal[axis][number] =
            hit->is_inside ? (float)(axis == 1) : (float)hit->normal.at[axis];
    for (int side = 0; side < 2; side++) shapes->tile[side][number] = (float)hit->place[side];
}

// As core_shape_hit, but for the pieces' boxes, and with no branches. Sets the time, piece and
// face.
static bool meet_boxes(const CoreGeometry *geometry, const CoreShapeRay *ray, CoreShapeHit *hit) {
    double inverse[3];
    PATH_EACH_AXIS (axis) inverse[axis] = core_clamp_real(1 / ray->direction.at[axis], -1e30, 1e30);
    hit->time = INFINITY;
    for (int index = 0; index < geometry->count; index++) {
        const CorePiece *piece = &geometry->pieces[index];
        double first = ray->enter, last = ray->leave;
        int face = ray->face;
        PATH_EACH_AXIS (axis) {
            // A side that lies in a face of the cell is never tested.
            const double at_low = ((piece->low[axis] > 0 ? piece->low[axis] : -FAR_SIDE) -
                                   ray->origin.at[axis]) *
                                  inverse[axis],
                         at_high = ((piece->high[axis] < 1 ? piece->high[axis] : FAR_SIDE) -
                                    ray->origin.at[axis]) *
                                   inverse[axis];
            const double near = core_min_real(at_low, at_high);
            face = near > first ? 2 * axis + (inverse[axis] < 0) : face;
            first = core_max_real(near, first);
            last = core_min_real(core_max_real(at_low, at_high), last);
        }
        const bool is_sooner = (first <= last) & (first < hit->time);
        hit->time = is_sooner ? first : hit->time;
        hit->face = is_sooner ? face : hit->face;
        hit->piece = is_sooner ? index : hit->piece;
    }
    return hit->time < INFINITY;
}

// Most shapes are just their boxes.
static bool meet_pieces(const CorePalette *palette, CoreMaterialId id, const CoreShapeRay *ray,
                        CoreShapeHit *hit) {
    const CoreVariant *variant = &palette->variants[id];
    const CoreGeometry *geometry = variant->geometry;
    *hit = (CoreShapeHit){0};
    if (!meet_boxes(geometry, ray, hit)) return false;
    if (geometry->has_slopes || variant->is_cut_out || ray->passes || hit->face == CORE_NO_FACE)
        return core_shape_hit(palette, id, ray, hit);
    const CoreMaterialId own = geometry->pieces[hit->piece].material;
    hit->material = own ? own : id;
    hit->normal.at[hit->face / 2] = hit->face & 1 ? 1 : -1;
    core_geometry_tile_place(geometry, hit->face,
                             core_vec3_add(ray->origin, core_vec3_scale(ray->direction, hit->time)),
                             hit->place);
    return true;
}

typedef struct {
    const CorePalette *palette;
    CoreMaterialId medium;
} Medium;

static bool is_medium(const void *context, CoreMaterialId material) {
    const Medium *medium = context;
    return medium->palette->variants[material].cube == medium->medium;
}

// False if it goes on. What the pieces leave of their cell is air, but to a ray in a liquid it is
// more of that, so that a fence under water stands in no bubble.
static bool meet_cell(Search *search, int number, CoreMaterialId id, CoreShapeRay *ray) {
    const CorePalette *palette = search->palette;
    const CoreVariant *variant = &palette->variants[id];
    const Medium medium = {palette, search->query == PATH_FINDS_BOUNDARIES
                                        ? (CoreMaterialId)search->rays->medium[number]
                                        : CORE_AIR};
    const bool is_own = medium.medium && variant->cube == medium.medium;
    if (medium.medium && !is_own) ray->passes = is_medium, ray->context = &medium;
    CoreShapeHit hit;
    const bool meets = meet_pieces(palette, id, ray, &hit),
               is_at_once = meets && hit.time <= ray->enter;
    ray->context = NULL;
    if (is_own && is_at_once) {
        if (!core_shape_exit(palette, id, ray, &hit)) return false;
        hit.material = CORE_AIR;
        hit.face ^= 1;
    } else if (medium.medium && !is_at_once && ray->face != CORE_NO_FACE &&
               (is_own || !palette->materials[medium.medium].liquid)) {
        search->hits->material[number] = CORE_AIR;
        return true;
    } else if (!meets || is_own) {
        return false;
    }
    note_hit(search, number, variant, &hit, ray->enter);
    return true;
}

static void look_at_hit(Search *search, int number) {
    const PathHits *hits = search->hits;
    search->shapes->surface[number] = 0;
    if (hits->key[number] == PATH_MISS || hits->material[number] >> PATH_DETAIL_SHIFT) return;
    const CoreMaterialId id = (CoreMaterialId)hits->material[number];
    if (!core_geometry_of(search->palette, id)) return;
    CoreShapeRay ray;
    const int leaving = cross_cell(search, number, &ray);
    if (!meet_cell(search, number, id, &ray)) go_on(search, number, &ray, leaving);
}

void path_trace_shapes(PathTrace *walk, PathTracer *tracer, const PathRays *rays, int count,
                       PathQuery query, PathHits *hits, PathShapeHits *shapes) {
    Search search = {tracer->reader.map->source.palette, rays, query, hits, shapes, 0};
    walk(tracer, rays, count, query, hits);
    for (int number = 0; number < count; number++) look_at_hit(&search, number);
    tracer->resumed = &shapes->starts;
    while (search.going_on > 0) {
        const int resumed = search.going_on;
        search.going_on = 0;
        walk(tracer, &shapes->rays, resumed, query, &shapes->hits);
        for (int at = 0; at < resumed; at++) {
            const int number = shapes->numbers[at];
            hits->key[number] = shapes->hits.key[at];
            hits->material[number] = shapes->hits.material[at];
            PATH_EACH_AXIS (axis) hits->low[axis][number] = shapes->hits.low[axis][at];
            look_at_hit(&search, number);
        }
    }
    tracer->resumed = NULL;
}
