// Opening and closing screens.
#include "game/calls/calls.h"
#include "game/screens/opening.h"

static GdlResults open_screen(GdlMachine *machine, const GdlDatum *arguments) {
    Game *game = game_of(machine);
    const GdlDefinition *screen = game_find_screen(game, arguments[1].string->text);
    if (screen)
        game_open_screen(game, game_player_argument(machine, arguments), screen, arguments + 2);
    return gdl_succeeds_if(screen != NULL);
}

static GdlResults close_screen(GdlMachine *machine, const GdlDatum *arguments) {
    game_close_screen(game_of(machine), game_player_argument(machine, arguments));
    return GDL_SUCCESS;
}

static GdlDatum screen_name(GdlMachine *machine, const GdlDatum *arguments) {
    const GdlDefinition *open = game_player_argument(machine, arguments)->screens.open.definition;
    return gdl_string(open ? gdl_machine_string(machine, open->name, strlen(open->name)) : NULL);
}

const GdlHostCall game_screen_calls[] = {
    {"Screen.Open", .action = open_screen},
    {"Screen.Close", .action = close_screen},
    {"Screen.Name", .query = screen_name},
    {0},
};
