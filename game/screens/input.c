// Input may come from a guest, so nothing in it is trusted: the screen is resolved afresh, and the
// event must name what that offers.
#include "game/screens/input.h"

#include "core/base/suggest.h"
#include "core/base/text.h"
#include "game/screens/glance.h"
#include "game/screens/opening.h"
#include "game/screens/resolve.h"
#include "game/screens/screens.h"
#include "game/screens/slots.h"
#include "game/state/stages.h"
#include "game/systems/systems.h"

#include <stdlib.h>

enum { SHOWN_BYTES = 64 };

// An event, matched with a screen.
typedef struct {
    const GameOpenScreen *open; // NULL for the layouts.
    CoreWidgets list;
    GameWidgetTargets targets;
    const GameWidgetTarget *target, *other;
} Match;

static void free_match(Match *match) {
    core_widgets_free(&match->list);
    game_free_targets(&match->targets);
}

static CoreWidgetKind kind_for(GameInputKind input) {
    return input == GAME_INPUT_CLICK   ? CORE_WIDGET_BUTTON
           : input == GAME_INPUT_SLIDE ? CORE_WIDGET_SLIDER
           : input == GAME_INPUT_ENTER ? CORE_WIDGET_ENTRY
                                       : CORE_WIDGET_SLOT;
}

static const CoreWidget *widget_of(const Match *match, const GameWidgetTarget *target) {
    return &match->list.at[target->widget];
}

static bool fail_to_find(const Match *match, CoreWidgetKind kind, const char *name,
                         CoreError *error) {
    CoreSuggestion suggestion = {.typed = name};
    for (int i = 0; error && i < match->list.count; i++)
        if (match->list.at[i].kind == (uint32_t)kind)
            core_suggestion_offer(&suggestion,
                                  core_widgets_text(&match->list, match->list.at[i].name));
    char shown[SHOWN_BYTES], best[SHOWN_BYTES];
    return error &&
           core_fail(error, "%s%s has no %s '%s'%s",
                     match->open ? "the screen " : "no screen is open, and the HUD",
                     match->open ? match->open->definition->name : "", core_widget_kinds[kind],
                     core_text_printable(name, shown, sizeof shown),
                     core_hint(suggestion.best
                                   ? core_text_printable(suggestion.best, best, sizeof best)
                                   : NULL)
                         .text);
}

// These give no reason if `error` is NULL.

static bool find_target(const Match *match, CoreWidgetKind kind, const char *name,
                        const GameWidgetTarget **found, CoreError *error) {
    const int index = core_widgets_find(&match->list, name);
    for (int i = 0; i < match->targets.count && !*found; i++)
        if (match->targets.at[i].widget == index) *found = &match->targets.at[i];
    if (!*found || widget_of(match, *found)->kind != (uint32_t)kind)
        return fail_to_find(match, kind, name, error);
    char shown[SHOWN_BYTES];
    return !(widget_of(match, *found)->flags & CORE_WIDGET_DISABLED) ||
           (error && core_fail(error, "the %s '%s' is not enabled", core_widget_kinds[kind],
                               core_text_printable(name, shown, sizeof shown)));
}

static bool check_typed(const CoreWidget *entry, const char *text, CoreError *error) {
    const size_t length = strlen(text);
    int characters = 0;
    bool is_plain = core_text_valid_length((const uint8_t *)text, length) == length;
    for (; *text; characters++) is_plain &= !core_text_is_control(core_text_next(&text));
    return (is_plain && characters <= entry->count) ||
           (error && core_fail(error, "the entry takes at most %d characters, and no control code",
                               entry->count));
}

static bool match_closing(Game *game, const GamePlayer *player, const Match *match,
                          CoreError *error) {
    if (!match->open) return error && core_fail(error, "no screen is open");
    return game_screen_says(game, player, match->open, GDL_KEY_CLOSABLE, true) ||
           (error &&
            core_fail(error, "the screen %s is not \"Closable\"", match->open->definition->name));
}

static bool match_event(Game *game, const GamePlayer *player, const GameInputEvent *event,
                        Match *match, CoreError *error) {
    if (!player || !player->object || game->outcome != GAME_UNDECIDED)
        return error && core_fail(error, "nobody is playing");
    if (!game_screen_input_is_sound(event))
        return error && core_fail(error, "a name, a text or a number is missing or out of range");
    match->open = game_lasting_screen(game, player);
    if (event->kind == GAME_INPUT_CLOSE) return match_closing(game, player, match, error);
    game_resolve_screen(game, player, match->open, &match->list, &match->targets);
    const CoreWidgetKind kind = kind_for(event->kind);
    if (!find_target(match, kind, event->text, &match->target, error)) return false;
    if (event->kind == GAME_INPUT_ENTER)
        return check_typed(widget_of(match, match->target), event->other, error);
    return event->kind != GAME_INPUT_DRAG ||
           find_target(match, kind, event->other, &match->other, error);
}

bool game_check_screen_input(Game *game, const GameInputEvent *event, CoreError *error) {
    const GamePlayer *player = game_find_player(game, event->player);
    if (player && player->screens.is_told) return true; // Only the server can tell.
    Match match = {0};
    const int watched = game_turn_to_player(game, event->player);
    const bool fits = match_event(game, player, event, &match, error);
    game_turn_to(game, watched);
    free_match(&match);
    return fits;
}

// It starts afresh, as a handler does, and goes on in later ticks if it has to wait.
static void react(Game *game, GamePlayer *player, const Match *match,
                  const GameWidgetTarget *target, GdlDatum value) {
    const GdlDefinition *reaction = target->syntax->reaction;
    GameObject *object = player->object;
    GdlMind *mind = reaction && object ? game_reaction(game, object, reaction->routine) : NULL;
    if (!mind) return;
    game_attend(game, object, ++game->minds.delivered_events);
    game_note_event(game, object, reaction->routine, game_new_prompting(game, player));
    game_restart_handler(game, mind, value, value);
    const int outer =
        reaction->parameter_count - gdl_widget_forms[target->syntax->kind].has_variable;
    for (int i = 0; i < outer; i++) mind->locals[i] = match->targets.values.at[target->values + i];
    game_run_handler(game, mind, player);
    game->minds.thinker = NULL;
}

// Dividing by 10 gives 0.3, where multiplying by 0.1 would not.
static GdlDatum snap(const CoreWidget *slider, double value) {
    const double least = slider->least, step = slider->step;
    value = core_clamp_real(value, least, slider->most);
    if (!(step > 1e-9)) return gdl_float(value);
    const double steps = round((value - least) / step), parts = round(1 / step);
    value = fmin(parts * step == 1 ? (least * parts + steps) / parts : least + steps * step,
                 slider->most);
    return step == floor(step) && value == floor(value) ? gdl_int((int64_t)value)
                                                        : gdl_float(value);
}

static void move_quickly(Game *game, GamePlayer *player, const Match *match, double amount) {
    bool *has_taken = calloc((size_t)match->targets.count, sizeof *has_taken);
    if (game_has_memory(game, has_taken != NULL) &&
        game_move_from_slot(game, &match->list, &match->targets, match->target, amount,
                            has_taken)) {
        react(game, player, match, match->target, gdl_none());
        for (int i = 0; has_taken && i < match->targets.count; i++)
            if (has_taken[i]) react(game, player, match, &match->targets.at[i], gdl_none());
    }
    free(has_taken);
}

static void play(Game *game, GamePlayer *player, const GameInputEvent *event, const Match *match) {
    const GameWidgetTarget *target = match->target;
    switch (event->kind) {
    case GAME_INPUT_CLICK:
        react(game, player, match, target, gdl_none());
        break;
    case GAME_INPUT_SLIDE:
        react(game, player, match, target, snap(widget_of(match, target), event->value));
        break;
    case GAME_INPUT_ENTER:
        react(game, player, match, target,
              gdl_string(gdl_machine_string(&game->machine, event->other, strlen(event->other))));
        break;
    case GAME_INPUT_DRAG:
        if (!game_drag_between_slots(game, target, match->other, event->value)) break;
        react(game, player, match, target, gdl_none());
        react(game, player, match, match->other, gdl_none());
        break;
    case GAME_INPUT_MOVE:
        move_quickly(game, player, match, event->value);
        break;
    case GAME_INPUT_DROP:
        if (game_drop_from_slot(game, target, event->value))
            react(game, player, match, target, gdl_none());
        break;
    default:
        game_close_screen(game, player);
    }
}

void game_play_screen_input(Game *game, GamePlayer *player, const GameInputEvent *event) {
    Match match = {0};
    if (match_event(game, player, event, &match, NULL)) {
        // Random goes by the number of an event in its tick. These come after any that a tick has.
        game->minds.delivered_events =
            core_mix64((uint64_t)++player->screens.inputs) % (1U << 30) + (1U << 30);
        play(game, player, event, &match);
        game_forget_shown(game);
    }
    free_match(&match);
}
