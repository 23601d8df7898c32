// Objects that turn into cells and back, and the parts that show.
#include "game/search/fixtures.h"
#include "game/calls/calls.h"
#include "game/state/voxel_names.h"
#include "gdl/syntax/limits.h"

static GdlDatum is_cells(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_bool(game_is_cells(game_argument(machine, arguments)));
}

static GdlDatum owner(GdlMachine *machine, const GdlDatum *arguments) {
    return game_datum_of(game_owner_of(game_of(machine), game_cell_at(arguments[1].position)));
}

static GdlResults become_cells(GdlMachine *machine, const GdlDatum *arguments) {
    Game *game = game_of(machine);
    CoreMaterialId material = CORE_AIR;
    if (arguments[1].type == GDL_TYPE_STRING &&
        (!game_read_material(game, arguments[1].string, &material) || material == CORE_AIR))
        return GDL_FAILURE;
    return gdl_succeeds_if(game_become_cells(game, game_argument(machine, arguments), material));
}

static GdlResults become_object(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_succeeds_if(game_become_object(game_of(machine), game_argument(machine, arguments)));
}

static GdlResults show_part(GdlMachine *machine, const GdlDatum *arguments) {
    _Static_assert(GDL_MAX_PARTS <= 64, "each part has a bit");
    GameObject *object = game_argument(machine, arguments);
    const GdlObject *syntax = game_syntax_of(object);
    for (int i = 0; i < syntax->part_count; i++) {
        if (strcmp(syntax->parts[i]->name, arguments[1].string->text) != 0) continue;
        object->hidden_parts &= ~((uint64_t)1 << i);
        object->hidden_parts |= (uint64_t)!gdl_is_true(&arguments[2]) << i;
        return GDL_SUCCESS;
    }
    return GDL_FAILURE;
}

const GdlHostCall game_fixture_calls[] = {
    {"IsCells", .query = is_cells},          {"OwnerOf", .query = owner},
    {"BecomeCells", .action = become_cells}, {"BecomeObject", .action = become_object},
    {"ShowPart", .action = show_part},       {0},
};
