// A crowd's step in progress, which several files share. Internal to physics.
#ifndef GAME_PHYSICS_MEMBERS_H
#define GAME_PHYSICS_MEMBERS_H
#include "game/physics/extent.h"
#include "game/physics/index.h"
#include "game/physics/room.h"

// The furthest that pushes move a body in a step, so that a heap spreads and does not burst.
enum { GAME_MOST_PUSH = GAME_UNITS / 4 };

typedef struct {
    GameExtent box, from; // It counts as having gone straight, from the one to the other.
    double radius;        // Of a sphere round that way.
    CoreVec3 walk;        // As it was before the step.
    int32_t size_class, push_left;
    uint32_t first_obstacle, obstacle_count;
    uint32_t last_ride; // The shift that carried it, if one has.
    bool is_jostled, is_crowded, was_carried;
} GameMember;

// Members in groups, each searched only as widely as its largest needs.
typedef struct {
    GameIndex *index;
    GameRoom radii; // Of double: the greatest in each group, or 0.
    int32_t group_count;
} GameGroups;

// Where a body is, and how it is turned.
typedef struct {
    GameExtent box;
    GameBlock block;
    CoreVec3 position;
    GameTurn turn;
} GamePlacing;

// A body that was put elsewhere, or turned, between steps.
typedef struct {
    GamePlacing from, to;
    bool is_static;
} GameShift;

struct GameCrowd {
    GameGroups obstacle_groups, groups;
    GameRoom members;   // Of GameMember.
    GameRoom obstacles; // Of GameObstacle: a run for each member.
    GameRoom touches;   // Of GameTouch.
    GameRoom shifts;    // Of GameShift.
    GameRoom scratch;   // Of bytes.
    size_t obstacle_count, touch_count, shift_count;
};

typedef struct {
    GameCrowd *crowd;
    GameBodies bodies;
    GameMember *members;
    GameTerrain *terrain;
    double gravity;
    const GameExtent *ignored; // If not NULL, the obstacle with this box is left out.
    bool is_out_of_memory;
} GameStep;

// 1, or -1 where gravity lifts.
static inline int game_up(const GameStep *step) { return step->gravity < 0 ? -1 : 1; }
static inline bool game_rests_on(const GameExtent *upper, const GameExtent *lower, int up) {
    return game_foot(upper, up) == game_head(lower, up) && game_extent_depth(upper, lower, 0) > 0 &&
           game_extent_depth(upper, lower, 2) > 0;
}
// As well, or a little into its top, as when the lower has been raised since they were set right.
static inline bool game_nearly_rests_on(const GameExtent *upper, const GameExtent *lower, int up) {
    int64_t depth = game_head(lower, up) - game_foot(upper, up);
    return depth >= 0 &&
           depth <= game_least(GAME_MOST_PUSH, (lower->high[1] - lower->low[1]) / 4) &&
           game_extent_depth(upper, lower, 0) > 0 && game_extent_depth(upper, lower, 2) > 0;
}
// Is the middle of the one straight above or below the other?
static inline bool game_is_centred_over(const GameExtent *upper, const GameExtent *lower) {
    int64_t x = (upper->low[0] + upper->high[0]) / 2, z = (upper->low[2] + upper->high[2]) / 2;
    return x >= lower->low[0] && x <= lower->high[0] && z >= lower->low[2] && z <= lower->high[2];
}
static inline int64_t game_travel(const GameMember *member, int axis) {
    return member->box.low[axis] - member->from.low[axis];
}
static inline CoreVec3 game_way_of(const GameMember *member) {
    return core_vec3(game_from_units(game_travel(member, 0)),
                     game_from_units(game_travel(member, 1)),
                     game_from_units(game_travel(member, 2)));
}
static inline bool game_can_be_pushed(const GameBody *body) {
    return !body->is_static && !body->is_ghost && !body->is_buried;
}
static inline double game_mass_of(const GameBody *body) {
    return core_clamp_real(body->mass, 1e-9, 1e15);
}

// So that one giant does not widen everyone's search.
static inline int32_t game_size_class(double radius) {
    return (radius > 1.5) + (radius > 5) + (radius > 16);
}

// Once it has its box. Field by field, since this runs for every body in every step.
static inline void game_member_begin(GameMember *member) {
    const GameExtent *box = &member->box;
    CoreVec3 size;
    for (int axis = 0; axis < 3; axis++)
        size.at[axis] = game_from_units(box->high[axis] - box->low[axis]);
    // A little over, so that rounding cannot hide boxes that meet at a corner.
    member->radius = core_vec3_length(size) / 2 + 1.0 / 1024;
    member->size_class = game_size_class(member->radius);
    member->from = *box;
    member->push_left = GAME_MOST_PUSH;
    member->first_obstacle = member->obstacle_count = 0;
    member->is_jostled = member->is_crowded = member->was_carried = false;
}

void game_groups_clear(GameGroups *groups);
void game_groups_add(GameStep *step, GameGroups *groups, uint32_t id, int32_t group);
void game_groups_add_all(GameStep *step); // To the crowd's `groups`, by size.
static inline void game_note_if_obstacle(GameStep *step, uint32_t id) {
    const GameBody *body = step->bodies.at[id];
    if (body->is_static && !body->is_ghost)
        game_groups_add(step, &step->crowd->obstacle_groups, id, step->members[id].size_class);
}
// Visits at least those of the group that come within `margin` of the member.
void game_groups_visit(const GameGroups *groups, int32_t group, const GameMember *member,
                       double margin, GameVisitor *visit, void *context);
// Lists the static bodies that come within `margin` of it, for its surroundings.
void game_find_obstacles(GameStep *step, uint32_t id, double margin);
GameSurroundings game_surroundings_of(const GameStep *step, uint32_t id);
// Sweeps it by any distance, with its body. Returns how far it went.
int64_t game_member_sweep(GameStep *step, uint32_t id, int axis, int64_t distance);
void game_member_carry(GameStep *step, uint32_t id, const int64_t by[3]);
#endif
