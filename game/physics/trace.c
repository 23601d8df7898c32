#include "game/physics/trace.h"

#include "core/cells/shape_ray.h"
#include "game/physics/extent.h"

// A ray within the limits, with a unit direction. False if it can hit nothing.
static bool prepare(const GameRay *given, GameRay *ray) {
    for (int axis = 0; axis < 3; axis++)
        if (!isfinite(given->direction.at[axis]) ||
            !(fabs(given->origin.at[axis]) < CORE_WORLD_MAX + 2.0 * GAME_MAX_TRACE_RANGE))
            return false;
    *ray = (GameRay){given->origin, core_vec3_normalize(given->direction),
                     core_clamp_real(given->range, 0, GAME_MAX_TRACE_RANGE),
                     core_clamp_real(given->radius, 0, GAME_MAX_TRACE_RADIUS)};
    return given->range >= 0 && core_vec3_length(ray->direction) > 0;
}

static GameHit hit_at(const GameRay *ray, double distance) {
    return (GameHit){.distance = distance,
                     .position =
                         core_vec3_add(ray->origin, core_vec3_scale(ray->direction, distance))};
}

// The cells that a ray's cube is in. It changes by one layer at a time: a leading face enters
// one, or a trailing face leaves one. A thin ray is in one cell, and does both at once.
typedef struct {
    GameRay ray;
    CoreCell base;  // The origin's cell. Working from it keeps the same bits all over the world.
    CoreVec3 start; // The origin, from there.
    CoreBox cells;
    double enters[3], leaves[3]; // The distance at which each next happens.
    CoreBox entered;             // The last layer, or at first all the cells:
    double distance;             // where that was,
    int axis;                    // and across which axis, or -1.
} Walk;

// Each distance is worked out afresh from a whole cell, so no step can round to nothing.
static void plan_axis(Walk *walk, int axis) {
    double rate = walk->ray.direction.at[axis], radius = walk->ray.radius;
    walk->enters[axis] = walk->leaves[axis] = INFINITY;
    if (rate == 0) return;
    double low = walk->cells.low.at[axis] - walk->base.at[axis];
    double high = walk->cells.high.at[axis] - walk->base.at[axis];
    double start = walk->start.at[axis];
    walk->enters[axis] =
        fabs(rate > 0 ? high - (start + radius) : low - (start - radius)) / fabs(rate);
    if (radius > 0)
        walk->leaves[axis] =
            (rate > 0 ? low + 1 - (start - radius) : high - 1 - (start + radius)) / rate;
}

static void start_walk(Walk *walk) {
    // A cube too small to tell from its centre would be in no cell.
    if (walk->ray.radius < 1.0 / GAME_UNITS) walk->ray.radius = 0;
    for (int axis = 0; axis < 3; axis++) {
        double base = floor(walk->ray.origin.at[axis]), radius = walk->ray.radius;
        double start = walk->ray.origin.at[axis] - base;
        walk->base.at[axis] = (int32_t)base;
        walk->start.at[axis] = start;
        walk->cells.low.at[axis] = (int32_t)(radius > 0 ? base + floor(start - radius) : base);
        walk->cells.high.at[axis] = (int32_t)(base + (radius > 0 ? ceil(start + radius) : 1));
        plan_axis(walk, axis);
    }
    walk->entered = walk->cells;
    walk->distance = 0;
    walk->axis = -1;
}

static int soonest(const double distances[3]) {
    int axis = distances[1] < distances[0];
    return distances[2] < distances[axis] ? 2 : axis;
}

static void leave_layer(Walk *walk, int axis) {
    if (walk->ray.direction.at[axis] > 0)
        walk->cells.low.at[axis]++;
    else
        walk->cells.high.at[axis]--;
}

static CoreBox enter_layer(Walk *walk, int axis) {
    int32_t layer =
        walk->ray.direction.at[axis] > 0 ? walk->cells.high.at[axis]++ : --walk->cells.low.at[axis];
    if (walk->ray.radius == 0) leave_layer(walk, axis);
    return game_layer(walk->cells, axis, layer);
}

// Of the cells in the box that stop the ray, the one nearest to its centre.
static CoreCell nearest_cell(const Walk *walk, GameTerrain *terrain, CoreBox box, unsigned matter,
                             double distance) {
    CoreVec3 centre = core_vec3_add(walk->start, core_vec3_scale(walk->ray.direction, distance));
    CoreCell nearest = box.low;
    double least = INFINITY;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++) {
                CoreVec3 offset =
                    core_vec3_subtract(core_vec3(x - walk->base.x + 0.5, y - walk->base.y + 0.5,
                                                 z - walk->base.z + 0.5),
                                       centre);
                double squared = core_vec3_dot(offset, offset);
                if (squared >= least ||
                    !game_terrain_find(terrain, core_box_cube(core_cell(x, y, z), 0), matter))
                    continue;
                least = squared;
                nearest = core_cell(x, y, z);
            }
    return nearest;
}

// False if that is out of range.
static bool advance(Walk *walk) {
    walk->axis = soonest(walk->enters);
    walk->distance = walk->enters[walk->axis];
    if (walk->distance > walk->ray.range) return false;
    for (int other = 0; other < 3; other++)
        if (walk->leaves[other] <= walk->distance) {
            leave_layer(walk, other);
            plan_axis(walk, other);
        }
    walk->entered = enter_layer(walk, walk->axis);
    plan_axis(walk, walk->axis);
    return true;
}

// The ray's origin, from the lowest corner of the one cell that a thin ray is in.
static CoreVec3 origin_from_cell(const Walk *walk) {
    return core_vec3_subtract(walk->start,
                              core_cell_corner(core_cell_subtract(walk->entered.low, walk->base)));
}

static GameHit hit_on_cell(const GameRay *ray, double distance, CoreCell cell, CoreCell normal) {
    GameHit hit = hit_at(ray, distance);
    hit.cell = cell;
    hit.normal = normal;
    hit.before = core_cell_add(cell, normal);
    return hit;
}

static bool is_liquid(const void *palette, CoreMaterialId material) {
    return core_palette_get(palette, material)->liquid;
}

static bool hit_shape(const Walk *walk, const CorePalette *palette, CoreMaterialId material,
                      GameHit *hit) {
    const CoreVec3 direction = walk->ray.direction;
    CoreShapeRay ray = {origin_from_cell(walk), direction, walk->distance,
                        fmin(walk->enters[soonest(walk->enters)], walk->ray.range),
                        .face = walk->axis < 0 ? CORE_NO_FACE
                                               : 2 * walk->axis + (direction.at[walk->axis] < 0)};
    if (!is_liquid(palette, material)) ray.passes = is_liquid, ray.context = palette;
    CoreShapeHit found;
    if (!core_shape_hit(palette, material, &ray, &found)) return false;
    if (found.is_inside) { // What rests on a shape is not in it, as with a cube.
        ray.origin.y += 0x1p-40;
        if (!core_shape_hit(palette, material, &ray, &found)) return false;
    }
    const CorePlane plane = {{(float)found.normal.x, (float)found.normal.y, (float)found.normal.z},
                             0};
    const int face = core_plane_face(&plane);
    CoreCell normal = {0};
    if (!found.is_inside) normal.at[face / 2] = face & 1 ? 1 : -1;
    *hit = hit_on_cell(&walk->ray, found.time, walk->entered.low, normal);
    return true;
}

static bool trace_extent(const GameExtent *box, const GameRay *ray, GameHit *hit) {
    double enters = 0, leaves = ray->range;
    int face = -1;
    for (int axis = 0; axis < 3; axis++) {
        double low = game_from_units(box->low[axis]) - ray->origin.at[axis] - ray->radius;
        double high = game_from_units(box->high[axis]) - ray->origin.at[axis] + ray->radius;
        double rate = ray->direction.at[axis];
        if (rate == 0) {
            if (low > 0 || high <= 0) return false;
            continue;
        }
        double near = (rate > 0 ? low : high) / rate, far = (rate > 0 ? high : low) / rate;
        if (far <= 0) return false;
        if (far < leaves) leaves = far;
        if (near < enters) continue;
        enters = fabs(near);
        face = axis;
    }
    if (enters > leaves) return false;
    *hit = hit_at(ray, enters);
    if (face >= 0) hit->normal.at[face] = ray->direction.at[face] > 0 ? -1 : 1;
    return true;
}

static bool hit_plant(const Walk *walk, const CoreGeometry *geometry, GameHit *hit) {
    GameExtent box;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t corner = game_cell_units(walk->entered.low.at[axis]);
        box.low[axis] = corner + game_to_units(geometry->low[axis]);
        box.high[axis] = corner + game_to_units(geometry->high[axis]);
    }
    GameHit found;
    if (!trace_extent(&box, &walk->ray, &found) ||
        core_cell_equal(found.normal, core_cell(0, 0, 0)))
        return false;
    *hit = hit_on_cell(&walk->ray, found.distance, walk->entered.low, found.normal);
    return true;
}

// For cells that the ray has just entered, of which some are of the matter.
static bool hit_entered(const Walk *walk, GameTerrain *terrain, unsigned matter, GameHit *hit) {
    const CorePalette *palette = game_terrain_palette(terrain);
    if (walk->ray.radius == 0 && palette->has_shapes) {
        const CoreMaterialId material = game_terrain_joined(terrain, walk->entered.low);
        const CoreGeometry *geometry = core_geometry_of(palette, material);
        if (geometry && geometry->pieces[0].is_sheet && matter & GAME_PASSABLE)
            return hit_plant(walk, geometry, hit);
        if (geometry) return hit_shape(walk, palette, material, hit);
    }
    if (walk->ray.radius == 0 && game_terrain_is_smooth(terrain) &&
        game_terrain_find(terrain, walk->entered, GAME_SOLID | GAME_SHAPED) == GAME_SOLID)
        return false;
    CoreCell normal = {0};
    if (walk->axis >= 0) normal.at[walk->axis] = walk->ray.direction.at[walk->axis] > 0 ? -1 : 1;
    *hit = hit_on_cell(&walk->ray, walk->distance,
                       nearest_cell(walk, terrain, walk->entered, matter, walk->distance), normal);
    return true;
}

static CoreCell nearest_inside(const GameFacets *facets, CoreVec3 point) {
    CoreCell nearest = {0};
    double least = INFINITY;
    for (int corner = 0; corner < 8; corner++) {
        const CoreVec3 gap =
            core_vec3_subtract(core_cell_corner(game_corner_offset(corner)), point);
        if (!(facets->inside >> corner & 1) || core_vec3_dot(gap, gap) >= least) continue;
        least = core_vec3_dot(gap, gap);
        nearest = game_corner_offset(corner);
    }
    return core_cell_add(facets->low, nearest);
}

// Walks the cubes whose corners are the centres of cells.
static bool trace_smooth(GameTerrain *terrain, const GameRay *ray, GameHit *hit) {
    Walk walk = {.ray = *ray};
    walk.ray.origin = core_vec3_subtract(ray->origin, core_vec3(0.5, 0.5, 0.5));
    start_walk(&walk);
    GameFacetHit found;
    do {
        const GameFacets *facets = game_terrain_facets(terrain, walk.entered.low);
        if (walk.axis < 0 && game_facets_hold(facets, walk.start)) {
            *hit = hit_on_cell(ray, 0, nearest_inside(facets, walk.start), core_cell(0, 0, 0));
            return true;
        }
        if (facets->count == 0 ||
            !game_facets_trace(facets, origin_from_cell(&walk), ray->direction, &found))
            continue;
        if (found.time > ray->range) return false;
        *hit = hit_on_cell(ray, found.time, found.inside,
                           core_cell_subtract(found.outside, found.inside));
        return true;
    } while (advance(&walk));
    return false;
}

bool game_trace_cells(GameTerrain *terrain, const GameRay *ray, unsigned matter, GameHit *hit) {
    Walk walk;
    if (!prepare(ray, &walk.ray)) return false;
    start_walk(&walk);
    const bool is_hit = matter & GAME_SOLID && walk.ray.radius == 0 &&
                        game_terrain_is_smooth(terrain) && trace_smooth(terrain, &walk.ray, hit);
    if (is_hit) walk.ray.range = hit->distance;
    do {
        if (game_terrain_find(terrain, walk.entered, matter) &&
            hit_entered(&walk, terrain, matter, hit))
            return true;
    } while (advance(&walk));
    return is_hit;
}

bool game_is_solid_at(GameTerrain *terrain, CoreVec3 point) {
    if (!game_terrain_has_relief(terrain))
        return game_terrain_find(terrain, core_box_cube(game_cell_at(point), 0), GAME_SOLID);
    GameHit hit;
    return game_trace_cells(terrain, &(GameRay){point, core_vec3(0, 1, 0), 0, 0}, GAME_SOLID, &hit);
}

// The normal is that of the axis which the face is most nearly across.
static bool trace_aslant(const GameBody *body, const GameRay *ray, GameHit *hit) {
    GameBlock block = game_block_of(body);
    GameBlock cube = {ray->origin, core_vec3(ray->radius, ray->radius, ray->radius), 1, 0};
    GameCrossing met;
    if (!game_blocks_cross(&block, &cube, ray->direction, 0, &met) || met.leaves <= 0 ||
        met.enters > ray->range)
        return false;
    *hit = hit_at(ray, fmax(met.enters, 0));
    int axis = met.normal.y != 0 ? 1 : (fabs(met.normal.x) >= fabs(met.normal.z) ? 0 : 2);
    if (met.enters >= 0) hit->normal.at[axis] = met.normal.at[axis] > 0 ? 1 : -1;
    return true;
}

static bool trace_body(const GameBody *body, const GameRay *ray, GameHit *hit) {
    if (game_body_is_aslant(body)) return trace_aslant(body, ray, hit);
    GameExtent box = game_extent_of(body);
    return trace_extent(&box, ray, hit);
}

bool game_trace_bodies(GameBodies bodies, const GameBody *ignored, const GameRay *ray,
                       GameHit *hit) {
    GameRay rest;
    if (!prepare(ray, &rest)) return false;
    bool is_hit = false;
    for (uint32_t id = 0; id < bodies.count; id++) {
        if (bodies.at[id] == ignored) continue;
        GameHit found;
        if (!trace_body(bodies.at[id], &rest, &found) || (is_hit && found.distance == rest.range))
            continue;
        found.body = id;
        *hit = found;
        rest.range = found.distance;
        is_hit = true;
    }
    return is_hit;
}

bool game_line_of_sight(GameTerrain *terrain, CoreVec3 from, CoreVec3 to) {
    CoreVec3 offset = core_vec3_subtract(to, from);
    GameRay ray = {.origin = from, .direction = offset, .range = core_vec3_length(offset)};
    if (!(ray.range <= GAME_MAX_TRACE_RANGE)) return false;
    // A point on a face, such as a body's feet, can be seen.
    GameHit hit;
    return !game_trace_cells(terrain, &ray, GAME_SOLID, &hit) ||
           hit.distance > ray.range - 1.0 / GAME_UNITS;
}
