#include "engine/session/guests.h"

#include "core/base/text.h"

static bool is_known(const Game *game, int player) {
    return game_player_name(game, player) != NULL;
}

static bool check_name(const Game *game, int player, const char *name, CoreError *error) {
    char shown[2 * GAME_MAX_PLAYER_NAME_BYTES];
    for (int other = 0; other < GAME_MAX_PLAYERS; other++)
        if (other != player && is_known(game, other) &&
            core_text_equal_any_case(name, strlen(name), game_player_name(game, other)))
            return core_fail(error, "the name '%s' is another player's",
                             core_text_printable(name, shown, sizeof shown));
    return true;
}

static bool is_up_for_adoption(const Game *game) {
    for (int player = 1; player < GAME_MAX_PLAYERS; player++)
        if (is_known(game, player)) return false;
    return game_is_away(game, 0) && !game_player_identity(game, 0)[0];
}

// Number 0 is for whoever opens the world.
static int find_place(const Game *game, const char *identity, bool may_adopt) {
    const int own = game_player_with_identity(game, identity);
    if (own != GAME_NO_PLAYER) return own;
    if (may_adopt && is_up_for_adoption(game)) return 0;
    for (int player = 1; player < GAME_MAX_PLAYERS; player++)
        if (!is_known(game, player)) return player;
    return GAME_NO_PLAYER;
}

static bool send(EngineGameSession *session, int player, GameInputKind kind, const char *text,
                 CoreError *error) {
    return engine_game_send(session,
                            &(GameInputEvent){.kind = kind, .text = text, .player = player}, error);
}

static bool check_identity(const char *identity, CoreError *error) {
    return (identity[0] && game_is_identity(identity)) || core_fail(error, "that is no identity");
}

bool engine_game_admit(EngineGameSession *session, const char *identity, const char *name,
                       bool may_adopt, int *player, CoreError *error) {
    Game *game = engine_game(session);
    const int place = find_place(game, identity, may_adopt);
    if (place == GAME_NO_PLAYER)
        return core_fail(error, "this world has had %d players, and has no room for more",
                         GAME_MAX_PLAYERS);
    if (game_is_playing(game, place)) return core_fail(error, "you are in this game already");
    if (!check_identity(identity, error) || !check_name(game, place, name, error) ||
        !send(session, place, GAME_INPUT_JOIN, name, error))
        return false;
    *player = place;
    return game_set_identity(game, place, identity, error);
}

bool engine_game_dismiss(EngineGameSession *session, int player, CoreError *error) {
    Game *game = engine_game(session);
    return !game_is_playing(game, player) || send(session, player, GAME_INPUT_AWAY, "", error);
}

bool engine_game_name_host(EngineGameSession *session, const char *identity, const char *name,
                           CoreError *error) {
    Game *game = engine_game(session);
    return (!name[0] ||
            (check_name(game, 0, name, error) && send(session, 0, GAME_INPUT_JOIN, name, error))) &&
           (!identity[0] || game_set_identity(game, 0, identity, error));
}
