// Players join, go away and come back.
#include "game/state/company.h"
#include "game/state/stages.h"
#include "game/systems/arrival.h"
#include "game/systems/systems.h"
#include "game/systems/travel.h"

#include <assert.h>

static void come_back(Game *game, GamePlayer *player) {
    game_list_players(game);
    game->roster.has_changed = true;
    if (!player->object) return;
    player->object->level = player->level;
    game_place_again(game, player->object);
}

// With nobody present, the level at hand is only that of whoever left last.
static int level_for_newcomer(const Game *game) {
    if (game_player_count(game) > 0) return game_main_level(game);
    for (int i = 0; i < game->level_count; i++)
        if (game->levels[i].definition == game->options.level) return i;
    return 0;
}

void game_join(Game *game, int number, const char *name) {
    assert(game_has_room_for_player(game));
    GamePlayer *player = game_known_player(game, number);
    const bool has_place = player && player->level >= 0;
    const bool is_returning = has_place && !game_lacks_body(game, player);
    const int level = has_place ? player->level : level_for_newcomer(game);
    if (!game_close_empty_levels(game, level) || !game_take_up_level(game, level)) return;
    if (!player) player = game_list_player(game, number);
    if (!player) return;
    if (name[0]) game_name_player(player, name);
    player->is_away = false;
    player->level = level;
    if (!game_spawn_players(game)) return;
    (is_returning ? come_back : game_admit_player)(game, player);
    if (player->object)
        game_send_engine_event(game, player->object, GDL_EVENT_JOINED, gdl_none(),
                               gdl_bool(!is_returning));
    game_note_walls_near_players(game);
    game_settle(game);
    game_review_population(game, game_player_count(game) > 1 ? GAME_REVIEW_NEAR : GAME_REVIEW_ALL);
}

void game_go_away(Game *game, GamePlayer *player) {
    game_turn_to(game, player->level);
    if (player->object)
        game_send_engine_event(game, player->object, GDL_EVENT_LEFT, gdl_none(), gdl_none());
    game_deliver_events(game);
    game_release_player(player);
    player->is_away = true;
    if (player->object) player->object->level = GAME_AWAY;
    game_keep_live_levels(game);
}
