// The attributes, kinds and events of objects and cells, and the lives of objects.
#include "game/calls/calls.h"
#include "game/cells/attributes.h"
#include "game/cells/events.h"
#include "game/effects/effects.h"
#include "gdl/check/attributes.h"
#include "gdl/syntax/types.h"

#include <stdio.h>
#include <stdlib.h>

enum { ATTRIBUTES_PER_STEP = 8, MAX_RIDERS = 64, MAX_POSE_DEGREES = 3600, LOG_STEPS = 1000 };
enum { CELL_WRITE_STEPS = 50, CELL_EVENT_STEPS = 32 };

static GameObject *holder(GdlMachine *machine, const GdlDatum *arguments) {
    GameObject *object = game_argument(machine, arguments);
    machine->steps_left -= object->attributes.count / ATTRIBUTES_PER_STEP;
    return object;
}

static GdlDatum attr(GdlMachine *machine, const GdlDatum *arguments) {
    if (arguments->type == GDL_TYPE_POSITION)
        return game_cell_attribute(game_of(machine), game_pay_for_cell(machine, arguments),
                                   arguments[1].string);
    const GdlDatum *value =
        game_find_attribute(&holder(machine, arguments)->attributes, arguments[1].string);
    return value ? *value : gdl_none();
}

static GdlTypes harmless_types(GdlAttributeNeeds needs) {
    return !needs.types ? GDL_TYPE_ANY : (needs.is_color ? 0 : needs.types) | GDL_TYPE_NONE;
}

// The value is stored all the same, as a script may have its own use for it.
static void check_for_engine(GdlMachine *machine, bool is_level, GdlString *name,
                             const GdlDatum *value) {
    const GdlAttributeNeeds needs = gdl_attribute_needs(name->text, is_level);
    name->block.harmless_types =
        harmless_types(needs) & harmless_types(gdl_attribute_needs(name->text, !is_level));
    if (!needs.types) return;
    const GdlPlace place = *gdl_call_place(machine->node);
    if (needs.is_color && value->type == GDL_TYPE_STRING)
        gdl_check_name(machine, place, GDL_NAMES_COLOR, value->string);
    if (gdl_types_fit(value->type, needs.types) || !gdl_machine_may_warn(machine, place)) return;
    char what[CORE_MAX_NAME_BYTES];
    (void)snprintf(what, sizeof what, "the engine reads \"%s\", so it", name->text);
    gdl_check_type(machine, place, what, value, needs.types);
}

static GdlResults set_attr(GdlMachine *machine, const GdlDatum *arguments) {
    if (arguments->type == GDL_TYPE_POSITION)
        return gdl_succeeds_if(gdl_machine_spend(machine, CELL_WRITE_STEPS) &&
                               game_set_cell_attribute(game_of(machine),
                                                       game_pay_for_cell(machine, arguments),
                                                       arguments[1].string, arguments[2]));
    if (!(arguments[2].type & arguments[1].string->block.harmless_types))
        check_for_engine(machine, arguments->type == GDL_TYPE_LEVEL, arguments[1].string,
                         &arguments[2]);
    return gdl_succeeds_if(game_set_attribute(game_of(machine), holder(machine, arguments),
                                              arguments[1].string, arguments[2]));
}

static GdlResults add_attr(GdlMachine *machine, const GdlDatum *arguments) {
    GdlDatum sum = attr(machine, arguments);
    if (sum.type == GDL_TYPE_NONE) sum = gdl_int(0);
    gdl_check_type(machine, *gdl_call_place(machine->node), "the attribute that AddAttr adds to",
                   &sum, GDL_TYPE_NUMBER);
    if (sum.type & GDL_TYPE_NUMBER)
        sum = gdl_operate(machine, GDL_OPERATOR_ADD, &sum, &arguments[2]);
    if (!(sum.type & GDL_TYPE_NUMBER)) return GDL_FAILURE;
    return set_attr(machine, (GdlDatum[]){arguments[0], arguments[1], sum});
}

static GdlDatum kind(GdlMachine *machine, const GdlDatum *arguments) {
    if (arguments->type == GDL_TYPE_POSITION)
        return gdl_string(game_cell_kind(game_of(machine), game_pay_for_cell(machine, arguments)));
    return gdl_string(game_argument(machine, arguments)->kind->name);
}

static GdlDatum is(GdlMachine *machine, const GdlDatum *arguments) {
    const GameMeaning *name = game_meaning(arguments[1].string);
    return gdl_bool(gdl_machine_spend(machine, name->family.count) &&
                    game_is_of_family(name, game_argument(machine, arguments)->kind));
}

static GdlResults send_to_cell(GdlMachine *machine, const GdlDatum *arguments) {
    Game *game = game_of(machine);
    const CoreCell cell = game_pay_for_cell(machine, arguments);
    const GameCellEvent event = {{cell, .voxel = game_voxel_name_at(game, cell)},
                                 arguments[1].string,
                                 machine->self,
                                 .value = arguments[2]};
    if (gdl_machine_spend(machine, CELL_EVENT_STEPS))
        game_send_cell_event(game, event, game_prompting(game));
    return GDL_SUCCESS;
}

static GdlResults send_event(GdlMachine *machine, const GdlDatum *arguments) {
    if (arguments->type == GDL_TYPE_POSITION) return send_to_cell(machine, arguments);
    Game *game = game_of(machine);
    game_send_event(game,
                    (GameEvent){game_datum_of(game_argument(machine, arguments)), machine->self,
                                arguments[2], game_meaning(arguments[1].string)->handlers,
                                .prompting = game_prompting(game)});
    return GDL_SUCCESS;
}

static GdlResults hurt(GdlMachine *machine, const GdlDatum *arguments) {
    Game *game = game_of(machine);
    GameObject *victim = game_argument(machine, arguments);
    game_show_hurt(game, victim);
    victim->flash_end = machine->tick + GAME_FLASH_TICKS;
    if (game_is_player(game->minds.thinker) && victim != game->minds.thinker)
        game->minds.thinker->player->hit_marker_end = victim->flash_end;
    game_send_engine_event(game, victim, GDL_EVENT_DAMAGED, machine->self, arguments[1]);
    return GDL_SUCCESS;
}

static GdlResults remove_object(GdlMachine *machine, const GdlDatum *arguments) {
    if (arguments->type == GDL_TYPE_PLAYER) return GDL_FAILURE;
    game_remove(game_of(machine), game_argument(machine, arguments));
    return GDL_SUCCESS;
}

static GdlResults attach(GdlMachine *machine, const GdlDatum *arguments) {
    Game *game = game_of(machine);
    GameObject *rider = game_argument(machine, arguments);
    const GameObject *carrier = game_argument(machine, &arguments[1]), *below = carrier;
    if (!game_is_placed(game, rider) || !game_is_placed(game, carrier)) return GDL_FAILURE;
    for (int i = 0; below && below != rider && i < MAX_RIDERS; i++)
        below = game_find(game, below->carrier);
    if (below || !core_is_in_world(arguments[2].position)) return GDL_FAILURE;
    rider->carrier = carrier->id;
    rider->carried_at = arguments[2].position;
    game_refresh_traits(game, rider);
    return GDL_SUCCESS;
}

static GdlResults detach(GdlMachine *machine, const GdlDatum *arguments) {
    game_detach(game_of(machine), game_argument(machine, arguments));
    return GDL_SUCCESS;
}

static GdlResults pose(GdlMachine *machine, const GdlDatum *arguments) {
    GameObject *object = game_argument(machine, arguments);
    const GdlObject *syntax = game_syntax_of(object);
    const char *name = arguments[1].string->text;
    int index = name[0] ? syntax->part_count : 0;
    while (index > 0 && strcmp(syntax->parts[index - 1]->name, name) != 0) index--;
    if (name[0] && index == 0) return GDL_FAILURE;
    if (!object->poses && !game_has_memory(game_of(machine), game_make_poses(object, 0)))
        return GDL_FAILURE;
    for (int axis = 0; axis < 3; axis++)
        object->poses[index].target.at[axis] = core_clamp_real(
            gdl_number_or(&arguments[2 + axis], 0), -MAX_POSE_DEGREES, MAX_POSE_DEGREES);
    return GDL_SUCCESS;
}

static GdlResults log_value(GdlMachine *machine, const GdlDatum *arguments) {
    char text[256];
    gdl_format_datum(machine, arguments, text, sizeof text);
    if (gdl_machine_spend(machine, LOG_STEPS)) game_log(game_of(machine), text);
    return GDL_SUCCESS;
}

const GdlHostCall game_object_calls[] = {
    {"Attr", .query = attr},
    {"Kind", .query = kind},
    {"Is", .query = is},
    {"SetAttr", .action = set_attr},
    {"AddAttr", .action = add_attr},
    {"Send", .action = send_event},
    {"Hurt", .action = hurt},
    {"Remove", .action = remove_object},
    {"Attach", .action = attach},
    {"Detach", .action = detach},
    {"Pose", .action = pose},
    {"Log", .action = log_value},
    {0},
};
