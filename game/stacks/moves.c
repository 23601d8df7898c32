// Adding to stacks, taking from them, and moving them between slots.
#include "game/stacks/stacks.h"
#include "gdl/behavior/maps.h"

static bool is_own_key(const Game *game, const GdlDatum *key) {
    return key->type != GDL_TYPE_STRING || (key->string != game->catalog.words[GAME_WORD_KIND] &&
                                            key->string != game->catalog.words[GAME_WORD_HOW_MANY]);
}

static bool has_attributes_of(Game *game, GameStack stack, GameStack other) {
    GdlMachine *machine = &game->machine;
    for (int i = 0; other.map.type == GDL_TYPE_MAP && i < other.map.list->count; i += 2) {
        const GdlDatum *pair = &other.map.list->at[i];
        if (!is_own_key(game, pair)) continue;
        if (stack.map.type != GDL_TYPE_MAP) return false;
        const GdlDatum value = gdl_map_at(machine, stack.map, pair[0]);
        if (!gdl_are_equal(machine, &value, &pair[1])) return false;
    }
    return true;
}

bool game_stacks_are_alike(Game *game, GameStack a, GameStack b) {
    return a.kind == b.kind && has_attributes_of(game, a, b) && has_attributes_of(game, b, a);
}

static int add_to_slot(Game *game, GameStack *slot, GameStack stack, int size) {
    if (slot->count > 0 && !game_stacks_are_alike(game, *slot, stack)) return 0;
    const int added = core_max(core_min(stack.count, size - slot->count), 0);
    stack.count = slot->count + added;
    if (added > 0) *slot = slot->count ? (GameStack){slot->kind, stack.count, slot->map} : stack;
    return added;
}

static void take_from_slot(GameStack *slot, int count) {
    slot->count -= count;
    if (slot->count == 0) *slot = (GameStack){0};
}

// What the text no longer defines can still be moved, so that it is there when its name returns.
static int size_for(Game *game, GameStack stack) {
    const int size = game_stack_size(game, stack.kind);
    return size ? size : GAME_DEFAULT_STACK_SIZE;
}

// Tops up the stacks that there are before it starts new ones.
static int add_anywhere(Game *game, GameStacks *stacks, GameStack stack, int except) {
    const int size = size_for(game, stack), wanted = stack.count;
    for (int pass = 0; pass < 2; pass++)
        for (int slot = 0; slot < stacks->slot_count && stack.count > 0; slot++)
            if (slot != except && (stacks->at[slot].count == 0) == (pass == 1))
                stack.count -= add_to_slot(game, &stacks->at[slot], stack, size);
    return wanted - stack.count;
}

int game_add_to_stacks(Game *game, GameStacks *stacks, GameStack stack, int slot) {
    if (slot == GAME_ANY_SLOT) return add_anywhere(game, stacks, stack, GAME_ANY_SLOT);
    if (slot < 0 || slot >= stacks->slot_count) return 0;
    return add_to_slot(game, &stacks->at[slot], stack, size_for(game, stack));
}

// From the last slot first, which leaves a hotbar as it is for as long as can be.
int game_take_from_stacks(GameStacks *stacks, const GdlString *kind, int count) {
    int taken = 0;
    for (int slot = stacks->count - 1; slot >= 0 && taken < count; slot--) {
        if (stacks->at[slot].kind != kind) continue;
        const int some = core_min(count - taken, stacks->at[slot].count);
        take_from_slot(&stacks->at[slot], some);
        taken += some;
    }
    return taken;
}

int game_count_in_stacks(const GameStacks *stacks, const GdlString *kind) {
    int count = 0;
    for (int slot = 0; slot < stacks->count; slot++)
        if (stacks->at[slot].kind == kind) count += stacks->at[slot].count;
    return count;
}

bool game_is_same_holder(const GdlDatum *a, const GdlDatum *b) {
    if (a->type != b->type) return false;
    if (a->type != GDL_TYPE_POSITION) return a->object == b->object;
    return core_cell_equal(game_cell_at(a->position), game_cell_at(b->position));
}

static int move(Game *game, GameStacks *from, int slot, GameStacks *to, int to_slot, int count) {
    GameStack *source = &from->at[slot], moved = *source;
    moved.count = core_min(count, source->count);
    if (moved.count <= 0 || (from == to && slot == to_slot)) return 0;
    GameStack *target = to_slot >= 0 && to_slot < to->slot_count ? &to->at[to_slot] : NULL;
    if (target && target->count > 0 && !game_stacks_are_alike(game, *target, moved)) {
        if (moved.count < source->count || slot >= from->slot_count) return 0;
        *source = *target;
        *target = moved;
        return moved.count;
    }
    const int added = from == to && to_slot == GAME_ANY_SLOT
                          ? add_anywhere(game, to, moved, slot)
                          : game_add_to_stacks(game, to, moved, to_slot);
    take_from_slot(source, added);
    return added;
}

int game_move_stack(Game *game, GdlDatum from, int slot, GdlDatum to, int to_slot, int count) {
    GameStacks giver, other, *taker = game_is_same_holder(&from, &to) ? &giver : &other;
    game_read_stacks(game, from, &giver);
    if (taker != &giver) game_read_stacks(game, to, taker);
    if (slot < 0 || slot >= giver.count) return 0;
    const int moved = move(game, &giver, slot, taker, to_slot, count);
    if (moved == 0 || !game_write_stacks(game, taker)) return 0;
    return taker == &giver || game_write_stacks(game, &giver) ? moved : 0;
}
