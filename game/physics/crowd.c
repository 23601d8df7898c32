#include "game/physics/crowd.h"

#include "game/physics/extent.h"
#include "game/physics/index.h"
#include "game/physics/prefetch.h"
#include "game/physics/room.h"

enum {
    // Bodies are indexed by size, so that one giant does not widen everyone's search.
    SIZE_CLASSES = 4,
    // The furthest that pushes move a body in a step, so that a heap spreads and does not burst.
    MOST_PUSH = GAME_UNITS / 4,
};

typedef struct {
    GameExtent box;
    double radius;        // Of a sphere round the box.
    CoreVec3 start, walk; // As they were before the step.
    int32_t size_class;
    int32_t push_left;
    size_t first_obstacle, obstacle_count;
} Member;

struct GameCrowd {
    GameIndex *index;
    double class_radius[SIZE_CLASSES]; // The greatest in the index, or 0.
    GameRoom members;                  // Of Member.
    GameRoom obstacles;                // Of GameExtent: a run for each member.
    GameRoom touches;                  // Of GameTouch.
    size_t obstacle_count, touch_count;
};

// One step in progress.
typedef struct {
    GameCrowd *crowd;
    GameBodies bodies;
    Member *members;
    GameTerrain *terrain;
    uint32_t self; // The member that is searching.
    int touches_left;
    bool is_out_of_memory;
} Step;

GameCrowd *game_crowd_create(void) {
    GameCrowd *crowd = calloc(1, sizeof *crowd);
    if (!crowd) return NULL;
    crowd->index = game_index_create();
    if (crowd->index) return crowd;
    free(crowd);
    return NULL;
}

void game_crowd_destroy(GameCrowd *crowd) {
    if (!crowd) return;
    game_index_destroy(crowd->index);
    free(crowd->members.items);
    free(crowd->obstacles.items);
    free(crowd->touches.items);
    free(crowd);
}

const GameTouch *game_crowd_touches(const GameCrowd *crowd, size_t *count) {
    *count = crowd->touch_count;
    return crowd->touches.items;
}

static CoreVec3 centre_of(const GameExtent *box) {
    CoreVec3 centre = game_extent_position(box);
    centre.y += game_from_units(box->high[1] - box->low[1]) / 2;
    return centre;
}

static Member member_of(const GameBody *body) {
    Member member = {.box = game_extent_of(body), .push_left = MOST_PUSH};
    member.start = game_extent_position(&member.box);
    member.walk = core_vec3(body->walk.x, 0, body->walk.z);
    CoreVec3 size;
    for (int axis = 0; axis < 3; axis++)
        size.at[axis] = game_from_units(member.box.high[axis] - member.box.low[axis]);
    // A little over, so that rounding cannot hide boxes that meet at a corner.
    member.radius = core_vec3_length(size) / 2 + 1.0 / 1024;
    member.size_class = (member.radius > 1.5) + (member.radius > 5) + (member.radius > 16);
    return member;
}

static void index_members(Step *step, bool only_obstacles) {
    GameCrowd *crowd = step->crowd;
    game_index_clear(crowd->index);
    memset(crowd->class_radius, 0, sizeof crowd->class_radius);
    for (uint32_t id = 0; id < step->bodies.count; id++) {
        const GameBody *body = step->bodies.at[id];
        if (only_obstacles && (!body->is_static || body->is_ghost)) continue;
        const Member *member = &step->members[id];
        double *radius = &crowd->class_radius[member->size_class];
        if (member->radius > *radius) *radius = member->radius;
        if (!game_index_add(crowd->index, id, member->size_class, centre_of(&member->box)))
            step->is_out_of_memory = true;
    }
}

static void visit_near(Step *step, int32_t first_class, double margin, GameVisitor *visit) {
    const Member *self = &step->members[step->self];
    for (int32_t size_class = first_class; size_class < SIZE_CLASSES; size_class++) {
        double radius = step->crowd->class_radius[size_class];
        if (radius == 0) continue;
        GameQuery query = {.centre = centre_of(&self->box),
                           .radius = self->radius + radius + margin,
                           .kind = size_class};
        game_index_visit(step->crowd->index, &query, visit, step);
    }
}

static bool note_obstacle(void *context, uint32_t id, CoreVec3 offset, double distance_squared) {
    (void)offset;
    (void)distance_squared;
    Step *step = context;
    GameCrowd *crowd = step->crowd;
    if (!game_room_reserve(&crowd->obstacles, crowd->obstacle_count + 1, sizeof(GameExtent))) {
        step->is_out_of_memory = true;
        return false;
    }
    ((GameExtent *)crowd->obstacles.items)[crowd->obstacle_count++] = step->members[id].box;
    step->members[step->self].obstacle_count++;
    return true;
}

static GameSurroundings surroundings_of(const Step *step, const Member *member) {
    const GameExtent *obstacles = step->crowd->obstacles.items;
    return (GameSurroundings){step->terrain, obstacles ? obstacles + member->first_obstacle : NULL,
                              member->obstacle_count};
}

static void prefetch_body(const Step *step, uint32_t id, size_t bytes) {
    if (id < step->bodies.count) game_prefetch(step->bodies.at[id], bytes);
}

static void prefetch_ahead(const Step *step) {
    uint32_t id = step->self + GAME_PREFETCH_AHEAD;
    prefetch_body(step, id, sizeof(GameBody));
    if (id < step->bodies.count) game_terrain_prefetch(step->terrain, step->members[id].start);
}

static void move_members(Step *step, double gravity) {
    index_members(step, true);
    bool has_obstacles = false;
    for (int size_class = 0; size_class < SIZE_CLASSES; size_class++)
        has_obstacles |= step->crowd->class_radius[size_class] > 0;
    for (step->self = 0; step->self < step->bodies.count; step->self++) {
        GameBody *body = step->bodies.at[step->self];
        Member *member = &step->members[step->self];
        prefetch_ahead(step);
        member->first_obstacle = step->crowd->obstacle_count;
        if (has_obstacles && !body->is_static && !body->is_ghost)
            visit_near(step, 0, game_body_reach(body, gravity) + game_from_units(MOST_PUSH),
                       note_obstacle);
        GameSurroundings around = surroundings_of(step, member);
        game_body_move(body, &member->box, &around, gravity);
    }
}

// Of each pair, the smaller body finds the larger, or the later finds the earlier.
static bool note_touch(void *context, uint32_t id, CoreVec3 offset, double distance_squared) {
    (void)offset;
    (void)distance_squared;
    Step *step = context;
    GameCrowd *crowd = step->crowd;
    uint32_t self = step->self;
    const Member *own = &step->members[self], *other = &step->members[id];
    if (id >= self && other->size_class == own->size_class) return true;
    if (game_extent_overlap(&own->box, &other->box) < 0) return true;
    if (step->touches_left == 0) return false;
    step->touches_left--;
    if (step->bodies.at[self]->is_static && step->bodies.at[id]->is_static) return true;
    if (!game_room_reserve(&crowd->touches, crowd->touch_count + 1, sizeof(GameTouch))) {
        step->is_out_of_memory = true;
        return false;
    }
    ((GameTouch *)crowd->touches.items)[crowd->touch_count++] =
        id < self ? (GameTouch){id, self} : (GameTouch){self, id};
    return true;
}

static int compare_touches(const void *a, const void *b) {
    const GameTouch *one = a, *other = b;
    if (one->first != other->first) return one->first < other->first ? -1 : 1;
    return (one->second > other->second) - (one->second < other->second);
}

static void find_touches(Step *step) {
    index_members(step, false);
    for (step->self = 0; step->self < step->bodies.count; step->self++) {
        step->touches_left = GAME_MAX_TOUCHES;
        visit_near(step, step->members[step->self].size_class, 0, note_touch);
    }
    GameCrowd *crowd = step->crowd;
    if (crowd->touch_count > 1)
        qsort(crowd->touches.items, crowd->touch_count, sizeof(GameTouch), compare_touches);
}

// Sweeps a member along a level unit vector. Returns the length, in units, that it went along it.
static double shove(Step *step, uint32_t id, CoreVec3 direction, double length) {
    Member *member = &step->members[id];
    length = core_clamp_real(length, 0, member->push_left);
    if (length < 1) return 0;
    member->push_left -= (int32_t)length;
    GameSurroundings around = surroundings_of(step, member);
    double went = 0;
    for (int axis = 0; axis < 3; axis += 2) {
        int64_t distance = (int64_t)(direction.at[axis] * length);
        went +=
            direction.at[axis] * (double)game_extent_sweep(&member->box, &around, axis, distance);
    }
    step->bodies.at[id]->position = game_extent_position(&member->box);
    return went;
}

static bool can_be_pushed(const GameBody *body) {
    return !body->is_static && !body->is_ghost && !body->is_buried;
}

static double mass_of(const GameBody *body) { return core_clamp_real(body->mass, 1e-9, 1e15); }

// Pushing along the line between the centres lets bodies that meet head on slip past each other.
static void push_apart(Step *step, GameTouch pair) {
    const GameBody *first = step->bodies.at[pair.first], *second = step->bodies.at[pair.second];
    const GameExtent *a = &step->members[pair.first].box, *b = &step->members[pair.second].box;
    if (!can_be_pushed(first) || !can_be_pushed(second) || game_extent_overlap(a, b) <= 0) return;
    CoreVec3 away = core_vec3_subtract(second->position, first->position);
    away.y = 0;
    // A slight slant parts bodies in one place, and buckles a crushed row, as along a wall.
    if ((away.x == 0 && away.z == 0) || game_extent_overlap(a, b) > MOST_PUSH) {
        double azimuth = (double)(core_mix64((uint64_t)pair.first << 32 | pair.second) % 360);
        away = core_vec3_add(away, core_vec3_scale(core_vec3_from_angles(azimuth, 0), 1.0 / 64));
    }
    away = core_vec3_normalize(away);
    double length = 2 * MOST_PUSH;
    for (int axis = 0; axis < 3; axis += 2) {
        double depth = (double)game_extent_depth(a, b, axis), rate = fabs(away.at[axis]);
        if (depth < length * rate) length = depth / rate;
    }
    double share = mass_of(second) / (mass_of(first) + mass_of(second));
    // Both or neither: if one whose push is spent acted as a wall, a row could rattle for ever.
    double first_left = step->members[pair.first].push_left;
    double second_left = step->members[pair.second].push_left;
    if (length * share > first_left) length = first_left / share;
    if (length * (1 - share) > second_left) length = second_left / (1 - share);
    // What a wall keeps one from moving, the other must.
    CoreVec3 back = core_vec3_scale(away, -1);
    length -= shove(step, pair.first, back, length * share);
    length -= shove(step, pair.second, away, length);
    if (length > GAME_UNITS / 4096.0) shove(step, pair.first, back, length);
}

// Was it pushed back over most of the way that it walked?
static bool is_held_back(const Member *member, const GameBody *body) {
    if (member->push_left == MOST_PUSH) return false;
    double along = core_vec3_dot(core_vec3_subtract(body->position, member->start), member->walk);
    return along * GAME_STEPS_PER_SECOND < core_vec3_dot(member->walk, member->walk) / 8;
}

bool game_crowd_step(GameCrowd *crowd, GameBodies bodies, GameTerrain *terrain, double gravity) {
    crowd->obstacle_count = crowd->touch_count = 0;
    if (!game_room_reserve(&crowd->members, bodies.count, sizeof(Member))) return false;
    Step step = {
        .crowd = crowd, .bodies = bodies, .members = crowd->members.items, .terrain = terrain};
    for (uint32_t id = 0; id < bodies.count; id++) {
        prefetch_body(&step, id + 2 * GAME_PREFETCH_AHEAD, offsetof(GameBody, gravity_scale));
        step.members[id] = member_of(bodies.at[id]);
    }
    move_members(&step, gravity);
    find_touches(&step);
    const GameTouch *touches = crowd->touches.items;
    for (size_t at = 0; at < crowd->touch_count; at++) push_apart(&step, touches[at]);
    for (uint32_t id = 0; id < bodies.count; id++)
        if (is_held_back(&step.members[id], bodies.at[id])) bodies.at[id]->is_blocked = true;
    return !step.is_out_of_memory;
}
