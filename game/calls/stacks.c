// Stacks, in the slots of objects and cells.
#include "game/stacks/stacks.h"
#include "game/calls/calls.h"
#include "gdl/behavior/maps.h"

enum { NO_SLOT = -2 };

static Game *pay_for(GdlMachine *machine, const GdlDatum *holder) {
    if (holder->type == GDL_TYPE_POSITION) game_pay_for_cell(machine, holder);
    return game_of(machine);
}

static Game *read_stacks(GdlMachine *machine, const GdlDatum *holder, GameStacks *stacks) {
    game_read_stacks(pay_for(machine, holder), *holder, stacks);
    return game_of(machine);
}

static int slot_of(const GdlDatum *argument) {
    if (argument->type == GDL_TYPE_NONE) return GAME_ANY_SLOT;
    const double slot = gdl_number(argument);
    return slot >= 0 && slot < GDL_MAX_STACK_SLOTS ? (int)slot : NO_SLOT;
}

// -1 for what is no count. One that is too large for any holder stays so.
static int count_of(const GdlDatum *argument, int fallback) {
    if (!(argument->type & (GDL_TYPE_NUMBER | GDL_TYPE_NONE))) return -1;
    return (int)floor(core_clamp_real(gdl_number_or(argument, fallback), -1, INT32_MAX));
}

static bool has_slot(const GameStacks *stacks, int slot) {
    return slot >= 0 && slot < stacks->count;
}

static GameStack stack_argument(GdlMachine *machine, const GdlDatum *arguments) {
    return game_stack_at(pay_for(machine, arguments), arguments[0], slot_of(&arguments[1]));
}

static GdlDatum stack(GdlMachine *machine, const GdlDatum *arguments) {
    return game_stack_map(game_of(machine), stack_argument(machine, arguments));
}

static GdlDatum stack_attr(GdlMachine *machine, const GdlDatum *arguments) {
    return game_stack_attribute(game_of(machine), stack_argument(machine, arguments),
                                arguments[2].string);
}

static GdlDatum stock(GdlMachine *machine, const GdlDatum *arguments) {
    GameStacks stacks;
    read_stacks(machine, arguments, &stacks);
    return gdl_int(game_count_in_stacks(&stacks, arguments[1].string));
}

static GdlDatum first_slot_of(GdlMachine *machine, const GdlDatum *arguments) {
    GameStacks stacks;
    read_stacks(machine, arguments, &stacks);
    for (int slot = 0; slot < stacks.count; slot++)
        if (stacks.at[slot].kind == arguments[1].string) return gdl_int(slot);
    return gdl_none();
}

static GdlDatum room(GdlMachine *machine, const GdlDatum *arguments) {
    GameStacks stacks;
    Game *game = read_stacks(machine, arguments, &stacks);
    const GameStack plenty = {arguments[1].string, INT32_MAX, gdl_none()};
    if (game_stack_size(game, plenty.kind) == 0) return gdl_int(0);
    return gdl_int(game_add_to_stacks(game, &stacks, plenty, slot_of(&arguments[2])));
}

static bool add_all(Game *game, GameStacks *stacks, GameStack stack, int slot) {
    return stack.count >= 0 && game_stack_size(game, stack.kind) > 0 &&
           game_add_to_stacks(game, stacks, stack, slot) == stack.count;
}

static bool take_all(GameStacks *stacks, const GdlString *kind, int count) {
    return count >= 0 && game_take_from_stacks(stacks, kind, count) == count;
}

// Adds or takes all that a map of kinds and counts lists.
static bool apply(GdlMachine *machine, GameStacks *stacks, const GdlMembers *map, bool adds) {
    for (const GdlDatum *pair = map->at; pair < map->at + map->count; pair += 2) {
        const GdlPlace place = machine->node ? machine->node->syntax->place : (GdlPlace){0};
        gdl_check_type(machine, place, "a kind of stack", &pair[0], GDL_TYPE_STRING);
        gdl_check_type(machine, place, "a count", &pair[1], GDL_TYPE_NUMBER);
        if (pair->type != GDL_TYPE_STRING || !gdl_machine_spend(machine, 1 + stacks->count))
            return false;
        gdl_check_name(machine, place, GDL_NAMES_STACK, pair->string);
        const GameStack stack = {pair->string, count_of(&pair[1], -1), gdl_none()};
        if (adds ? !add_all(game_of(machine), stacks, stack, GAME_ANY_SLOT)
                 : !take_all(stacks, stack.kind, stack.count))
            return false;
    }
    return true;
}

static GdlDatum has(GdlMachine *machine, const GdlDatum *arguments) {
    GameStacks stacks;
    read_stacks(machine, arguments, &stacks);
    return gdl_bool(apply(machine, &stacks, arguments[1].list, false));
}

// A holder with no slots is left alone: its "Stacks" may mean something else.
static GdlResults finish(Game *game, const GameStacks *stacks, bool is_done) {
    return gdl_succeeds_if(is_done && stacks->count > 0 && game_write_stacks(game, stacks));
}

static GdlResults store(GdlMachine *machine, const GdlDatum *arguments) {
    GameStacks stacks;
    Game *game = read_stacks(machine, arguments, &stacks);
    const GameStack stack = {arguments[1].string, count_of(&arguments[2], 1), arguments[3]};
    return finish(game, &stacks, add_all(game, &stacks, stack, slot_of(&arguments[4])));
}

static GdlResults take(GdlMachine *machine, const GdlDatum *arguments) {
    GameStacks stacks;
    Game *game = read_stacks(machine, arguments, &stacks);
    return finish(game, &stacks,
                  take_all(&stacks, arguments[1].string, count_of(&arguments[2], 1)));
}

static GdlResults take_from(GdlMachine *machine, const GdlDatum *arguments) {
    GameStacks stacks;
    Game *game = read_stacks(machine, arguments, &stacks);
    const int slot = slot_of(&arguments[1]), count = count_of(&arguments[2], 1);
    if (!has_slot(&stacks, slot) || count < 0 || stacks.at[slot].count < count) return GDL_FAILURE;
    stacks.at[slot].count -= count;
    return finish(game, &stacks, true);
}

static GdlResults trade(GdlMachine *machine, const GdlDatum *arguments) {
    GameStacks stacks;
    Game *game = read_stacks(machine, arguments, &stacks);
    return finish(game, &stacks,
                  apply(machine, &stacks, arguments[1].list, false) &&
                      apply(machine, &stacks, arguments[2].list, true));
}

static GdlResults set_stack(GdlMachine *machine, const GdlDatum *arguments) {
    GameStacks stacks;
    Game *game = read_stacks(machine, arguments, &stacks);
    const int slot = slot_of(&arguments[1]);
    if (!has_slot(&stacks, slot)) return GDL_FAILURE;
    const GameStack stack = game_stack_of(game, arguments[2]);
    stacks.at[slot] = (GameStack){0};
    return finish(game, &stacks, stack.count == 0 || add_all(game, &stacks, stack, slot));
}

static GdlResults set_stack_attr(GdlMachine *machine, const GdlDatum *arguments) {
    const GdlDatum map = stack(machine, arguments);
    if (map.type == GDL_TYPE_NONE) return GDL_FAILURE;
    return set_stack(machine, (GdlDatum[]){arguments[0], arguments[1],
                                           gdl_map_with(machine, map, arguments[2], arguments[3])});
}

static GdlResults move_stack(GdlMachine *machine, const GdlDatum *arguments) {
    pay_for(machine, &arguments[2]);
    return gdl_succeeds_if(game_move_stack(pay_for(machine, arguments), arguments[0],
                                           slot_of(&arguments[1]), arguments[2],
                                           slot_of(&arguments[3]),
                                           count_of(&arguments[4], GDL_MAX_STACK_SIZE)) > 0);
}

static bool can_drop(GdlMachine *machine) {
    if (game_meaning(game_of(machine)->catalog.words[GAME_WORD_STACK])->item) return true;
    gdl_machine_warn(machine, *gdl_call_place(machine->node),
                     "loose stacks need an Item named Stack; add 'Include stacks'");
    return false;
}

static GdlResults spill(GdlMachine *machine, const GdlDatum *arguments) {
    Game *game = pay_for(machine, arguments);
    if (!can_drop(machine)) return GDL_FAILURE;
    if (arguments[1].type == GDL_TYPE_NONE)
        return gdl_succeeds_if(game_spill_stacks(game, arguments[0]));
    return gdl_succeeds_if(game_spill_stack(game, arguments[0], slot_of(&arguments[1]),
                                            count_of(&arguments[2], GDL_MAX_STACK_SIZE)));
}

static GdlResults drop_stack(GdlMachine *machine, const GdlDatum *arguments) {
    Game *game = game_of(machine);
    const GameStack stack = {arguments[1].string, count_of(&arguments[2], 1), arguments[4]};
    if (!can_drop(machine) || stack.count <= 0 || stack.count > GDL_MAX_STACK_SIZE ||
        game_stack_size(game, stack.kind) == 0)
        return GDL_FAILURE;
    machine->result = game_datum_of(game_drop_stack(game, stack, arguments[3].position));
    return gdl_succeeds_if(machine->result.type != GDL_TYPE_NONE);
}

const GdlHostCall game_stack_calls[] = {
    {"Stack", .query = stack},
    {"StackAttr", .query = stack_attr},
    {"Stock", .query = stock},
    {"SlotOf", .query = first_slot_of},
    {"Room", .query = room},
    {"Has", .query = has},
    {"Store", .action = store},
    {"Take", .action = take},
    {"TakeFrom", .action = take_from},
    {"Trade", .action = trade},
    {"SetStack", .action = set_stack},
    {"SetStackAttr", .action = set_stack_attr},
    {"MoveStack", .action = move_stack},
    {"Spill", .action = spill},
    {"DropStack", .action = drop_stack},
    {0},
};
