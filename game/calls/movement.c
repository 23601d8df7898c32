// Walking, turning and steering.
#include "game/calls/calls.h"
#include "game/search/fixtures.h"

enum { STEERING_STEPS = 8 };
#define TOUCHING_GAP 0.05

static double held_speed(double speed) {
    return core_clamp_real(speed, -GAME_MAX_SPEED, GAME_MAX_SPEED);
}

static GdlResults move_x(GdlMachine *machine, const GdlDatum *arguments) {
    game_argument(machine, arguments)->intent.right = held_speed(gdl_number(&arguments[1]));
    return GDL_SUCCESS;
}

static GdlResults move_z(GdlMachine *machine, const GdlDatum *arguments) {
    game_argument(machine, arguments)->intent.forward = held_speed(gdl_number(&arguments[1]));
    return GDL_SUCCESS;
}

static GdlResults move_y(GdlMachine *machine, const GdlDatum *arguments) {
    game_argument(machine, arguments)->body.velocity.y = held_speed(gdl_number(&arguments[1]));
    return GDL_SUCCESS;
}

static GdlResults push(GdlMachine *machine, const GdlDatum *arguments) {
    CoreVec3 *velocity = &game_argument(machine, arguments)->body.velocity;
    for (int axis = 0; axis < 3; axis++)
        velocity->at[axis] = held_speed(velocity->at[axis] + arguments[1].position.at[axis]);
    return GDL_SUCCESS;
}

static GdlResults teleport(GdlMachine *machine, const GdlDatum *arguments) {
    GameObject *object = game_argument(machine, arguments);
    if (!core_is_in_world(arguments[1].position) || game_is_cells(object)) return GDL_FAILURE;
    game_teleport(game_of(machine), object, arguments[1].position);
    return GDL_SUCCESS;
}

static GdlResults turn(GdlMachine *machine, const GdlDatum *arguments) {
    GameObject *object = game_argument(machine, arguments);
    game_turn(game_of(machine), object,
              game_wrap_degrees(object->yaw + game_wrap_degrees(gdl_number(&arguments[1]))));
    object->pitch = core_clamp_real(object->pitch + gdl_number(&arguments[2]), -90, 90);
    return GDL_SUCCESS;
}

static double level_length(CoreVec3 v) { return sqrt(v.x * v.x + v.z * v.z); }

static void face_along(Game *game, GameObject *object, CoreVec3 direction) {
    if (direction.x != 0 || direction.z != 0)
        game_turn(game, object, core_atan2_degrees(direction.x, -direction.z));
}

// Far targets are drawn in, so that no length overflows.
static CoreVec3 gap_between(CoreVec3 from, CoreVec3 to) {
    CoreVec3 gap = core_vec3_subtract(to, from);
    for (int axis = 0; axis < 3; axis++) gap.at[axis] = core_clamp_real(gap.at[axis], -1e99, 1e99);
    return gap;
}

static GdlResults face(GdlMachine *machine, const GdlDatum *arguments) {
    GameObject *object = game_argument(machine, arguments);
    CoreVec3 target;
    if (!game_locate(machine, &arguments[1], &target)) return GDL_FAILURE;
    CoreVec3 gap = gap_between(game_eye(object), target);
    face_along(game_of(machine), object, gap);
    object->pitch = core_atan2_degrees(gap.y, level_length(gap));
    return GDL_SUCCESS;
}

bool game_plan_journey(GdlMachine *machine, const GdlDatum *walker_and_target, double reach,
                       GameJourney *journey) {
    Game *game = game_of(machine);
    const GameObject *walker = game_argument(machine, walker_and_target);
    const GdlDatum *target = &walker_and_target[1];
    CoreVec3 goal;
    if (!game_is_placed(game, walker) || !game_locate(machine, target, &goal)) return false;
    goal = core_vec3_add(walker->body.position, gap_between(walker->position, goal));
    if (target->type != GDL_TYPE_POSITION) goal.y = game_argument(machine, target)->body.position.y;
    *journey = (GameJourney){game->terrain, game_obstacles(game),           &walker->body, goal,
                             reach,         game_passages_for(game, walker)};
    return true;
}

// Straight at the goal, or away from it. Only what has no weight leaves the level.
static GameProgress go_straight(const GameObject *object, const GameJourney *journey, double speed,
                                CoreVec3 *walk) {
    CoreVec3 gap = core_vec3_subtract(journey->goal, object->body.position);
    if (object->body.gravity_scale != 0) gap.y = 0;
    double distance = core_vec3_length(gap);
    if (speed >= 0 && distance <= journey->reach) return GAME_ARRIVED;
    if (distance == 0) gap = core_vec3_from_angles(object->yaw + 180, 0);
    *walk =
        core_vec3_scale(core_vec3_normalize(gap), fmin(speed, distance * GAME_TICKS_PER_SECOND));
    return GAME_WALKING;
}

static GameProgress steer(GdlMachine *machine, const GdlDatum *arguments,
                          const GameJourney *journey) {
    GamePathfinder *finder = game_of(machine)->motion.pathfinder;
    GameObject *object = game_argument(machine, arguments);
    double speed = held_speed(gdl_number(&arguments[2]));
    uint64_t work = game_pathfinder_work(finder);
    CoreVec3 *walk = &object->intent.steer;
    *walk = core_vec3(0, 0, 0);
    bool falls_up = object->body.gravity_scale * game_gravity(game_of(machine)) < 0;
    bool can_plan = speed > 0 && object->body.gravity_scale != 0 && !falls_up &&
                    !object->body.is_static && core_is_in_world(journey->goal);
    GameProgress progress = can_plan ? game_steer(&object->steering, finder, journey, speed, walk)
                                     : go_straight(object, journey, speed, walk);
    face_along(game_of(machine), object, *walk);
    if (journey->passages.count > 0) game_use_passage_ahead(game_of(machine), object, *walk);
    gdl_machine_spend(machine, STEERING_STEPS + (int64_t)(game_pathfinder_work(finder) - work));
    return progress;
}

static GdlResults move_towards(GdlMachine *machine, const GdlDatum *arguments) {
    const double reach = 1.0 / 1024;
    GameJourney journey;
    if (!game_plan_journey(machine, arguments, reach, &journey)) return GDL_FAILURE;
    steer(machine, arguments, &journey);
    return GDL_SUCCESS;
}

// Large bodies touch before their middles are within reach, and one would push the other for ever.
static bool is_up_against(const GdlMachine *machine, const GdlDatum *walker_and_target) {
    if (walker_and_target[1].type == GDL_TYPE_POSITION) return false;
    const GameBody *walker = &game_argument(machine, walker_and_target)->body;
    const GameBody *target = &game_argument(machine, &walker_and_target[1])->body;
    return !walker->is_ghost && !target->is_ghost && game_body_gap(walker, target) < TOUCHING_GAP;
}

static GdlResults walk_to(GdlMachine *machine, const GdlDatum *arguments) {
    GameJourney journey;
    double reach = fmax(gdl_number_or(&arguments[3], 1), 1.0 / 64);
    if (gdl_number(&arguments[2]) <= 0 || !game_plan_journey(machine, arguments, reach, &journey))
        return GDL_FAILURE;
    if (is_up_against(machine, arguments)) return GDL_SUCCESS;
    GameProgress progress = steer(machine, arguments, &journey);
    return progress == GAME_WALKING ? GDL_RUNNING : gdl_succeeds_if(progress == GAME_ARRIVED);
}

const GdlHostCall game_movement_calls[] = {
    {"MoveX", .action = move_x},      {"MoveY", .action = move_y},
    {"MoveZ", .action = move_z},      {"Push", .action = push},
    {"Teleport", .action = teleport}, {"Turn", .action = turn},
    {"Face", .action = face},         {"MoveTowards", .action = move_towards},
    {"WalkTo", .action = walk_to},    {0},
};
