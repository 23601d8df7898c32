// What can be seen or hit from a place, past solid cells and solid objects.
#include "game/physics/block.h"
#include "game/search/fixtures.h"
#include "game/search/reach.h"

enum { STRETCH = 16 };

typedef struct {
    const Game *game;
    const GameObject *viewer, *target;
    bool wants_walls; // Only static objects count.
    GameRay ray;
    CoreVec3 end;
    double *range; // Is cut to the nearest screen so far.
} Sight;

static bool goes_with(const Game *game, const GameObject *object, const GameObject *other) {
    return other && (object == other || object == game_root_carrier(game, other));
}

// What holds either end of a line of sight is looking, or being looked at.
static bool holds_an_end(const Sight *sight, const GameObject *object, double distance) {
    if (distance == 0) return true;
    if (sight->wants_walls) return false;
    CoreVec3 from_eye = core_vec3_subtract(sight->end, game_eye(object));
    return core_vec3_length(from_eye) == 0 ||
           (!sight->target &&
            game_body_gap(&object->body, &(GameBody){.position = sight->end}) == 0);
}

static bool is_screen(const void *context, const GameObject *object) {
    const Sight *sight = context;
    GameBody *body = (GameBody *)&object->body;
    GameHit hit;
    if (body->is_ghost || (sight->wants_walls && !body->is_static) || object->is_hidden ||
        !object->kind->is_visible ||
        !game_trace_bodies((GameBodies){&body, 1}, NULL, &sight->ray, &hit) ||
        hit.distance >= *sight->range || goes_with(sight->game, object, sight->viewer) ||
        goes_with(sight->game, object, sight->target) || holds_an_end(sight, object, hit.distance))
        return false;
    *sight->range = hit.distance;
    return true;
}

// A stretch at a time, so that the cost grows with the ray's length and not with its cube.
static double find_screen(Game *game, Sight sight) {
    double range = sight.ray.range > GAME_MAX_TRACE_RANGE ? GAME_MAX_TRACE_RANGE : sight.ray.range;
    CoreVec3 direction = core_vec3_normalize(sight.ray.direction);
    sight.game = game;
    sight.range = &range;
    for (int i = 0; i * STRETCH < range; i++) {
        double half = fmin(STRETCH, range - i * STRETCH) / 2;
        GameSearch search = {
            core_vec3_add(sight.ray.origin, core_vec3_scale(direction, i * STRETCH + half)), half,
            .accepts = is_screen, .context = &sight};
        game_any_reaching(game, search);
    }
    return range;
}

double game_range_among_walls(Game *game, const GameRay *ray, const GameObject *viewer) {
    return find_screen(game, (Sight){.viewer = viewer, .wants_walls = true, .ray = *ray});
}

bool game_trace_aimed_cell(Game *game, GameRay ray, const GameObject *viewer, GameHit *hit) {
    if (!game_trace_cells(game->terrain, &ray, GAME_AIMABLE, hit)) return false;
    ray.range = hit->distance;
    return game_range_among_walls(game, &ray, viewer) == ray.range;
}

static bool is_clear(Game *game, Sight sight, CoreVec3 from) {
    CoreVec3 offset = core_vec3_subtract(sight.end, from);
    // A point on a face can be seen.
    sight.ray = (GameRay){from, offset, core_vec3_length(offset) - 1.0 / 1024, 0};
    return game_line_of_sight(game->terrain, from, sight.end) &&
           find_screen(game, sight) == sight.ray.range;
}

bool game_can_see(Game *game, const GameObject *viewer, CoreVec3 point, const GameObject *target) {
    return is_clear(game, (Sight){.viewer = viewer, .target = target, .end = point},
                    game_eye(viewer));
}

static CoreVec3 nearest_within(const GameBlock *block, CoreVec3 point) {
    CoreVec3 own = game_block_to_own(block, core_vec3_subtract(point, block->centre));
    for (int axis = 0; axis < 3; axis++) {
        double most = block->half.at[axis] * 31 / 32;
        own.at[axis] = core_clamp_real(own.at[axis], -most, most);
    }
    return core_vec3_add(block->centre, game_block_to_world(block, own));
}

// A thick ray passes close by walls that a thin one would meet, so it needs a straight way to one
// of a few points of the body: those nearest to its axis, and the middle and the top.
static bool is_exposed(Game *game, const GameRay *ray, const GameHit *hit, const GameObject *viewer,
                       const GameObject *target) {
    const GameBlock block = game_block_of(&target->body);
    const CoreVec3 middle = block.centre;
    double along = core_vec3_dot(core_vec3_subtract(middle, ray->origin), ray->direction);
    CoreVec3 abreast = core_vec3_add(ray->origin, core_vec3_scale(ray->direction, along));
    CoreVec3 points[] = {hit->position, abreast, middle,
                         core_vec3_add(middle, core_vec3(0, 64, 0))};
    for (size_t i = 0; i < CORE_COUNT(points); i++)
        if (is_clear(game,
                     (Sight){.viewer = viewer,
                             .target = target,
                             .wants_walls = true,
                             .end = nearest_within(&block, points[i])},
                     ray->origin))
            return true;
    return false;
}

static bool rides_on(const Game *game, const GameObject *object, const GameObject *carrier) {
    return carrier && (object->carrier.number == carrier->id.number ||
                       game_root_carrier(game, object) == carrier);
}

GameObject *game_trace_objects(Game *game, GameRay ray, const GameObject *viewer) {
    GameHit hit;
    ray.direction = core_vec3_normalize(ray.direction);
    GameRay thin = {ray.origin, ray.direction, ray.range, 0};
    if (!(ray.range >= 0)) return NULL;
    GameObject *first = NULL;
    if (game_trace_cells(game->terrain, &thin, GAME_SOLID, &hit)) {
        thin.range = hit.distance;
        first = game_owner_of(game, hit.cell);
        if (first && (first == viewer || !first->is_aimable)) first = NULL;
    }
    ray.range = game_range_among_walls(game, &thin, viewer);
    if (ray.range < thin.range) {
        first = NULL;
        ray.range += 1.0 / 1024; // The wall itself may be aimed at.
    }
    GameSearch search = {core_vec3_add(ray.origin, core_vec3_scale(ray.direction, ray.range / 2)),
                         ray.range / 2 + 2 * ray.radius + game->catalog.widest_reach,
                         .except = viewer};
    const GameObjects *near = game_within(game, &search);
    for (int i = 0; i < near->count; i++) {
        GameObject *object = near->at[i];
        GameBody *body = &object->body;
        if (object->fixture && body->is_ghost) continue; // Shots pass through an open door.
        if (!object->is_aimable || rides_on(game, object, viewer) ||
            !game_trace_bodies((GameBodies){&body, 1}, NULL, &ray, &hit) ||
            (first && hit.distance == ray.range) ||
            (ray.radius > 0 && !is_exposed(game, &ray, &hit, viewer, object)))
            continue;
        first = object;
        ray.range = hit.distance;
    }
    return first;
}
