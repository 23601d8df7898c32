// Moves stacks between the slots of a screen, as far as those slots allow.
#ifndef GAME_SCREENS_SLOTS_H
#define GAME_SCREENS_SLOTS_H
#include "game/screens/targets.h"

// `amount` is an event's value. Each is false if nothing moved.
bool game_drag_between_slots(Game *game, const GameWidgetTarget *from, const GameWidgetTarget *to,
                             double amount);
bool game_drop_from_slot(Game *game, const GameWidgetTarget *from, double amount);
// To the slots of other holders, or if there are none, to those in other boxes. Sets `has_taken`
// for each target that gained.
bool game_move_from_slot(Game *game, const CoreWidgets *list, const GameWidgetTargets *targets,
                         const GameWidgetTarget *from, double amount, bool *has_taken);
#endif
