#include "game/screens/opening.h"

#include "core/base/spelling.h"
#include "game/screens/glance.h"
#include "game/stacks/stacks.h"
#include "game/state/arm.h"

enum { LEEWAY = 3 }; // Cells beyond a player's reach, so that a nudge does not close a chest.

const GdlDefinition *game_find_screen(const Game *game, const char *name) {
    const GdlDefinition *found = gdl_game_find(game->options.definition, GDL_KIND_SCREEN, name);
    return found && !found->subject.is_player && found->parameter_count <= GDL_MAX_OPENING_ARGUMENTS
               ? found
               : NULL;
}

static void tell_player(Game *game, const GamePlayer *player, GdlEngineEvent event) {
    if (!game->catalog.engine_handlers[event] || !player->object) return;
    GdlString *name =
        gdl_heap_permanent(&game->machine.heap, player->screens.open.definition->name);
    if (game_has_memory(game, name != NULL))
        game_send_engine_event(game, player->object, event, gdl_none(), gdl_string(name));
}

bool game_close_screen(Game *game, GamePlayer *player) {
    if (!player->screens.open.definition) return false;
    tell_player(game, player, GDL_EVENT_SCREEN_CLOSED);
    player->screens.open = (GameOpenScreen){0};
    return true;
}

void game_open_screen(Game *game, GamePlayer *player, const GdlDefinition *definition,
                      const GdlDatum arguments[GDL_MAX_OPENING_ARGUMENTS]) {
    GameOpenScreen *open = &player->screens.open;
    const bool is_new = open->definition != definition;
    if (is_new) game_close_screen(game, player);
    *open = (GameOpenScreen){definition, .level = game_current(game)->key};
    for (int i = 0; i < GDL_MAX_OPENING_ARGUMENTS; i++)
        open->arguments[i] = i < definition->parameter_count ? arguments[i] : gdl_none();
    if (is_new) tell_player(game, player, GDL_EVENT_SCREEN_OPENED);
}

static bool is_gone(const Game *game, const GameOpenScreen *screen, const GdlDatum *argument) {
    if (argument->type == GDL_TYPE_POSITION) return screen->level != game_current(game)->key;
    return argument->type & GDL_TYPE_OBJECT && !game_resolve(game, argument);
}

static bool is_distant_holder(Game *game, const GameObject *viewer, const GdlDatum *argument) {
    const GameObject *object =
        argument->type & GDL_TYPE_OBJECT ? game_resolve(game, argument) : NULL;
    if (object ? object->level == GAME_CARRIED : argument->type != GDL_TYPE_POSITION) return false;
    const GameBody body = object ? object->body : (GameBody){.position = argument->position};
    if ((!object || object->level == viewer->level) &&
        game_body_gap(&viewer->body, &body) <= game_arm_length(game, viewer) + LEEWAY)
        return false;
    GameStacks stacks;
    game_read_stacks(game, *argument, &stacks);
    return stacks.count > 0;
}

// What a screen has in place of a "While".
static bool are_holders_near(Game *game, const GamePlayer *player, const GameOpenScreen *screen) {
    for (int i = 0; i < screen->definition->parameter_count; i++)
        if (is_distant_holder(game, player->object, &screen->arguments[i])) return false;
    return true;
}

static bool can_last(Game *game, const GamePlayer *player, const GameOpenScreen *screen) {
    for (int i = 0; i < screen->definition->parameter_count; i++)
        if (is_gone(game, screen, &screen->arguments[i])) return false;
    if (!player->object) return false;
    return gdl_widget_property(&screen->definition->screen->head, GDL_KEY_WHILE)
               ? game_screen_says(game, player, screen, GDL_KEY_WHILE, true)
               : are_holders_near(game, player, screen);
}

const GameOpenScreen *game_lasting_screen(Game *game, const GamePlayer *player) {
    const GameOpenScreen *open = &player->screens.open;
    return open->definition && game->outcome == GAME_UNDECIDED && can_last(game, player, open)
               ? open
               : NULL;
}

void game_forget_shown(const Game *game) {
    for (int i = 0; i < game->players.count; i++) {
        GameScreens *screens = &game->players.at[i]->screens;
        screens->screen.is_fresh = screens->layouts.is_fresh = false;
    }
}

static GameControl *find_press(GamePlayer *player, const GdlDefinition *screen) {
    const char *button = screen->screen->button;
    for (int i = 0; button && i < player->control_count; i++)
        if (player->controls[i].was_pressed &&
            core_spelling_is_same(player->controls[i].name->text, button))
            return &player->controls[i];
    return NULL;
}

// The press is used up, or the "Use" that closed a chest would open it again.
static void use_up(GameControl *press) { press->was_pressed = press->is_held = false; }

static void open_by_button(Game *game, GamePlayer *player) {
    const GdlScreens *screens = gdl_game_screens(game->options.definition);
    for (int i = 0; i < screens->opener_count; i++) {
        const GameOpenScreen screen = {.definition = screens->openers[i]};
        GameControl *press = find_press(player, screen.definition);
        if (!press || !can_last(game, player, &screen)) continue;
        use_up(press);
        game_open_screen(game, player, screen.definition, screen.arguments);
        return;
    }
}

static void tend(Game *game, GamePlayer *player) {
    const GameOpenScreen *open = game_lasting_screen(game, player);
    GameControl *press = open ? find_press(player, open->definition) : NULL;
    if (press) use_up(press);
    if (press || !open) game_close_screen(game, player);
    if (!open) open_by_button(game, player);
}

void game_tend_screens(Game *game) {
    if (gdl_game_screens(game->options.definition)->count == 0) return;
    game_forget_shown(game);
    for (int i = 0; i < game->players.count; i++) tend(game, game->players.at[i]);
}
