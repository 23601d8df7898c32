#include "game/stacks/stacks.h"

#include "game/cells/attributes.h"
#include "gdl/behavior/maps.h"

enum { SLOTS_PER_STEP = 2 };

static GdlDatum word(const Game *game, GameWord which) {
    return gdl_string(game->catalog.words[which]);
}

static GdlDatum holder_attribute(Game *game, const GdlDatum *holder, GameWord which) {
    const GdlString *name = game->catalog.words[which];
    if (holder->type == GDL_TYPE_POSITION)
        return game_cell_attribute(game, game_cell_at(holder->position), name);
    const GameObject *object = holder->type & GDL_TYPE_OBJECT ? game_resolve(game, holder) : NULL;
    return object ? game_attribute(game, object, name) : gdl_none();
}

static int whole_number(GdlDatum value, int fallback, int most) {
    return (int)core_clamp_real(gdl_number_or(&value, fallback), 0, most);
}

GameStack game_stack_of(const Game *game, GdlDatum map) {
    const GdlDatum kind = gdl_map_named(map, game->catalog.words[GAME_WORD_KIND]);
    const int count = whole_number(gdl_map_named(map, game->catalog.words[GAME_WORD_HOW_MANY]), 1,
                                   GDL_MAX_STACK_SIZE);
    return kind.type == GDL_TYPE_STRING && count > 0 ? (GameStack){kind.string, count, map}
                                                     : (GameStack){0};
}

GdlDatum game_stack_map(Game *game, GameStack stack) {
    if (stack.count == 0) return gdl_none();
    GdlMachine *machine = &game->machine;
    const GameStack written = game_stack_of(game, stack.map);
    if (written.kind == stack.kind && written.count == stack.count &&
        gdl_map_named(stack.map, game->catalog.words[GAME_WORD_HOW_MANY]).type == GDL_TYPE_INT)
        return stack.map;
    const GdlDatum named = stack.map.type == GDL_TYPE_MAP ? stack.map : gdl_none();
    const GdlDatum map =
        gdl_map_with(machine, named, word(game, GAME_WORD_KIND), gdl_string(stack.kind));
    return gdl_map_with(machine, map, word(game, GAME_WORD_HOW_MANY), gdl_int(stack.count));
}

static GameStack stack_in(const Game *game, GdlDatum list, int slot) {
    return list.type == GDL_TYPE_LIST && slot >= 0 && slot < list.list->count
               ? game_stack_of(game, list.list->at[slot])
               : (GameStack){0};
}

void game_read_stacks(Game *game, GdlDatum holder, GameStacks *stacks) {
    const GdlDatum list = holder_attribute(game, &holder, GAME_WORD_STACKS);
    const int listed = list.type == GDL_TYPE_LIST ? list.list->count : 0;
    stacks->holder = holder;
    stacks->slot_count =
        whole_number(holder_attribute(game, &holder, GAME_WORD_SLOTS), 0, GDL_MAX_STACK_SLOTS);
    stacks->count = core_max(stacks->slot_count, core_min(listed, GDL_MAX_STACK_SLOTS));
    for (int slot = 0; slot < stacks->count; slot++) stacks->at[slot] = stack_in(game, list, slot);
    game->machine.steps_left -= stacks->count / SLOTS_PER_STEP;
}

bool game_write_stacks(Game *game, const GameStacks *stacks) {
    int count = stacks->count;
    while (count > 0 && stacks->at[count - 1].count == 0) count--;
    GdlMembers *list = gdl_machine_list(&game->machine, count);
    for (int slot = 0; list && slot < count; slot++)
        list->at[slot] = game_stack_map(game, stacks->at[slot]);
    if (game->machine.is_stopped) return false;
    const GdlDatum value = gdl_members(list);
    GdlString *name = game->catalog.words[GAME_WORD_STACKS];
    if (stacks->holder.type == GDL_TYPE_POSITION)
        return game_set_subject_attribute(game, game_cell_at(stacks->holder.position), name, value);
    return game_set_attribute(game, game_resolve(game, &stacks->holder), name, value);
}

GameStack game_stack_at(Game *game, GdlDatum holder, int slot) {
    return stack_in(game, holder_attribute(game, &holder, GAME_WORD_STACKS), slot);
}

// An item comes before a voxel of its name.
static GdlDatum kind_attribute(const Game *game, const GdlString *kind, const GdlString *name) {
    const GameMeaning *meaning = game_meaning(kind);
    const GdlDatum *value =
        meaning->item ? game_find_attribute(&meaning->item->attributes, name) : NULL;
    if (!value && meaning->voxel)
        value = game_find_attribute(&game_voxel_kind(game, meaning->voxel)->attributes, name);
    return value ? *value : gdl_none();
}

GdlDatum game_stack_attribute(Game *game, GameStack stack, const GdlString *name) {
    if (stack.count == 0) return gdl_none();
    const GdlDatum own = gdl_map_named(stack.map, name);
    return own.type == GDL_TYPE_NONE ? kind_attribute(game, stack.kind, name)
                                     : gdl_machine_living(&game->machine, &own);
}

static GdlDatum attribute_named(Game *game, GameStack stack, const char *name) {
    const GdlString *key = gdl_heap_permanent(&game->machine.heap, name);
    return key ? game_stack_attribute(game, stack, key) : gdl_none();
}

double game_stack_condition(Game *game, GameStack stack) {
    const GdlDatum wear = attribute_named(game, stack, "Wear");
    if (!(gdl_number_or(&wear, 0) > 0)) return -1;
    const GdlDatum durability = attribute_named(game, stack, "Durability");
    if (!(gdl_number_or(&durability, 0) > 0)) return -1;
    return core_clamp_real(1 - gdl_number(&wear) / gdl_number(&durability), 0, 1);
}

int game_stack_size(Game *game, const GdlString *kind) {
    if (!game_meaning(kind)->item && !game_meaning(kind)->voxel) return 0;
    const GdlDatum size = kind_attribute(game, kind, game->catalog.words[GAME_WORD_STACK_SIZE]);
    return core_max(whole_number(size, GAME_DEFAULT_STACK_SIZE, GDL_MAX_STACK_SIZE), 1);
}

GdlString *game_kind_in_hand(Game *game, const GameObject *object) {
    const GdlDatum hand = game_attribute(game, object, game->catalog.words[GAME_WORD_HAND]);
    if (!(hand.type & GDL_TYPE_NUMBER) || gdl_number(&hand) < 0) return NULL;
    const GdlDatum list = game_attribute(game, object, game->catalog.words[GAME_WORD_STACKS]);
    return stack_in(game, list, whole_number(hand, 0, GDL_MAX_STACK_SLOTS)).kind;
}

bool game_show_in_hand(Game *game, GameObject *object, GdlString *kind) {
    const GameStacks stacks = {game_datum_of(object), 1, 1, {{kind, kind != NULL, gdl_none()}}};
    return game_write_stacks(game, &stacks) &&
           game_set_attribute(game, object, game->catalog.words[GAME_WORD_HAND], gdl_int(0));
}
