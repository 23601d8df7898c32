// Takes input.
#include "core/base/spelling.h"
#include "game/game.h"
#include "game/state/stages.h"
#include "game/systems/systems.h"

bool game_input_to_release(const Game *game, int number, GameInputEvent *event) {
    const GamePlayer *player = game_find_player(game, number);
    for (int i = 0; player && i < player->control_count; i++) {
        const GameControl *control = &player->controls[i];
        if (!control->is_held && control->axis == 0) continue;
        *event = (GameInputEvent){.kind = control->is_held ? GAME_INPUT_RELEASE : GAME_INPUT_AXIS,
                                  .text = control->name->text,
                                  .player = number};
        return true;
    }
    return false;
}

static bool asks_for_smooth(const GameInputEvent *event) {
    return strcmp(event->text, GAME_SMOOTH_SURFACE) == 0;
}

bool game_input_is_news(const Game *game, const GameInputEvent *event) {
    if (event->kind == GAME_INPUT_SURFACE) return asks_for_smooth(event) != game->is_smooth;
    if (game_input_is_for_screen(event)) return game_screen_input_is_sound(event);
    const GamePlayer *player = game_find_player(game, event->player);
    if (!player || (event->kind != GAME_INPUT_RELEASE && event->kind != GAME_INPUT_AXIS))
        return true;
    GameControl control = {0};
    for (int i = 0; i < player->control_count; i++)
        if (core_spelling_is_same(player->controls[i].name->text, event->text))
            control = player->controls[i];
    return event->kind == GAME_INPUT_AXIS ? control.axis != event->value : control.is_held;
}

static bool apply_edit(Game *game, const GameInputEvent *event, CoreError *error) {
    const GameHost *host = &game->options.host;
    if (!host->edit) return core_fail(error, "edits cannot be played here");
    const int watched = game_turn_to_player(game, event->player);
    const bool is_done = host->edit(host->context, event->text, error);
    game_turn_to(game, watched);
    return is_done;
}

// With its accents in the form that the game has.
static const char *as_read(const Game *game, const char *name) {
    const GdlProgram *program = game->machine.program;
    for (int i = 0; i < program->reading_count; i++)
        if (core_spelling_is_same(program->readings[i].start, name))
            return program->readings[i].start;
    return name;
}

static bool set_control(Game *game, GamePlayer *player, const GameInputEvent *event,
                        CoreError *error) {
    if (!game_input_is_news(game, event)) return true;
    const char *text = as_read(game, event->text);
    GdlString *name = gdl_heap_string(&game->machine.heap, text, strlen(text));
    if (!name) return core_fail_out_of_memory(error);
    int index = 0;
    while (index < player->control_count && player->controls[index].name != name) index++;
    if (index == GAME_MAX_CONTROLS)
        return core_fail(error, "more than %d buttons and axes are in use at once",
                         GAME_MAX_CONTROLS);
    if (index == player->control_count)
        player->controls[player->control_count++] = (GameControl){.name = name};

    GameControl *control = &player->controls[index];
    if (event->kind == GAME_INPUT_AXIS)
        control->axis = isfinite(event->value) ? event->value : 0;
    else
        control->is_held = event->kind == GAME_INPUT_PRESS;
    control->was_pressed |= event->kind == GAME_INPUT_PRESS;
    return true;
}

bool game_send_input(Game *game, const GameInputEvent *event, CoreError *error) {
    if (event->kind == GAME_INPUT_EDIT) return apply_edit(game, event, error);
    if (event->kind == GAME_INPUT_SURFACE)
        return game_set_surface(game, asks_for_smooth(event)) || core_fail_out_of_memory(error);
    if (event->kind == GAME_INPUT_JOIN)
        return game_join_as(game, event->player, event->text, error);
    if (event->kind == GAME_INPUT_LEAVE && game_known_player(game, event->player))
        return game_remove_player(game, event->player, error);
    GamePlayer *player = game_find_player(game, event->player);
    if (!player)
        return core_fail(error,
                         game_is_away(game, event->player) ? "player %d is away"
                                                           : "the game has no player %d",
                         event->player);
    if (game_input_is_for_screen(event)) return game_use_screen(game, event, error);
    if (event->kind == GAME_INPUT_AWAY) return game_send_away(game, event->player, error);
    return set_control(game, player, event, error);
}
