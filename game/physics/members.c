// Finds the members of a crowd that are near one, and moves one among the rest.
#include "game/physics/members.h"

static CoreVec3 centre_of(const GameMember *member) {
    CoreVec3 centre;
    for (int axis = 0; axis < 3; axis++)
        centre.at[axis] = game_from_units((member->from.low[axis] + member->box.high[axis]) >> 1);
    return centre;
}

void game_groups_clear(GameGroups *groups) {
    game_index_clear(groups->index);
    double *radii = groups->radii.items;
    while (groups->group_count > 0) radii[--groups->group_count] = 0;
}

void game_groups_add(GameStep *step, GameGroups *groups, uint32_t id, int32_t group) {
    const GameMember *member = &step->members[id];
    if (!game_room_reserve(&groups->radii, (size_t)group + 1, sizeof(double)) ||
        !game_index_add(groups->index, id, group, centre_of(member))) {
        step->is_out_of_memory = true;
        return;
    }
    double *radius = (double *)groups->radii.items + group;
    if (member->radius > *radius) *radius = member->radius;
    groups->group_count = core_max(groups->group_count, group + 1);
}

void game_groups_add_all(GameStep *step) {
    game_groups_clear(&step->crowd->groups);
    for (uint32_t id = 0; id < step->bodies.count; id++)
        game_groups_add(step, &step->crowd->groups, id, step->members[id].size_class);
}

void game_groups_visit(const GameGroups *groups, int32_t group, const GameMember *member,
                       double margin, GameVisitor *visit, void *context) {
    double radius = ((const double *)groups->radii.items)[group];
    if (radius == 0) return;
    GameQuery query = {centre_of(member), member->radius + radius + margin, .kind = group};
    game_index_visit(groups->index, &query, visit, context);
}

static bool note_obstacle(void *context, uint32_t id, CoreVec3 offset, double distance_squared) {
    (void)offset;
    (void)distance_squared;
    GameStep *step = context;
    GameCrowd *crowd = step->crowd;
    if (step->ignored && game_extent_equal(step->ignored, &step->members[id].box)) return true;
    if (crowd->obstacle_count == UINT32_MAX ||
        !game_room_reserve(&crowd->obstacles, crowd->obstacle_count + 1, sizeof(GameObstacle))) {
        step->is_out_of_memory = true;
        return false;
    }
    ((GameObstacle *)crowd->obstacles.items)[crowd->obstacle_count++] =
        game_obstacle_of(step->bodies.at[id], step->members[id].box);
    return true;
}

void game_find_obstacles(GameStep *step, uint32_t id, double margin) {
    GameCrowd *crowd = step->crowd;
    GameMember *member = &step->members[id];
    member->first_obstacle = (uint32_t)crowd->obstacle_count;
    for (int32_t group = 0; group < crowd->obstacle_groups.group_count; group++)
        game_groups_visit(&crowd->obstacle_groups, group, member, margin, note_obstacle, step);
    member->obstacle_count = (uint32_t)crowd->obstacle_count - member->first_obstacle;
}

GameSurroundings game_surroundings_of(const GameStep *step, uint32_t id) {
    const GameMember *member = &step->members[id];
    const GameObstacle *obstacles = step->crowd->obstacles.items;
    return (GameSurroundings){step->terrain, obstacles ? obstacles + member->first_obstacle : NULL,
                              member->obstacle_count, NULL};
}

int64_t game_member_sweep(GameStep *step, uint32_t id, int axis, int64_t distance) {
    if (distance == 0) return 0;
    GameMember *member = &step->members[id];
    int64_t margin = llabs(distance) + GAME_MOST_PUSH;
    for (int other = 0; other < 3; other++) margin += llabs(game_travel(member, other));
    if (!step->bodies.at[id]->is_ghost) game_find_obstacles(step, id, game_from_units(margin));
    GameSurroundings around = game_surroundings_of(step, id);
    int64_t went = game_extent_sweep(&member->box, &around, axis, distance);
    step->bodies.at[id]->position = game_extent_position(&member->box);
    return went;
}

// It rises first and sinks last, so that no edge of what carries it is in its way.
void game_member_carry(GameStep *step, uint32_t id, const int64_t by[3]) {
    static const int orders[2][3] = {{0, 2, 1}, {1, 0, 2}};
    for (int i = 0; i < 3; i++) {
        int axis = orders[by[1] * game_up(step) > 0][i];
        step->bodies.at[id]->carried.at[axis] +=
            game_from_units(game_member_sweep(step, id, axis, by[axis]));
    }
}
