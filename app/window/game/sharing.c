#include "app/window/game/sharing.h"

#include "core/os/clock.h"

bool app_sharing_tick(AppSharing sharing, EngineGameSession *session, CoreError *error) {
    if (sharing.guest) net_guest_tick(sharing.guest);
    if (!sharing.server) return sharing.guest || engine_game_tick(session, error);
    net_server_poll(sharing.server, core_clock_seconds());
    const GameOutcome before = game_outcome(engine_game(session));
    if (!net_server_tick(sharing.server, error)) {
        net_server_announce(sharing.server, "The game has met an error, and waits for the host");
        return false;
    }
    // Whoever is in the editor sees nothing else of it.
    const GameOutcome outcome = game_outcome(engine_game(session));
    if (outcome != before)
        net_server_announce(sharing.server, "The game is over: %s", game_outcome_name(outcome));
    return true;
}

bool app_sharing_follow(AppSharing sharing, EngineScene *scene, const char *news,
                        CoreError *error) {
    if (!sharing.server) return true;
    if (!net_server_follow(sharing.server, scene, error)) return false;
    net_server_announce(sharing.server, "%s", news);
    return true;
}

void app_sharing_stop_serving(AppSharing *sharing) {
    net_server_close(sharing->server);
    sharing->server = NULL;
}

const NetRoom *app_sharing_room(AppSharing sharing) {
    return sharing.server ? net_server_room(sharing.server) : net_guest_room(sharing.guest);
}

int app_sharing_number(AppSharing sharing, const NetPlayer *player) {
    return sharing.server
               ? player->player
               : engine_replica_swap_player(net_guest_replica(sharing.guest), player->player);
}

int app_sharing_name_tags(AppSharing sharing, const Game *game,
                          EngineNameTag tags[APP_MOST_NAME_TAGS]) {
    const NetRoom *room = app_sharing_is_on(sharing) ? app_sharing_room(sharing) : NULL;
    int count = 0;
    for (int i = 0; room && i < room->player_count; i++) {
        const int number = app_sharing_number(sharing, &room->players[i]);
        const GameId body = game_player(game, number);
        if (number != 0 && body.number)
            tags[count++] = (EngineNameTag){.object = body.number, .text = room->players[i].name};
    }
    return count;
}
