// What an object can tell of itself and of what is round it.
#include "game/calls/calls.h"
#include "game/physics/site.h"
#include "game/state/voxel_names.h"

enum { STEPS_PER_CELL = 2, REACH_PLACES = 2048 };

#define SWIMMING_DEPTH (1.0 / 3)

static GdlDatum position(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_position(game_argument(machine, arguments)->position);
}

static GdlDatum velocity(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_position(game_argument(machine, arguments)->velocity);
}

static GdlDatum facing(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_position(game_gaze(game_argument(machine, arguments), 1).direction);
}

static GdlDatum eye(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_position(game_eye(game_argument(machine, arguments)));
}

static GdlDatum is_grounded(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_bool(game_argument(machine, arguments)->body.is_grounded);
}

static GdlDatum is_swimming(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_bool(game_argument(machine, arguments)->body.submerged > SWIMMING_DEPTH);
}

static GdlDatum is_blocked(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_bool(game_argument(machine, arguments)->body.is_blocked);
}

static GdlDatum distance_to(GdlMachine *machine, const GdlDatum *arguments) {
    CoreVec3 from, to;
    if (!game_locate(machine, arguments, &from) || !game_locate(machine, &arguments[1], &to))
        return gdl_none();
    return gdl_float(core_vec3_length(core_vec3_subtract(to, from)));
}

static GdlDatum gap_to(GdlMachine *machine, const GdlDatum *arguments) {
    GameBody target = {0};
    CoreVec3 from;
    if (!game_locate(machine, arguments, &from) ||
        !game_locate(machine, &arguments[1], &target.position))
        return gdl_none();
    if (arguments[1].type != GDL_TYPE_POSITION)
        target = game_argument(machine, &arguments[1])->body;
    return gdl_float(game_body_gap(&game_argument(machine, arguments)->body, &target));
}

// From the arguments (kind, radius[, flag]). An object in another level finds nothing.
static GameSearch search_for(const GdlMachine *machine, const GdlDatum *arguments) {
    static const GameMeaning no_kind;
    GameSearch search = {
        .radius = gdl_number(&arguments[2]),
        .flag = arguments[3].type == GDL_TYPE_STRING ? arguments[3].string : NULL,
        .except = arguments->type == GDL_TYPE_POSITION ? NULL : game_argument(machine, arguments)};
    bool can_find = game_locate(machine, arguments, &search.centre) && search.radius >= 0;
    search.kind = can_find ? game_meaning(arguments[1].string) : &no_kind;
    return search;
}

static GdlDatum nearest(GdlMachine *machine, const GdlDatum *arguments) {
    GameSearch search = search_for(machine, arguments);
    return game_datum_of(game_nearest(game_of(machine), &search));
}

static GdlDatum count(GdlMachine *machine, const GdlDatum *arguments) {
    GameSearch search = search_for(machine, arguments);
    return gdl_int(game_count(game_of(machine), &search, NULL));
}

static GdlDatum centroid(GdlMachine *machine, const GdlDatum *arguments) {
    GameSearch search = search_for(machine, arguments);
    CoreVec3 mean;
    return game_count(game_of(machine), &search, &mean) ? gdl_position(mean) : gdl_none();
}

static GdlDatum nearby(GdlMachine *machine, const GdlDatum *arguments) {
    GameSearch search = search_for(machine, arguments);
    const GameObjects *found = game_within(game_of(machine), &search);
    GdlMembers *list = gdl_machine_list(machine, found->count);
    for (int i = 0; list && i < found->count; i++) list->at[i] = game_datum_of(found->at[i]);
    return gdl_members(list);
}

bool game_pay_for_ray(GdlMachine *machine, double length) {
    return length >= 0 &&
           gdl_machine_spend(machine, (int64_t)fmin(length, GAME_MAX_TRACE_RANGE) * STEPS_PER_CELL);
}

// From the arguments (range). False if it can hit nothing.
static bool aim(GdlMachine *machine, const GdlDatum *arguments, GameRay *ray) {
    const GameObject *object = game_argument(machine, arguments);
    *ray = game_gaze(object, gdl_number(&arguments[1]));
    return game_is_placed(game_of(machine), object) && game_pay_for_ray(machine, ray->range);
}

static GdlDatum aim_object(GdlMachine *machine, const GdlDatum *arguments) {
    GameRay ray;
    if (!aim(machine, arguments, &ray)) return gdl_none();
    ray.radius = core_clamp_real(gdl_number_or(&arguments[2], 0), 0, GAME_MAX_TRACE_RADIUS);
    return game_datum_of(
        game_trace_objects(game_of(machine), ray, game_argument(machine, arguments)));
}

static bool find_aimed_cell(GdlMachine *machine, const GdlDatum *arguments, GameHit *hit) {
    GameRay ray;
    return aim(machine, arguments, &ray) &&
           game_trace_aimed_cell(game_of(machine), ray, game_argument(machine, arguments), hit);
}

static GdlDatum aim_cell(GdlMachine *machine, const GdlDatum *arguments, bool wants_air) {
    GameHit hit;
    if (!find_aimed_cell(machine, arguments, &hit) ||
        (wants_air && core_cell_equal(hit.normal, core_cell(0, 0, 0))))
        return gdl_none();
    CoreCell cell = wants_air ? hit.before : hit.cell;
    return gdl_position(core_cell_corner(cell));
}

static GdlDatum aim_voxel(GdlMachine *machine, const GdlDatum *arguments) {
    return aim_cell(machine, arguments, false);
}

static GdlDatum aim_air(GdlMachine *machine, const GdlDatum *arguments) {
    return aim_cell(machine, arguments, true);
}

static GdlDatum aim_point(GdlMachine *machine, const GdlDatum *arguments) {
    GameHit hit;
    return find_aimed_cell(machine, arguments, &hit) ? gdl_position(hit.position) : gdl_none();
}

// From the arguments (range, name).
static bool find_site(GdlMachine *machine, const GdlDatum *arguments, const GameVoxelName *name,
                      GameSite *site) {
    GameHit hit;
    const GameRay gaze = game_gaze(game_argument(machine, arguments), 1);
    return find_aimed_cell(machine, arguments, &hit) &&
           game_find_site(game_of(machine)->terrain, &gaze, &hit, name->base, name->has_pose, site);
}

static GdlDatum aim_site(GdlMachine *machine, const GdlDatum *arguments) {
    Game *game = game_of(machine);
    GameVoxelName name;
    GameSite site;
    if (!game_read_voxel_name(game, arguments[2].string, &name) ||
        !find_site(machine, arguments, &name, &site) ||
        !core_box_contains(core_box_world(), site.cell))
        return gdl_none();
    // A torch or a ladder is in no one's way, and in a shaft has nowhere else to go.
    const GdlVoxel *voxel = game_voxel_of(game, name.base);
    const bool needs_room = !voxel || !voxel->is_passable;
    return needs_room && game_is_cell_taken(game, site.cell)
               ? gdl_none()
               : gdl_position(core_cell_corner(site.cell));
}

static GdlDatum aim_posed(GdlMachine *machine, const GdlDatum *arguments) {
    const Game *game = game_of(machine);
    GameVoxelName name;
    GameSite site;
    if (!game_read_voxel_name(game, arguments[2].string, &name)) return gdl_none();
    const CoreMaterial *material = core_palette_get(game->options.palette, name.base);
    if (name.has_pose || material->shape.kind == CORE_SHAPE_NONE ||
        !find_site(machine, arguments, &name, &site))
        return arguments[2];
    char text[CORE_MAX_NAME_BYTES + CORE_POSE_BYTES];
    (void)snprintf(text, sizeof text, "%s%s", material->name, core_pose_text(site.pose).text);
    return gdl_string(gdl_machine_string(machine, text, strlen(text)));
}

static GdlDatum can_see(GdlMachine *machine, const GdlDatum *arguments) {
    CoreVec3 from, to;
    if (!game_locate(machine, arguments, &from) || !game_locate(machine, &arguments[1], &to))
        return gdl_bool(false);
    const GameObject *viewer = game_argument(machine, arguments), *target = NULL;
    if (arguments[1].type != GDL_TYPE_POSITION) target = game_argument(machine, &arguments[1]);
    from = game_eye(viewer);
    return gdl_bool(game_pay_for_ray(machine, core_vec3_length(core_vec3_subtract(to, from))) &&
                    game_can_see(game_of(machine), viewer, to, target));
}

static GdlDatum can_reach(GdlMachine *machine, const GdlDatum *arguments) {
    GamePathfinder *finder = game_of(machine)->motion.pathfinder;
    GameJourney journey;
    if (!game_plan_journey(machine, arguments, 1, &journey)) return gdl_bool(false);
    uint64_t work = game_pathfinder_work(finder);
    bool is_complete = game_path_find(finder, &journey, REACH_PLACES).is_complete;
    gdl_machine_spend(machine, (int64_t)(game_pathfinder_work(finder) - work) * STEPS_PER_CELL);
    return gdl_bool(is_complete);
}

const GdlHostCall game_sense_calls[] = {
    {"Position", .query = position},
    {"Velocity", .query = velocity},
    {"Facing", .query = facing},
    {"Character.IsGrounded", .query = is_grounded},
    {"Character.IsSwimming", .query = is_swimming},
    {"Character.IsBlocked", .query = is_blocked},
    {"DistanceTo", .query = distance_to},
    {"GapTo", .query = gap_to},
    {"Nearest", .query = nearest},
    {"Count", .query = count},
    {"Centroid", .query = centroid},
    {"Nearby", .query = nearby},
    {"AimObject", .query = aim_object},
    {"AimVoxel", .query = aim_voxel},
    {"AimAir", .query = aim_air},
    {"AimPoint", .query = aim_point},
    {"AimSite", .query = aim_site},
    {"AimPosed", .query = aim_posed},
    {"Eye", .query = eye},
    {"CanSee", .query = can_see},
    {"CanReach", .query = can_reach},
    {0},
};
