#include "game/physics/shifts.h"

// Any further than a step could go, and it has left them behind.
#define LONGEST_SHIFT (game_cell_units(GAME_MAX_SPEED) / GAME_STEPS_PER_SECOND)
// Any further, in cells, or by more than an eighth of a turn, and it has jumped over what lay
// between.
#define LONGEST_PUSH 4.0
#define LEAST_PUSHING_COSINE 0.7

typedef struct {
    GameStep *step;
    GameShift shift;
    uint32_t number; // Its place among the shifts.
    double excess;   // The share of it that would crush a body.
} Shifter;

static GameShift *shift_at(const GameCrowd *crowd, size_t at) {
    return (GameShift *)crowd->shifts.items + at;
}

static GamePlacing placing_of(const GameBody *body) {
    GameExtent box = game_extent_of(body);
    return (GamePlacing){box, body->is_turned ? game_block_of(body) : game_extent_block(&box),
                         body->position, body->turn};
}

static bool is_same_placing(const GamePlacing *a, const GamePlacing *b) {
    return game_extent_equal(&a->box, &b->box) && a->turn.yaw == b->turn.yaw;
}

static bool append(GameCrowd *crowd, const GameShift *shift) {
    CoreVec3 by = core_vec3_subtract(shift->to.block.centre, shift->from.block.centre);
    for (int axis = 0; axis < 3; axis++)
        if (fabs(by.at[axis]) > game_from_units(LONGEST_SHIFT)) return true;
    if (!game_room_reserve(&crowd->shifts, crowd->shift_count + 1, sizeof *shift)) return false;
    *shift_at(crowd, crowd->shift_count++) = *shift;
    return true;
}

bool game_add_shift(GameCrowd *crowd, const GameBody *before, const GameBody *after) {
    GameShift shift = {placing_of(before), placing_of(after), after->is_static};
    // One body that is moved twice running has made one move.
    if (crowd->shift_count > 0 &&
        is_same_placing(&shift_at(crowd, crowd->shift_count - 1)->to, &shift.from))
        shift.from = shift_at(crowd, --crowd->shift_count)->from;
    return is_same_placing(&shift.from, &shift.to) || append(crowd, &shift);
}

// How far a point goes that keeps its place on a block.
static CoreVec3 way_with(const GameBlock *from, const GameBlock *to, CoreVec3 point) {
    CoreVec3 way = core_vec3_subtract(to->centre, from->centre);
    if (from->cosine == to->cosine && from->sine == to->sine) return way;
    CoreVec3 offset = core_vec3_subtract(point, from->centre);
    CoreVec3 turned = game_block_to_world(to, game_block_to_own(from, offset));
    return core_vec3_add(way, core_vec3_subtract(turned, offset));
}

static void go_by(GameStep *step, uint32_t id, CoreVec3 way) {
    const int64_t by[3] = {game_to_units(way.x), game_to_units(way.y), game_to_units(way.z)};
    game_member_carry(step, id, by);
}

static bool stands_on_cells(const GameStep *step, GameExtent box) {
    return game_extent_sweep(&box, &(GameSurroundings){.terrain = step->terrain}, 1,
                             -game_up(step)) == 0;
}

static bool rides_on(const GameStep *step, const GameExtent *box, const GamePlacing *floor) {
    if (!game_rests_on(box, &floor->box, game_up(step))) return false;
    GameBlock rider = game_extent_block(box);
    rider.centre.y = floor->block.centre.y;
    CoreVec3 own =
        game_block_to_own(&floor->block, core_vec3_subtract(rider.centre, floor->block.centre));
    if (fabs(own.x) <= floor->block.half.x && fabs(own.z) <= floor->block.half.z) return true;
    return game_blocks_overlap(&floor->block, &rider, 0) && !stands_on_cells(step, *box);
}

static bool carry(void *context, uint32_t id, CoreVec3 offset, double distance_squared) {
    (void)offset, (void)distance_squared;
    const Shifter *shifter = context;
    const GameShift *shift = &shifter->shift;
    GameStep *step = shifter->step;
    GameMember *member = &step->members[id];
    GameBody *body = step->bodies.at[id];
    // It goes with one floor, however many times that has moved.
    if ((member->was_carried &&
         !is_same_placing(&shift_at(step->crowd, member->last_ride)->to, &shift->from)) ||
        !game_can_be_pushed(body) || !body->is_grounded ||
        !rides_on(step, &member->box, &shift->from))
        return true;
    member->was_carried = true;
    member->last_ride = shifter->number;
    GamePlacing before = placing_of(body);
    go_by(step, id, way_with(&shift->from.block, &shift->to.block, before.block.centre));
    body->carried_yaw += remainder(shift->to.turn.yaw - shift->from.turn.yaw, 360);
    if (!append(step->crowd, &(GameShift){before, placing_of(body), false}))
        step->is_out_of_memory = true;
    return true;
}

// Gives the normal of the face that met the member, as that is now. The member may have been
// carried meanwhile, as in a cabin, so its way is taken as the shifted body sees it.
static bool find_push(const GameShift *shift, const GameMember *member, CoreVec3 *normal) {
    const GameBlock *from = &shift->from.block, *to = &shift->to.block;
    GameBlock start = game_extent_block(&member->from);
    CoreVec3 back = way_with(to, from, game_extent_block(&member->box).centre);
    CoreVec3 way = core_vec3_add(game_way_of(member), back);
    GameCrossing met;
    if (core_vec3_length(back) > LONGEST_PUSH ||
        !game_blocks_cross(from, &start, way, -GAME_SKIN, &met) || met.enters < 0 ||
        met.enters >= 1)
        return false;
    *normal =
        met.is_by_face ? game_block_to_world(to, game_block_to_own(from, met.normal)) : met.normal;
    return true;
}

// How far the box must go along the normal to be clear.
static double depth_in(const GameBlock *block, const GameExtent *box, CoreVec3 normal) {
    GameBlock other = game_extent_block(box);
    return game_block_reach(block, normal) + game_block_reach(&other, normal) -
           core_vec3_dot(core_vec3_subtract(other.centre, block->centre), normal);
}

// Out of the way of a body that would crush it, but never through that.
static bool step_aside(GameStep *step, uint32_t id, const GamePlacing *placing, CoreVec3 normal) {
    GameMember *member = &step->members[id];
    GameBody shape = {placing->position, core_vec3_scale(placing->block.half, 2),
                      .is_turned = placing->turn.yaw != 0, .turn = placing->turn};
    GameObstacle obstacle = game_obstacle_of(&shape, placing->box);
    if (!game_obstacle_overlaps(&obstacle, &member->box)) return false; // It has gone right past.
    game_find_obstacles(step, id,
                        2 * core_vec3_length(placing->block.half) +
                            core_vec3_length(game_way_of(member)) + 2 * member->radius);
    GameSurroundings around = game_surroundings_of(step, id);
    if (!game_extent_leave_obstacle(&member->box, &around, &obstacle, core_vec3_scale(normal, -1)))
        return false;
    step->bodies.at[id]->position = game_extent_position(&member->box);
    return true;
}

static bool push(void *context, uint32_t id, CoreVec3 offset, double distance_squared) {
    (void)offset, (void)distance_squared;
    Shifter *shifter = context;
    const GameShift *shift = &shifter->shift;
    GameStep *step = shifter->step;
    const GameMember *member = &step->members[id];
    CoreVec3 normal;
    if (!game_can_be_pushed(step->bodies.at[id]) || !find_push(shift, member, &normal)) return true;
    double depth = depth_in(&shift->to.block, &member->box, normal);
    if (depth <= 0) return true;
    go_by(step, id, core_vec3_scale(normal, depth));
    depth = depth_in(&shift->to.block, &member->box, normal);
    if (depth < GAME_SKIN || step_aside(step, id, &shift->to, normal)) return true;
    double advance =
        core_vec3_dot(core_vec3_subtract(shift->to.block.centre, shift->from.block.centre), normal);
    bool can_stop_short = shift->from.turn.yaw == shift->to.turn.yaw && advance > depth;
    shifter->excess = fmax(shifter->excess, can_stop_short ? depth / advance : 1);
    return true;
}

static bool hold(void *context, uint32_t id, CoreVec3 offset, double distance_squared) {
    (void)offset, (void)distance_squared;
    const Shifter *shifter = context;
    const GamePlacing *from = &shifter->shift.from, *to = &shifter->shift.to;
    GameBody *body = shifter->step->bodies.at[id];
    GameMember *member = &shifter->step->members[id];
    if (!body->is_static || body->is_ghost || !game_extent_equal(&member->box, &to->box))
        return true;
    CoreVec3 way = core_vec3_subtract(to->position, from->position);
    body->position = core_vec3_add(from->position, core_vec3_scale(way, 1 - shifter->excess));
    body->turn = from->turn;
    body->is_turned = from->turn.yaw != 0;
    body->was_held = true;
    member->box = game_extent_of(body);
    game_member_begin(member);
    return true;
}

static void visit_near(Shifter *shifter, const GameExtent *box, double margin, GameVisitor *visit) {
    const GameGroups *groups = &shifter->step->crowd->groups;
    GameMember place = {.box = *box};
    game_member_begin(&place);
    for (int32_t group = 0; group < groups->group_count; group++)
        game_groups_visit(groups, group, &place, margin, visit, shifter);
}

static void carry_riders(GameStep *step, uint32_t at) {
    Shifter shifter = {step, *shift_at(step->crowd, at), .number = at};
    step->ignored = &shifter.shift.to.box;
    visit_near(&shifter, &shifter.shift.from.box, 0, carry);
    step->ignored = NULL;
}

// Returns whether the body was held back.
static bool push_others(GameStep *step, uint32_t at) {
    Shifter shifter = {step, *shift_at(step->crowd, at), .number = at};
    const GameBlock *from = &shifter.shift.from.block, *to = &shifter.shift.to.block;
    if (!shifter.shift.is_static ||
        from->cosine * to->cosine + from->sine * to->sine < LEAST_PUSHING_COSINE)
        return false;
    step->ignored = &shifter.shift.to.box;
    visit_near(&shifter, &shifter.shift.from.box, LONGEST_PUSH, push);
    step->ignored = NULL;
    if (shifter.excess > 0) visit_near(&shifter, &shifter.shift.to.box, 0, hold);
    return shifter.excess > 0;
}

void game_apply_shifts(GameStep *step) {
    GameCrowd *crowd = step->crowd;
    if (crowd->shift_count == 0) return;
    game_groups_add_all(step);
    for (uint32_t at = 0; at < crowd->shift_count; at++) carry_riders(step, at);
    bool has_held = false;
    for (uint32_t at = 0; at < crowd->shift_count; at++) has_held |= push_others(step, at);
    crowd->shift_count = 0;
    if (has_held) game_groups_clear(&crowd->obstacle_groups);
    for (uint32_t id = 0; id < step->bodies.count; id++) {
        step->members[id].from = step->members[id].box;
        if (has_held) game_note_if_obstacle(step, id);
    }
}
