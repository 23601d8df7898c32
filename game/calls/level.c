// The level: its cells, and what spawns in it.
#include "game/calls/calls.h"
#include "game/effects/effects.h"
#include "game/state/voxel_names.h"
#include "game/systems/matter.h"
#include "game/view/drawing.h"
#include "gdl/landscape/nearest_spawn.h"

enum { READ_STEPS = 8, EDIT_STEPS = 200, SPAWN_STEPS = 100, BLOCK_STEPS = 400 };
// In price. Light reads more blocks than this, but most of them are empty or solid.
enum { BLOCKS_AROUND_A_LIGHT = 8, BLOCKS_AROUND_DAMAGE = 4 };

static GdlDatum time_spent(GdlMachine *machine, const GdlDatum *arguments) {
    (void)arguments;
    return gdl_float((double)game_current(game_of(machine))->ticks / GAME_TICKS_PER_SECOND);
}

// A tick's first read in a block may have to generate it. The price does not depend on what the
// tree holds, or a game would stop with one budget of memory and not with another.
static void pay_for_blocks(GdlMachine *machine, CoreVec3 point, int blocks) {
    CoreCell block = core_cell_align(game_cell_at(point), CORE_BLOCK_LEVEL);
    uint64_t hash = game_hash_cell((uint64_t)machine->tick, block);
    uint64_t *paid = &game_of(machine)->minds.blocks_paid_for[hash % GAME_BLOCKS_REMEMBERED];
    if (*paid != hash) gdl_machine_spend(machine, (int64_t)blocks * BLOCK_STEPS);
    *paid = hash;
}

CoreCell game_pay_for_cell(GdlMachine *machine, const GdlDatum *position) {
    gdl_machine_spend(machine, READ_STEPS);
    pay_for_blocks(machine, position->position, 1);
    return game_cell_at(position->position);
}

static CoreMaterialId read_cell(GdlMachine *machine, const GdlDatum *position) {
    return game_terrain_material(game_of(machine)->terrain, game_pay_for_cell(machine, position));
}

// A name with no pose matches any.
static GdlDatum is_voxel(GdlMachine *machine, const GdlDatum *arguments) {
    const Game *game = game_of(machine);
    const CoreMaterialId found = read_cell(machine, &arguments[1]);
    const CoreMaterial *material = core_palette_get(game->options.palette, found);
    GameVoxelName name;
    if (!game_read_voxel_name(game, arguments[2].string, &name) ||
        (name.has_pose && core_pose_number(name.pose) != core_pose_number(material->pose)))
        return gdl_bool(false);
    return gdl_bool(name.is_color ? found != CORE_AIR && material->color == name.color
                                  : core_material_base(game->options.palette, found) == name.base);
}

static GdlDatum pose_at(GdlMachine *machine, const GdlDatum *arguments) {
    const CoreMaterialId found = read_cell(machine, &arguments[1]);
    const CorePose pose = core_palette_get(game_of(machine)->options.palette, found)->pose;
    char text[2 * CORE_POSE_BYTES];
    (void)snprintf(text, sizeof text, "%s%s",
                   pose.turn || pose.tilt == CORE_ON_WALL ? "" : ":north",
                   core_pose_text(pose).text);
    return gdl_string(gdl_machine_string(machine, text + 1, strlen(text + 1)));
}

static GdlDatum voxel_at(GdlMachine *machine, const GdlDatum *arguments) {
    char text[CORE_MAX_NAME_BYTES];
    game_name_material(game_of(machine), read_cell(machine, &arguments[1]), text);
    return gdl_string(gdl_machine_string(machine, text, strlen(text)));
}

static GdlDatum is_free(GdlMachine *machine, const GdlDatum *arguments) {
    Game *game = game_of(machine);
    CoreCell cell = game_cell_at(arguments[1].position);
    pay_for_blocks(machine, arguments[1].position, 1);
    if (!core_is_in_world(arguments[1].position) ||
        game_terrain_find(game->terrain, core_box_cube(cell, 0), GAME_SOLID))
        return gdl_bool(false);
    return gdl_bool(!game_is_cell_taken(game, cell));
}

static GdlDatum ground(GdlMachine *machine, const GdlDatum *arguments) {
    CoreVec3 from = arguments[1].position, point;
    if (!core_is_in_world(from)) return gdl_none();
    pay_for_blocks(machine, from, 1);
    bool is_found = game_find_ground(game_of(machine), from, &point);
    gdl_machine_spend(machine, (int64_t)(1 + fabs(point.y - from.y)) * READ_STEPS);
    return is_found ? gdl_position(point) : gdl_none();
}

static bool pay_for_search(void *machine, int64_t amount) {
    return gdl_machine_spend(machine, amount * READ_STEPS);
}

static GdlDatum locate(GdlMachine *machine, const GdlDatum *arguments) {
    const Game *game = game_of(machine);
    const GdlSpawnSearch search = {arguments[1].string->text, arguments[2].position,
                                   gdl_number(&arguments[3]), pay_for_search, machine};
    CoreCell cell;
    return core_is_in_world(search.from) && gdl_machine_spend(machine, BLOCK_STEPS) &&
                   gdl_find_nearest_spawn(game->ground.landscape, game->spawn_finder, search, &cell)
               ? gdl_position(core_cell_centre(cell))
               : gdl_none();
}

static GdlResults set_voxel(GdlMachine *machine, const GdlDatum *arguments) {
    Game *game = game_of(machine);
    CoreMaterialId material = CORE_AIR;
    pay_for_blocks(machine, arguments[1].position, 1);
    return gdl_succeeds_if(core_is_in_world(arguments[1].position) &&
                           gdl_machine_spend(machine, EDIT_STEPS) &&
                           game_read_material(game, arguments[2].string, &material) &&
                           game_set_cell(game, game_cell_at(arguments[1].position), material));
}

static GdlResults spawn(GdlMachine *machine, const GdlDatum *arguments) {
    Game *game = game_of(machine);
    const GameMeaning *meaning = game_meaning(arguments[1].string);
    const GameKind *kind = meaning->npc ? meaning->npc : meaning->item;
    if (!kind || !core_is_in_world(arguments[2].position) ||
        !gdl_machine_spend(machine, SPAWN_STEPS))
        return GDL_FAILURE;
    const GameObject *object =
        game_spawn_in_level(game, kind, arguments[2].position, machine->self, arguments[3]);
    machine->result = game_datum_of(object);
    return gdl_succeeds_if(object != NULL);
}

static GdlDatum heat(GdlMachine *machine, const GdlDatum *arguments) {
    gdl_machine_spend(machine, READ_STEPS);
    return gdl_float(game_cell_heat(game_of(machine), game_cell_at(arguments[1].position)));
}

// Outside the world it is NaN, which a script gets as None.
static GameBrightness brightness(GdlMachine *machine, CoreVec3 point) {
    pay_for_blocks(machine, point, BLOCKS_AROUND_A_LIGHT);
    return core_is_in_world(point) ? game_light_at(game_of(machine), point)
                                   : (GameBrightness){NAN, NAN, NAN};
}

static GdlDatum light(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_float(brightness(machine, arguments[1].position).all);
}

static GdlDatum daylight(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_float(brightness(machine, arguments[1].position).daylight);
}

static GdlDatum lamplight(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_float(brightness(machine, arguments[1].position).lamplight);
}

static GdlResults damage_ball(GdlMachine *machine, CoreVec3 centre, double radius, double amount,
                              const GdlDatum *look) {
    pay_for_blocks(machine, centre, BLOCKS_AROUND_DAMAGE);
    return gdl_succeeds_if(
        core_is_in_world(centre) && radius >= 0 && radius <= GDL_MAX_BLAST_RADIUS &&
        game_damage_cells(game_of(machine), game_cell_at(centre), radius, amount,
                          look->type == GDL_TYPE_STRING ? gdl_find_damage_look(look->string->text)
                                                        : GDL_SHOWS_AS_VOXEL));
}

static GdlResults damage(GdlMachine *machine, const GdlDatum *arguments) {
    return damage_ball(machine, arguments[1].position, 0, gdl_number(&arguments[2]), &arguments[3]);
}

static GdlResults explode(GdlMachine *machine, const GdlDatum *arguments) {
    if (gdl_number(&arguments[2]) > GDL_MAX_BLAST_RADIUS)
        gdl_machine_warn(machine, *gdl_call_place(machine->node),
                         "'radius' of Explode runs only from 0 to %d, not to %g",
                         GDL_MAX_BLAST_RADIUS, gdl_number(&arguments[2]));
    GdlResults result = damage_ball(machine, arguments[1].position, gdl_number(&arguments[2]),
                                    gdl_number(&arguments[3]), &arguments[4]);
    if (result == GDL_SUCCESS && gdl_number(&arguments[3]) > 0)
        game_show_blast(game_of(machine), arguments[1].position, gdl_number(&arguments[2]));
    return result;
}

const GdlHostCall game_level_calls[] = {
    {"Time", .query = time_spent},     {"IsVoxel", .query = is_voxel},
    {"VoxelAt", .query = voxel_at},    {"PoseAt", .query = pose_at},
    {"IsFree", .query = is_free},      {"Ground", .query = ground},
    {"Locate", .query = locate},       {"Heat", .query = heat},
    {"Light", .query = light},         {"Daylight", .query = daylight},
    {"Lamplight", .query = lamplight}, {"SetVoxel", .action = set_voxel},
    {"Spawn", .action = spawn},        {"Damage", .action = damage},
    {"Explode", .action = explode},    {0},
};
