#include "engine/replica/mirror.h"

#include "engine/scene/edit_script.h"
#include "engine/scene/internal.h"
#include "game/replica/server/server.h"

#include <stdio.h>
#include <stdlib.h>

_Static_assert((int)GAME_MAX_DATAGRAM_BYTES <= (int)ENGINE_MAX_UNRELIABLE_BYTES &&
                   (int)GAME_MAX_CHUNK_BYTES < (int)ENGINE_MAX_RELIABLE_BYTES,
               "messages are as short as the link is promised");

// A guest's edits, by the cells in their boxes. Each may also set off handlers, flow and collapse.
enum { MOST_EDITED_CELLS = 1 << 20, EDITED_CELLS_A_TICK = 1 << 13, LONGEST_EDIT = 1024 };

typedef struct {
    bool may_edit;
    double edit_debt; // In cells.
} Rights;

struct EngineMirror {
    EngineScene *scene;
    EngineGameSession *session;
    GameServer *server;
    uint64_t digest;
    Rights rights[GAME_MAX_PLAYERS];
};

// INFINITY for what a guest may never do: read a file, undo what may be another's, or reach too
// far.
static double cells_of_line(EngineScene *scene, const char *command) {
    char text[GAME_INPUT_LINE_BYTES];
    (void)snprintf(text, sizeof text, "%s", command);
    if (engine_script_line_stamp(text)) return INFINITY;
    (void)snprintf(text, sizeof text, "%s", command);
    EngineScriptLine line;
    if (!engine_parse_script_line(scene, text, &line, &(CoreError){0}) ||
        line.kind != ENGINE_LINE_EDIT || line.edit.kind == SVO_EDIT_STAMP)
        return INFINITY;
    if (line.edit.kind == SVO_EDIT_SPHERE) {
        const double side = 2 * line.edit.radius + 1;
        return side * side * side;
    }
    for (int axis = 0; axis < 3; axis++)
        if ((double)line.edit.box.high.at[axis] - line.edit.box.low.at[axis] > LONGEST_EDIT)
            return INFINITY;
    return core_box_volume(line.edit.box);
}

// Each of a guest's lines is a step of its own, since others' may come between.
static void play(void *context, const GameInputEvent *given) {
    EngineMirror *mirror = context;
    GameInputEvent event = *given;
    if (event.kind == GAME_INPUT_EDIT) {
        Rights *rights = &mirror->rights[event.player];
        if (strncmp(event.text, "and ", strlen("and ")) == 0) event.text += strlen("and ");
        const double cells = rights->may_edit ? cells_of_line(mirror->scene, event.text) : INFINITY;
        if (!(rights->edit_debt + cells <= MOST_EDITED_CELLS)) return;
        rights->edit_debt += cells;
    }
    engine_game_send(mirror->session, &event, &(CoreError){0});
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
    mirror->rights[player] = (Rights){0};
    return game_server_admit(mirror->server, player) || core_fail_out_of_memory(error);
}

void engine_mirror_dismiss(EngineMirror *mirror, int player) {
    if (game_server_has_guest(mirror->server, player))
        game_server_dismiss(mirror->server, player, engine_game(mirror->session));
}

void engine_mirror_allow_editing(EngineMirror *mirror, int player, bool is_allowed) {
    if (!game_server_has_guest(mirror->server, player)) return;
    mirror->rights[player].may_edit = is_allowed;
    game_server_set_editor(mirror->server, player, is_allowed);
}

bool engine_mirror_receive(EngineMirror *mirror, int player, const uint8_t *bytes, size_t size,
                           CoreError *error) {
    return !game_server_has_guest(mirror->server, player) ||
           game_server_receive(mirror->server, player, (CoreBytes){(uint8_t *)bytes, size}, error);
}

bool engine_mirror_take_input(EngineMirror *mirror, CoreError *error) {
    for (int player = 0; player < GAME_MAX_PLAYERS; player++)
        if (mirror->rights[player].edit_debt > 0)
            mirror->rights[player].edit_debt -= EDITED_CELLS_A_TICK;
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
