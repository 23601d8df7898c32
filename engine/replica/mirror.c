#include "engine/replica/mirror.h"

#include "engine/replica/edit_limits.h"
#include "engine/scene/internal.h"
#include "game/replica/server/server.h"

#include <stdlib.h>

_Static_assert((int)GAME_MAX_DATAGRAM_BYTES <= (int)ENGINE_MAX_UNRELIABLE_BYTES &&
                   (int)GAME_MAX_CHUNK_BYTES < (int)ENGINE_MAX_RELIABLE_BYTES,
               "messages are as short as the link is promised");

enum { EDITED_CELLS_A_TICK = 1 << 13 };

struct EngineMirror {
    EngineScene *scene;
    EngineGameSession *session;
    GameServer *server;
    uint64_t digest;
    bool may_edit[GAME_MAX_PLAYERS];
};

static double play(void *context, const GameInputEvent *given) {
    EngineMirror *mirror = context;
    GameInputEvent event = *given;
    double cells = 0;
    CoreError ignored;
    if (event.kind == GAME_INPUT_EDIT) {
        event.text = engine_guest_line(event.text);
        if (!mirror->may_edit[event.player] ||
            !engine_measure_guest_edit(mirror->scene, event.text, &cells, &ignored))
            return 0;
    }
    engine_game_send(mirror->session, &event, &ignored);
    return cells / EDITED_CELLS_A_TICK;
}

EngineMirror *engine_mirror_create(EngineScene *scene, EngineGameSession *session, EngineLink link,
                                   CoreError *error) {
    EngineMirror *mirror = calloc(1, sizeof *mirror);
    GameServer *server = mirror ? game_server_create((GameLink){link.context, link.send},
                                                     (GameInputSink){mirror, play})
                                : NULL;
    if (!server) {
        free(mirror);
        core_fail_out_of_memory(error);
        return NULL;
    }
    *mirror = (EngineMirror){scene, session, server, .digest = scene->digest};
    game_server_attach(server, engine_game(session));
    return mirror;
}

void engine_mirror_destroy(EngineMirror *mirror) {
    if (!mirror) return;
    if (engine_game(mirror->session))
        engine_game(mirror->session)->options.listener = (GameListener){0};
    game_server_destroy(mirror->server);
    free(mirror);
}

bool engine_mirror_admit(EngineMirror *mirror, int player, CoreError *error) {
    if (!game_is_playing(engine_game(mirror->session), player))
        return core_fail(error, "the game has no player %d", player);
    mirror->may_edit[player] = false;
    return game_server_admit(mirror->server, player) || core_fail_out_of_memory(error);
}

void engine_mirror_dismiss(EngineMirror *mirror, int player) {
    if (game_server_has_guest(mirror->server, player))
        game_server_dismiss(mirror->server, player, engine_game(mirror->session));
}

void engine_mirror_allow_editing(EngineMirror *mirror, int player, bool is_allowed) {
    if (!game_server_has_guest(mirror->server, player)) return;
    mirror->may_edit[player] = is_allowed;
    game_server_set_editor(mirror->server, player, is_allowed);
}

bool engine_mirror_receive(EngineMirror *mirror, int player, const uint8_t *bytes, size_t size,
                           CoreError *error) {
    return !game_server_has_guest(mirror->server, player) ||
           game_server_receive(mirror->server, player, (CoreBytes){(uint8_t *)bytes, size}, error);
}

bool engine_mirror_take_input(EngineMirror *mirror, CoreError *error) {
    game_server_play_input(mirror->server);
    return game_check(engine_game(mirror->session), error);
}

bool engine_mirror_publish(EngineMirror *mirror, CoreError *error) {
    return game_server_publish(mirror->server, error);
}

bool engine_mirror_follow(EngineMirror *mirror, EngineScene *scene) {
    const bool has_changed = scene->digest != mirror->digest;
    mirror->scene = scene;
    mirror->digest = scene->digest;
    for (int player = 0; has_changed && player < GAME_MAX_PLAYERS; player++)
        engine_mirror_dismiss(mirror, player);
    game_server_attach(mirror->server, engine_game(mirror->session));
    return has_changed;
}
