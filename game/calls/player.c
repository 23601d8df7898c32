// Input and the inventory.
#include "game/calls/calls.h"

#define DROP_DISTANCE 2.0

static GdlDatum button_down(GdlMachine *machine, const GdlDatum *arguments) {
    GamePlayer *player = game_player_argument(machine, arguments);
    bool is_down = game_control(player, arguments[1].string).was_pressed;
    game_note_button(game_of(machine), player, arguments[1].string, is_down);
    return gdl_bool(is_down);
}

// A tap that began and ended between two ticks is held for one.
static GdlDatum button(GdlMachine *machine, const GdlDatum *arguments) {
    GamePlayer *player = game_player_argument(machine, arguments);
    GameControl control = game_control(player, arguments[1].string);
    bool is_down = control.is_held || control.was_pressed;
    game_note_button(game_of(machine), player, arguments[1].string, is_down);
    return gdl_bool(is_down);
}

static GdlDatum axis(GdlMachine *machine, const GdlDatum *arguments) {
    const GamePlayer *player = game_player_argument(machine, arguments);
    return gdl_float(game_control(player, arguments[1].string).axis);
}

static GdlDatum inventory(GdlMachine *machine, const GdlDatum *arguments) {
    const GamePlayer *player = game_player_argument(machine, arguments);
    return game_datum_of(game_item_in(game_of(machine), player, arguments[1].string));
}

static GdlDatum slots(GdlMachine *machine, const GdlDatum *arguments) {
    const GamePlayer *player = game_player_argument(machine, arguments);
    GdlMembers *list = gdl_machine_list(machine, player->slot_count);
    for (int i = 0; list && i < list->count; i++)
        list->at[i] = gdl_string(player->inventory[i].name);
    return gdl_members(list);
}

static GdlResults give(GdlMachine *machine, const GdlDatum *arguments) {
    Game *game = game_of(machine);
    GamePlayer *player = game_player_argument(machine, arguments);
    GdlString *slot = arguments[1].string;
    machine->result = arguments[2];
    if (arguments[2].type == GDL_TYPE_ITEM)
        return gdl_succeeds_if(
            game_give(game, player, slot, game_argument(machine, &arguments[2])));
    const GameKind *kind = game_meaning(arguments[2].string)->item;
    if (!kind || !game_has_room_in(game, player, slot)) return GDL_FAILURE;
    GameObject *item =
        game_spawn(game, kind, GAME_CARRIED, player->object->position, machine->self, gdl_none());
    machine->result = game_datum_of(item);
    return gdl_succeeds_if(item && game_give(game, player, slot, item));
}

// It lands short of any wall.
static GdlResults drop(GdlMachine *machine, const GdlDatum *arguments) {
    Game *game = game_of(machine);
    const GamePlayer *player = game_player_argument(machine, arguments);
    GameObject *item = game_item_in(game, player, arguments[1].string);
    if (!item || !game_is_placed(game, player->object)) return GDL_FAILURE;
    GameRay ray = {player->object->position, core_vec3_from_angles(player->object->yaw, 0),
                   DROP_DISTANCE, 0};
    GameHit hit;
    if (game_trace_cells(game->terrain, &ray, GAME_SOLID, &hit)) ray.range = hit.distance;
    ray.range = game_range_among_walls(game, &ray, player->object);
    if (ray.range < DROP_DISTANCE) ray.range /= 2;
    game_empty_slot_of(item);
    game_place(item, core_vec3_add(ray.origin, core_vec3_scale(ray.direction, ray.range)));
    game_credit_player(game, item);
    item->level = game->level;
    game_set_yaw(item, player->object->yaw);
    game->roster.has_changed = true;
    game->registers.awake.is_fresh = false;
    return GDL_SUCCESS;
}

const GdlHostCall game_player_calls[] = {
    {"Input.ButtonDown", .query = button_down},
    {"Input.Button", .query = button},
    {"Input.Axis", .query = axis},
    {"Inventory", .query = inventory},
    {"Slots", .query = slots},
    {"Give", .action = give},
    {"Drop", .action = drop},
    {0},
};
