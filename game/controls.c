// The state of the buttons and axes.
#include "game/state.h"

GameControl game_control(const Game *game, const GdlString *name) {
    for (int i = 0; i < game->control_count; i++)
        if (game->controls[i].name == name) return game->controls[i];
    return (GameControl){0};
}

void game_end_input(Game *game) {
    int kept = 0;
    for (int i = 0; i < game->control_count; i++) {
        GameControl control = game->controls[i];
        control.was_pressed = false;
        if (control.is_held || control.axis != 0) game->controls[kept++] = control;
    }
    game->control_count = kept;
}

bool game_input_to_release(const Game *game, GameInputEvent *event) {
    for (int i = 0; i < game->control_count; i++) {
        const GameControl *control = &game->controls[i];
        if (!control->is_held && control->axis == 0) continue;
        *event = (GameInputEvent){.kind = control->is_held ? GAME_INPUT_RELEASE : GAME_INPUT_AXIS,
                                  .text = control->name->text};
        return true;
    }
    return false;
}

bool game_input_is_news(const Game *game, const GameInputEvent *event) {
    if (event->kind == GAME_INPUT_PRESS || event->kind == GAME_INPUT_EDIT) return true;
    GameControl control = {0};
    for (int i = 0; i < game->control_count; i++)
        if (strcmp(game->controls[i].name->text, event->text) == 0) control = game->controls[i];
    return event->kind == GAME_INPUT_AXIS ? control.axis != event->value : control.is_held;
}

static bool apply_edit(Game *game, const char *command, CoreError *error) {
    const GameHost *host = &game->options.host;
    if (!host->edit) return core_fail(error, "edits cannot be played here");
    return host->edit(host->context, command, error);
}

bool game_send_input(Game *game, const GameInputEvent *event, CoreError *error) {
    if (event->kind == GAME_INPUT_EDIT) return apply_edit(game, event->text, error);
    if (!game_input_is_news(game, event)) return true;
    GdlString *name = gdl_heap_string(&game->machine.heap, event->text, strlen(event->text));
    if (!name) return core_fail_out_of_memory(error);
    int index = 0;
    while (index < game->control_count && game->controls[index].name != name) index++;
    if (index == GAME_MAX_CONTROLS)
        return core_fail(error, "more than %d buttons and axes are in use at once",
                         GAME_MAX_CONTROLS);
    if (index == game->control_count)
        game->controls[game->control_count++] = (GameControl){.name = name};

    GameControl *control = &game->controls[index];
    if (event->kind == GAME_INPUT_AXIS)
        control->axis = isfinite(event->value) ? event->value : 0;
    else
        control->is_held = event->kind == GAME_INPUT_PRESS;
    control->was_pressed |= event->kind == GAME_INPUT_PRESS;
    return true;
}
