#include "game/physics/touches.h"

typedef struct {
    GameStep *step;
    uint32_t self;
    int touches_left;
    bool is_mutual; // Others of its own size will search for it as it does for them.
} Search;

// Narrows the time in which they overlap, by a gap between two faces at the step's start and end.
static bool close_gap(int64_t before, int64_t after, int axis, bool is_behind, GameMeeting *meeting,
                      double *parting) {
    if (before > 0 && after > 0) return false;
    if (before >= 0 && after >= 0) meeting->is_deep = false;
    if (before == after || (before < 0 && after <= 0)) return true;
    double time = (double)before / (double)(before - after);
    if (after > before)
        *parting = fmin(*parting, time);
    else if (time >= meeting->time)
        *meeting = (GameMeeting){time, axis, is_behind, meeting->is_deep};
    return true;
}

bool game_find_meeting(const GameMember *a, const GameMember *b, GameMeeting *meeting) {
    *meeting = (GameMeeting){.axis = -1, .is_deep = true};
    double parting = 1;
    for (int i = 0; i < 3; i++) {
        int axis = (2 * i) % 3; // Y comes last, and wins a tie.
        if (!close_gap(b->from.low[axis] - a->from.high[axis], b->box.low[axis] - a->box.high[axis],
                       axis, true, meeting, &parting) ||
            !close_gap(a->from.low[axis] - b->from.high[axis], a->box.low[axis] - b->box.high[axis],
                       axis, false, meeting, &parting))
            return false;
    }
    meeting->is_deep &= meeting->time < parting;
    return meeting->time <= parting && parting > 0;
}

// Most of those that a search finds were clear of each other all the way.
static bool may_touch(const GameMember *a, const GameMember *b) {
    for (int axis = 0; axis < 3; axis += 2)
        if ((b->box.low[axis] > a->box.high[axis] && b->from.low[axis] > a->from.high[axis]) ||
            (a->box.low[axis] > b->box.high[axis] && a->from.low[axis] > b->from.high[axis]))
            return false;
    GameMeeting meeting;
    return game_extent_overlap(&a->box, &b->box) >= 0 || game_find_meeting(a, b, &meeting) ||
           game_rests_on(&a->from, &b->from, 1) || game_rests_on(&b->from, &a->from, 1);
}

// The box round a body that is aslant is larger than the body.
static bool passes_by(const GameStep *step, uint32_t id, uint32_t other) {
    if (!game_body_is_aslant(step->bodies.at[id])) return false;
    const GameMember *member = &step->members[other];
    GameObstacle start = game_obstacle_of(step->bodies.at[other], member->from);
    GameBlock standing = game_block_of(step->bodies.at[id]), moving = game_obstacle_block(&start);
    GameCrossing crossing;
    return !game_blocks_cross(&standing, &moving, game_way_of(member), GAME_SKIN, &crossing) ||
           crossing.enters > 1 || crossing.leaves < 0;
}

// Of each pair, the smaller body finds the larger, or the later finds the earlier.
static bool note_touch(void *context, uint32_t id, CoreVec3 offset, double distance_squared) {
    (void)offset;
    (void)distance_squared;
    Search *search = context;
    GameStep *step = search->step;
    GameCrowd *crowd = step->crowd;
    uint32_t self = search->self;
    if ((search->is_mutual && id >= self) || !may_touch(&step->members[self], &step->members[id]) ||
        passes_by(step, self, id) || passes_by(step, id, self))
        return true;
    if (search->touches_left == 0) {
        step->members[self].is_crowded = true;
        return false;
    }
    search->touches_left--;
    if (step->bodies.at[self]->is_static && step->bodies.at[id]->is_static) return true;
    if (!game_room_reserve(&crowd->touches, crowd->touch_count + 1, sizeof(GameTouch))) {
        step->is_out_of_memory = true;
        return false;
    }
    ((GameTouch *)crowd->touches.items)[crowd->touch_count++] =
        id < self ? (GameTouch){id, self} : (GameTouch){self, id};
    return true;
}

// Returns whether any body gave up its search.
static bool search_by_size(GameStep *step) {
    const GameGroups *groups = &step->crowd->groups;
    game_groups_add_all(step);
    bool is_crowded = false;
    for (uint32_t id = 0; id < step->bodies.count; id++) {
        const GameMember *member = &step->members[id];
        Search search = {step, id, .touches_left = GAME_MAX_TOUCHES};
        for (int32_t group = member->size_class; group < groups->group_count; group++) {
            search.is_mutual = group == member->size_class;
            game_groups_visit(groups, group, member, 0, note_touch, &search);
        }
        is_crowded |= member->is_crowded;
    }
    return is_crowded;
}

// So that a heap of one kind hides no other kind, from its bodies or from those round it.
static void search_by_kind(GameStep *step) {
    GameCrowd *crowd = step->crowd;
    GameGroups *groups = &crowd->groups;
    game_groups_clear(groups);
    for (uint32_t id = 0; id < step->bodies.count; id++)
        game_groups_add(step, groups, id, step->bodies.at[id]->kind);
    if (!game_room_reserve(&crowd->scratch, (size_t)groups->group_count, 1))
        step->is_out_of_memory = true;
    if (step->is_out_of_memory) return;
    bool *is_heaped = memset(crowd->scratch.items, 0, (size_t)groups->group_count);
    for (uint32_t id = 0; id < step->bodies.count; id++)
        is_heaped[step->bodies.at[id]->kind] |= step->members[id].is_crowded;
    for (uint32_t id = 0; id < step->bodies.count; id++) {
        const GameMember *member = &step->members[id];
        for (int32_t kind = 0; kind < groups->group_count; kind++)
            if (kind != step->bodies.at[id]->kind && (member->is_crowded || is_heaped[kind]))
                game_groups_visit(groups, kind, member, 0, note_touch,
                                  &(Search){step, id, .touches_left = GAME_MAX_TOUCHES});
    }
}

static int compare_touches(const void *a, const void *b) {
    const GameTouch *one = a, *other = b;
    if (one->first != other->first) return one->first < other->first ? -1 : 1;
    return (one->second > other->second) - (one->second < other->second);
}

void game_find_touches(GameStep *step) {
    GameCrowd *crowd = step->crowd;
    if (search_by_size(step)) search_by_kind(step);
    if (crowd->touch_count < 2) return;
    GameTouch *touches = crowd->touches.items;
    qsort(touches, crowd->touch_count, sizeof *touches, compare_touches);
    size_t kept = 1;
    for (size_t at = 1; at < crowd->touch_count; at++)
        if (compare_touches(&touches[at], &touches[kept - 1]) != 0) touches[kept++] = touches[at];
    crowd->touch_count = kept;
}
