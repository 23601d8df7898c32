// A body that is put elsewhere between steps, as a lift is, takes along what stood on it.
#include "game/physics/members.h"

// Any further than a step could go, and it has left them behind.
#define LONGEST_SHIFT (game_cell_units(GAME_MAX_SPEED) / GAME_STEPS_PER_SECOND)

typedef struct {
    GameStep *step;
    GameShift shift;
} Carrier;

static bool append(GameCrowd *crowd, const GameExtent *from, const GameExtent *to) {
    GameShift shift = {.from = *from};
    for (int axis = 0; axis < 3; axis++) {
        shift.by[axis] = to->low[axis] - from->low[axis];
        if (llabs(shift.by[axis]) > LONGEST_SHIFT) return true;
    }
    if (!game_room_reserve(&crowd->shifts, crowd->shift_count + 1, sizeof shift)) return false;
    ((GameShift *)crowd->shifts.items)[crowd->shift_count++] = shift;
    return true;
}

// One body that is moved twice running has made one move.
static void merge_with_last(GameCrowd *crowd, GameExtent *from) {
    if (crowd->shift_count == 0) return;
    const GameShift *last = (GameShift *)crowd->shifts.items + crowd->shift_count - 1;
    for (int axis = 0; axis < 3; axis++)
        if (last->from.low[axis] + last->by[axis] != from->low[axis] ||
            last->from.high[axis] + last->by[axis] != from->high[axis])
            return;
    *from = last->from;
    crowd->shift_count--;
}

bool game_crowd_note_shift(GameCrowd *crowd, const GameBody *before, const GameBody *after) {
    GameExtent from = game_extent_of(before), to = game_extent_of(after);
    merge_with_last(crowd, &from);
    return memcmp(&from, &to, sizeof from) == 0 || append(crowd, &from, &to);
}

bool game_crowd_has_shifts(const GameCrowd *crowd) { return crowd->shift_count > 0; }

static bool stands_on_cells(const GameStep *step, GameExtent box) {
    return game_extent_sweep(&box, &(GameSurroundings){.terrain = step->terrain}, 1,
                             -game_up(step)) == 0;
}

static bool carry(void *context, uint32_t id, CoreVec3 offset, double distance_squared) {
    (void)offset;
    (void)distance_squared;
    const Carrier *carrier = context;
    GameStep *step = carrier->step;
    GameMember *member = &step->members[id];
    const GameBody *body = step->bodies.at[id];
    const GameExtent *floor = &carrier->shift.from;
    if (member->was_carried || !game_can_be_pushed(body) || !body->is_grounded ||
        !game_rests_on(&member->box, floor, game_up(step)) ||
        (!game_is_centred_over(&member->box, floor) && stands_on_cells(step, member->box)))
        return true;
    member->was_carried = true;
    game_member_carry(step, id, carrier->shift.by);
    if (!append(step->crowd, &member->from, &member->box)) step->is_out_of_memory = true;
    member->from = member->box;
    return true;
}

void game_carry_by_shifts(GameStep *step) {
    GameCrowd *crowd = step->crowd;
    if (crowd->shift_count == 0) return;
    game_groups_add_all(step);
    for (size_t at = 0; at < crowd->shift_count; at++) {
        Carrier carrier = {step, ((GameShift *)crowd->shifts.items)[at]};
        GameMember place = {.box = carrier.shift.from};
        game_member_begin(&place);
        for (int32_t group = 0; group < crowd->groups.group_count; group++)
            game_groups_visit(&crowd->groups, group, &place, 0, carry, &carrier);
    }
    crowd->shift_count = 0;
}
