#include "game/screens/slots.h"

#include "game/stacks/stacks.h"
#include "game/state/input_event.h"

static bool answers_to(Game *game, GameStack stack, const GdlDatum *name) {
    if (name->type != GDL_TYPE_STRING) return false;
    const GameKind *item = game_meaning(stack.kind)->item;
    const GdlDatum attribute = game_stack_attribute(game, stack, name->string);
    return stack.kind == name->string || gdl_is_true(&attribute) ||
           (item && game_is_of_family(game_meaning(name->string), item));
}

static bool accepts(Game *game, const GameWidgetTarget *slot, GameStack stack) {
    const GdlDatum *names = &slot->accepts;
    if (names->type == GDL_TYPE_BOOL) return names->truth;
    for (int i = 0; names->type == GDL_TYPE_LIST && i < names->list->count; i++)
        if (answers_to(game, stack, &names->list->at[i])) return true;
    return answers_to(game, stack, names);
}

static GameStack stack_in(Game *game, const GameWidgetTarget *slot) {
    return game_stack_at(game, slot->holder, slot->slot);
}

// As much of the slot's stack as is asked for.
static GameStack pick_up(Game *game, const GameWidgetTarget *slot, double amount) {
    GameStack stack = stack_in(game, slot);
    if (slot->is_whole || amount == GAME_WHOLE_STACK) return stack;
    stack.count =
        amount == GAME_HALF_STACK ? (stack.count + 1) / 2 : (int)fmin(amount, stack.count);
    return stack;
}

// Gives how many went in.
static int pour(Game *game, const GameWidgetTarget *from, const GameWidgetTarget *to,
                GameStack stack) {
    GameStacks trial;
    game_read_stacks(game, to->holder, &trial);
    const int room = game_add_to_stacks(game, &trial, stack, to->slot);
    if (room == 0 || (from->is_whole && room < stack.count)) return 0;
    return game_move_stack(game, from->holder, from->slot, to->holder, to->slot, room);
}

bool game_drag_between_slots(Game *game, const GameWidgetTarget *from, const GameWidgetTarget *to,
                             double amount) {
    const GameStack moved = pick_up(game, from, amount), there = stack_in(game, to);
    if (moved.count == 0 || !accepts(game, to, moved)) return false;
    if (there.count == 0 || game_stacks_are_alike(game, moved, there))
        return pour(game, from, to, moved) > 0;
    return accepts(game, from, there) &&
           game_move_stack(game, from->holder, from->slot, to->holder, to->slot, moved.count) > 0;
}

bool game_drop_from_slot(Game *game, const GameWidgetTarget *from, double amount) {
    const GameStack dropped = pick_up(game, from, amount);
    return dropped.count > 0 && game_spill_stack(game, from->holder, from->slot, dropped.count);
}

static bool is_open_slot(const CoreWidgets *list, const GameWidgetTarget *target) {
    return target->slot >= 0 &&
           !(list->at[target->widget].flags & (CORE_WIDGET_DISABLED | CORE_WIDGET_ONLY_GIVES));
}

static bool has_other_holder(const CoreWidgets *list, const GameWidgetTargets *targets,
                             const GameWidgetTarget *from) {
    for (const GameWidgetTarget *to = targets->at; to < targets->at + targets->count; to++)
        if (is_open_slot(list, to) && !game_is_same_holder(&to->holder, &from->holder)) return true;
    return false;
}

// Slots that ask for such things come first, as for a furnace's fuel. Of each sort, the stacks that
// there are get topped up before new ones are started.
enum { IS_EMPTY = 1, TAKES_ANYTHING = 2, RANK_COUNT = 4 };

bool game_move_from_slot(Game *game, const CoreWidgets *list, const GameWidgetTargets *targets,
                         const GameWidgetTarget *from, double amount, bool *has_taken) {
    GameStack left = pick_up(game, from, amount);
    const int count = left.count;
    const bool leaves_holder = has_other_holder(list, targets, from);
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        for (int i = 0; i < targets->count && left.count > 0; i++) {
            const GameWidgetTarget *to = &targets->at[i];
            if (!is_open_slot(list, to) ||
                (leaves_holder ? game_is_same_holder(&to->holder, &from->holder)
                               : to->box == from->box))
                continue;
            const GameStack there = stack_in(game, to);
            const int its_rank = (there.count ? 0 : IS_EMPTY) |
                                 (to->accepts.type == GDL_TYPE_BOOL ? TAKES_ANYTHING : 0);
            if (its_rank != rank || (there.count && there.kind != left.kind) ||
                !accepts(game, to, left))
                continue;
            const int moved = pour(game, from, to, left);
            has_taken[i] |= moved > 0;
            left.count -= moved;
        }
    }
    return left.count < count;
}
