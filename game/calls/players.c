// The players, and what moves them to another level or ends their game.
#include "game/calls/calls.h"

static GdlDatum list_of(GdlMachine *machine, const GamePlayers *players) {
    int count = 0;
    for (int i = 0; i < players->count; i++)
        count += players->at[i]->object && !players->at[i]->is_away;
    GdlMembers *list = gdl_machine_list(machine, count);
    for (int i = 0, listed = 0; list && i < players->count; i++)
        if (players->at[i]->object && !players->at[i]->is_away)
            list->at[listed++] = game_datum_of(players->at[i]->object);
    return gdl_members(list);
}

static GdlDatum all_players(GdlMachine *machine, const GdlDatum *arguments) {
    (void)arguments;
    return list_of(machine, &game_of(machine)->everyone);
}

static GdlDatum players_in_level(GdlMachine *machine, const GdlDatum *arguments) {
    (void)arguments;
    return list_of(machine, &game_of(machine)->players);
}

static GdlDatum nearest_player(GdlMachine *machine, const GdlDatum *arguments) {
    const Game *game = game_of(machine);
    const GameObject *self =
        arguments->type == GDL_TYPE_POSITION ? NULL : game_argument(machine, arguments);
    CoreVec3 point;
    if (!game_locate(machine, arguments, &point) ||
        !gdl_machine_spend(machine, game->players.count))
        return gdl_none();
    const GameObject *nearest = game_nearest_other_player(game, point, self);
    const bool is_near =
        nearest && core_vec3_length(core_vec3_subtract(nearest->position, point)) <=
                       gdl_number_or(&arguments[1], INFINITY);
    return game_datum_of(is_near ? nearest : NULL);
}

static GdlDatum name(GdlMachine *machine, const GdlDatum *arguments) {
    if (arguments->type == GDL_TYPE_LEVEL) return gdl_string(game_current(game_of(machine))->name);
    const char *text = game_player_argument(machine, arguments)->name;
    return gdl_string(gdl_machine_string(machine, text, strlen(text)));
}

static GdlDatum is_present(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_bool(!game_player_argument(machine, arguments)->is_away);
}

// NULL if `who` is the level, or was left out.
static GamePlayer *named_player(GdlMachine *machine, const GdlDatum *who) {
    return who->type == GDL_TYPE_PLAYER ? game_player_argument(machine, who) : NULL;
}

static GdlResults load(GdlMachine *machine, const GdlDatum *arguments) {
    const Game *game = game_of(machine);
    const GameLevel *level = game_meaning(arguments[1].string)->level;
    if (!level) return GDL_FAILURE;
    const bool is_implied =
        arguments[2].type == GDL_TYPE_NONE && machine->self.type != GDL_TYPE_LEVEL;
    GamePlayer *player = named_player(machine, is_implied ? &machine->player : &arguments[2]);
    if (player) player->next_level = (int)(level - game->levels);
    for (int i = 0; !player && i < game->players.count; i++)
        game->players.at[i]->next_level = (int)(level - game->levels);
    return GDL_SUCCESS;
}

static GdlResults end(GdlMachine *machine, const GdlDatum *arguments) {
    Game *game = game_of(machine);
    for (GameOutcome outcome = GAME_WON; outcome <= GAME_TIE; outcome++) {
        if (strcmp(arguments[1].string->text, game_outcome_name(outcome)) != 0) continue;
        game_decide(game, outcome,
                    arguments[2].type == GDL_TYPE_NONE ? game->minds.concerned
                                                       : named_player(machine, &arguments[2]));
        return GDL_SUCCESS;
    }
    return GDL_FAILURE;
}

static GdlResults reset(GdlMachine *machine, const GdlDatum *arguments) {
    Game *game = game_of(machine);
    const GameLevel *level = arguments[1].type == GDL_TYPE_NONE
                                 ? game_current(game)
                                 : game_meaning(arguments[1].string)->level;
    if (level) game->levels[level - game->levels].awaits_reset = true;
    return gdl_succeeds_if(level != NULL);
}

const GdlHostCall game_company_calls[] = {
    {"PlayersHere", .query = players_in_level},
    {"Players", .query = all_players},
    {"NearestPlayer", .query = nearest_player},
    {"Name", .query = name},
    {"IsPresent", .query = is_present},
    {"Load", .action = load},
    {"Reset", .action = reset},
    {"End", .action = end},
    {0},
};
