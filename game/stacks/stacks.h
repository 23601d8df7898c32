// Stacks: so many of one item or voxel, in the numbered slots of an object or a cell.
//
// They are the holder's attribute "Stacks": a list of None, or of maps with a "Kind", a "Count" and
// the stack's own attributes. So they are saved, paged and shown as any attribute is. Each change
// is made on a copy and then put back whole, so one that fails changes nothing.
#ifndef GAME_STACKS_STACKS_H
#define GAME_STACKS_STACKS_H
#include "game/state/state.h"
#include "gdl/syntax/limits.h"

enum { GAME_DEFAULT_STACK_SIZE = 64, GAME_ANY_SLOT = -1 };

// {0} is an empty slot.
typedef struct {
    GdlString *kind;
    int count;
    GdlDatum map; // For its own attributes. It may be None, and its "Count" may be out of date.
} GameStack;

// A copy of what a holder has.
typedef struct {
    GdlDatum holder;
    int count;      // Stacks past the last slot are kept, and can be taken out.
    int slot_count; // No more than `count`.
    GameStack at[GDL_MAX_STACK_SLOTS];
} GameStacks;

// What is neither an object nor a cell has no slots.
void game_read_stacks(Game *game, GdlDatum holder, GameStacks *stacks);
bool game_write_stacks(Game *game, const GameStacks *stacks); // False if the game is stopped.

// It reads all the stacks of a cell at each call.
GameStack game_stack_at(Game *game, GdlDatum holder, int slot);

GameStack game_stack_of(const Game *game, GdlDatum map); // Empty, unless it has a kind and a count.
GdlDatum game_stack_map(Game *game, GameStack stack);    // None for an empty one.
GdlDatum game_stack_attribute(Game *game, GameStack stack, const GdlString *name); // Or its kind's.
// From 0, worn out, to 1, by its "Wear" and "Durability". Negative if it has no wear.
double game_stack_condition(Game *game, GameStack stack);
int game_stack_size(Game *game, const GdlString *kind); // 0 if it names no item or voxel.

// For a number in an object's "Hand": the kind in that slot, or NULL.
GdlString *game_kind_in_hand(Game *game, const GameObject *object);
// Makes that the only thing that it holds, for an object that is only looked at. Accepts NULL.
bool game_show_in_hand(Game *game, GameObject *object, GdlString *kind);

// moves.c. Those that change a copy give how many they moved.

bool game_stacks_are_alike(Game *game, GameStack a, GameStack b); // But for their counts.
bool game_is_same_holder(const GdlDatum *a, const GdlDatum *b);
int game_add_to_stacks(Game *game, GameStacks *stacks, GameStack stack, int slot);
int game_take_from_stacks(GameStacks *stacks, const GdlString *kind, int count);
int game_count_in_stacks(const GameStacks *stacks, const GdlString *kind);
// As many as fit, up to `count`. A whole stack that meets a different one changes places with it.
int game_move_stack(Game *game, GdlDatum from, int slot, GdlDatum to, int to_slot, int count);

// loose.c

// Spawns an Item Stack that holds it. NULL if the game has no such item, or no room for another.
GameObject *game_drop_stack(Game *game, GameStack stack, CoreVec3 position);
// Drops up to `count` from a slot: thrown ahead by a player, and otherwise where the holder is.
bool game_spill_stack(Game *game, GdlDatum holder, int slot, int count);
bool game_spill_stacks(Game *game, GdlDatum holder); // All, scattered round it.
#endif
