#include "engine/session/session.h"

#include "core/base/host.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "engine/files/assets.h"
#include "engine/files/world_names.h"
#include "engine/scene/edit_script.h"
#include "engine/scene/game_storage.h"
#include "engine/scene/internal.h"
#include "engine/scene/levels.h"
#include "engine/session/input_check.h"
#include "engine/session/recording.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    PHYSICS_SHARE = 4, // It gets this part of the budget for trees: it reads only near bodies. A
                       // server, which draws nothing, gives it all.
};

struct EngineGameSession {
    EngineScene *scene;
    EngineGameOptions options;
    Game *game;
    int64_t ticks;
    GameReplay replay;
    EngineRecording recording;
    SvoEdits *editing; // Those in which a step of the history is open, or NULL.
    int viewer;
};

// The history stays open after a line, in case the next one joins it.
static void end_edit_step(EngineGameSession *session) {
    if (session->editing) svo_edits_end_step(session->editing);
    session->editing = NULL;
}

static const char *skip_and(const char *command) {
    size_t length = strcspn(command, " \t");
    return length == strlen("and") && strncmp(command, "and", length) == 0 ? command + length
                                                                           : command;
}

static bool edit_shown_level(EngineGameSession *session, const char *command, CoreError *error) {
    SvoEdits *edits = session->scene->edits;
    bool is_joined = skip_and(command) != command;
    char text[GAME_INPUT_LINE_BYTES];
    (void)snprintf(text, sizeof text, "%s", skip_and(command));
    if (!edits) return core_fail(error, "there is no level to edit");
    if (!is_joined || edits != session->editing) end_edit_step(session);
    if (strcmp(command, "redo") == 0) return svo_edits_redo(edits, error);
    EngineScriptLine line;
    if (!engine_parse_script_line(session->scene, text, &line, error)) return false;
    if (line.kind == ENGINE_LINE_UNDO) {
        end_edit_step(session);
        return svo_edits_undo(edits, error);
    }
    if (line.kind != ENGINE_LINE_EDIT) return true;
    char stamp[PATH_MAX];
    if (line.edit.kind == SVO_EDIT_STAMP) { // A recording comes with a game, and may read no more.
        if (!engine_find_asset(session->scene->path, line.stamp_path, stamp, error)) return false;
        line.stamp_path = stamp;
    }
    if (!session->editing) svo_edits_begin_step(edits);
    session->editing = edits;
    return engine_apply_script_line(session->scene, &line, error);
}

static bool play_edit(void *context, const char *command, CoreError *error) {
    EngineGameSession *session = context;
    const GdlLevel *shown = session->scene->level;
    engine_scene_show_level(session->scene, game_level(session->game));
    const bool is_played = edit_shown_level(session, command, error);
    engine_scene_show_level(session->scene, shown);
    return is_played;
}

static void drop_readers(const EngineGameSession *session) {
    if (session->options.leave_level) session->options.leave_level(session->options.context);
}

static bool enter_level(void *context, const GdlLevel *level, GameGround *ground,
                        CoreError *error) {
    EngineGameSession *session = context;
    end_edit_step(session);
    if (session->game) engine_scene_release_levels(session->scene, session->game);
    if (engine_scene_must_replace_level(session->scene, level)) drop_readers(session);
    return engine_scene_hold_level(session->scene, level, ground, error);
}

static bool follow_viewer(EngineGameSession *session, CoreError *error) {
    EngineScene *scene = session->scene;
    game_watch(session->game, session->viewer);
    if (scene->hidden.count == 0) return true;
    if (game_level(session->game) != scene->level) drop_readers(session);
    engine_scene_show_level(scene, game_level(session->game));
    engine_scene_release_levels(scene, session->game);
    if (!game_uses_edits(session->game, session->editing)) end_edit_step(session);
    return engine_scene_close_released_levels(scene, error);
}

// After a failure too, the scene must show the level that the game has at hand.
static bool follow_viewer_after(EngineGameSession *session, bool is_done, CoreError *error) {
    return follow_viewer(session, is_done ? error : &(CoreError){0}) && is_done;
}

bool engine_game_watch(EngineGameSession *session, int player, CoreError *error) {
    session->viewer = player;
    return follow_viewer(session, error);
}

static void tell_warning(void *context, const char *text) {
    const EngineGameSession *session = context;
    core_tell(engine_scene_host(session->scene), VXK_DIAGNOSTIC, "%s", text);
}

static void tell_log(void *context, const char *line) {
    const EngineGameSession *session = context;
    core_tell(engine_scene_host(session->scene), VXK_LOG, "%s", line);
}

static bool stage_game(void *context, CoreError *error) {
    const EngineGameSession *session = context;
    return engine_stage_game(session->scene, session->game, error);
}

static void drop_game(EngineGameSession *session) {
    end_edit_step(session);
    game_destroy(session->game);
    session->game = NULL;
    engine_scene_release_levels(session->scene, NULL);
    session->scene->guest = (EngineSceneGuest){0};
}

// Goes on from the state that the world has. `options` says only where, and whether to start over.
static bool create_game(EngineGameSession *session, GameOptions options, CoreError *error) {
    EngineScene *scene = session->scene;
    CoreBytes saved;
    if (!scene->game) return core_fail(error, "%s: is a model, which has no game", scene->path);
    if (!svo_world_read_blob(scene->world, ENGINE_GAME_BLOB, &saved, error)) return false;
    options.definition = scene->game;
    options.palette = &scene->palette;
    options.seed = scene->options.seed;
    options.memory =
        engine_scene_tree_budget(scene) / (session->options.is_dedicated ? 1 : PHYSICS_SHARE);
    options.traced_kind = session->options.traced_kind;
    options.is_replica = session->options.driver.tick != NULL;
    options.host = (GameHost){session, enter_level, play_edit, tell_warning, tell_log};
    options.storage = engine_game_storage(scene);
    options.saved = saved.size ? saved.bytes : NULL;
    options.saved_size = saved.size;
    CoreError cause;
    session->game = game_create(&options, &cause);
    core_bytes_free(&saved);
    if (!session->game) {
        engine_scene_release_levels(scene, NULL);
        const char *world = options.saved_size ? engine_scene_world_path(scene) : NULL;
        return core_fail_as(error, cause.status, "%s: %s", world ? world : scene->path,
                            cause.message);
    }
    scene->guest = (EngineSceneGuest){stage_game, session, true, options.memory};
    return follow_viewer(session, error);
}

// They are read only in their ticks, by when an output may have been written.
static bool enter_stamps(const EngineGameSession *session, CoreError *error) {
    for (size_t i = 0; i < session->replay.count; i++) {
        const GameInputEvent *event = &session->replay.events[i];
        if (event->kind != GAME_INPUT_EDIT) continue;
        char text[GAME_INPUT_LINE_BYTES], path[PATH_MAX];
        (void)snprintf(text, sizeof text, "%s", skip_and(event->text));
        const char *name = engine_script_line_stamp(text);
        if (name && engine_find_asset(session->scene->path, name, path, &(CoreError){0}) &&
            !core_manifest_add(session->scene->manifest, path, CORE_INPUT, error))
            return false;
    }
    return true;
}

static bool read_input(EngineGameSession *session, CoreError *error) {
    const char *path = session->options.input;
    if (!path) return true;
    const char *world = engine_scene_world_path(session->scene);
    if (world && core_file_is_same(path, world))
        return core_fail(error, "%s: is the world file, not a file of input events", path);
    const bool is_read = engine_recording_read(&session->replay, path, error);
    EngineSeenControls seen = {0};
    for (size_t i = 0; is_read && i < session->replay.count; i++)
        engine_warn_if_unread(&seen, session->scene, path, &session->replay.events[i]);
    return is_read && enter_stamps(session, error);
}

static bool start_recording(EngineGameSession *session, CoreError *error) {
    const char *path = session->options.record;
    return !path || engine_recording_start(&session->recording, path, error);
}

static const GdlLevel *chosen_level(const EngineScene *scene) {
    return scene->options.level ? engine_scene_find_level(scene, scene->options.level) : NULL;
}

// A server that was killed has left its guests playing.
static bool choose_company(EngineGameSession *session, CoreError *error) {
    Game *game = session->game;
    const bool is_dedicated = session->options.is_dedicated;
    if (!game_check(game, &(CoreError){0})) return true;
    for (int player = GAME_MAX_PLAYERS - 1; player >= 0; player--)
        if (game_is_playing(game, player) && (is_dedicated || game_is_guest(game, player)) &&
            !game_send_away(game, player, error))
            return false;
    return (is_dedicated || !game_stands_still(game) || game_add_player(game, 0, error)) &&
           follow_viewer(session, error);
}

EngineGameSession *engine_game_open(EngineScene *scene, const EngineGameOptions *options,
                                    CoreError *error) {
    EngineGameSession *session = malloc(sizeof *session);
    if (!session) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    *session = (EngineGameSession){.scene = scene, .options = *options};
    session->options.leave_level = NULL; // The caller has made nothing to destroy yet.
    bool is_open = read_input(session, error) && start_recording(session, error) &&
                   create_game(session, (GameOptions){.level = chosen_level(scene)}, error) &&
                   choose_company(session, error);
    session->options = *options;
    if (is_open) return session;
    engine_game_close(session);
    return NULL;
}

void engine_game_close(EngineGameSession *session) {
    if (!session) return;
    drop_game(session);
    game_replay_free(&session->replay);
    engine_recording_abandon(&session->recording);
    free(session);
}

Game *engine_game(const EngineGameSession *session) { return session->game; }
int64_t engine_game_ticks(const EngineGameSession *session) { return session->ticks; }

bool engine_game_is_replaying(const EngineGameSession *session) {
    return session->replay.played < session->replay.count;
}

static bool record(EngineGameSession *session, GameInputEvent event, CoreError *error) {
    event.tick = session->ticks;
    return engine_recording_add(&session->recording, &event, error);
}

bool engine_game_send(EngineGameSession *session, const GameInputEvent *event, CoreError *error) {
    if (!game_input_is_news(session->game, event)) return true;
    session->scene->guest.is_unsaved |=
        !game_input_is_control(event) && event->kind != GAME_INPUT_EDIT;
    const EngineGameDriver *driver = &session->options.driver;
    const bool is_sent = (driver->send ? driver->send(driver->context, event, false, error)
                                       : game_send_input(session->game, event, error)) &&
                         record(session, *event, error);
    return game_input_is_control(event) ? is_sent : follow_viewer_after(session, is_sent, error);
}

bool engine_game_record_edit(EngineGameSession *session, const char *line, CoreError *error) {
    const EngineGameDriver *driver = &session->options.driver;
    const GameInputEvent event = {.kind = GAME_INPUT_EDIT, .text = line, .player = session->viewer};
    return (!driver->send || driver->send(driver->context, &event, true, error)) &&
           record(session, event, error);
}

bool engine_game_release_input(EngineGameSession *session, CoreError *error) {
    GameInputEvent event;
    for (int i = 0; i < game_player_count(session->game); i++)
        while (game_input_to_release(session->game, game_player_at(session->game, i), &event))
            if (!engine_game_send(session, &event, error)) return false;
    return true;
}

bool engine_game_end_recording(EngineGameSession *session, CoreError *error) {
    return engine_recording_end(&session->recording, session->ticks, error);
}

static bool play_input(EngineGameSession *session, CoreError *error) {
    const GameInputEvent *event;
    while ((event = game_replay_next(&session->replay, session->ticks))) {
        engine_warn_if_refused(session->game, session->scene, session->options.input, event);
        if (engine_game_send(session, event, error)) continue;
        const char *path = session->options.input;
        return *event->text ? core_blame(error, "%s: tick %" PRId64 ", '%.80s'", path, event->tick,
                                         event->text)
                            : core_blame(error, "%s: tick %" PRId64, path, event->tick);
    }
    return true;
}

// A replica goes on, since its server may start again.
static bool is_over(const EngineGameSession *session) {
    return game_outcome(session->game) != GAME_UNDECIDED && !session->options.driver.tick;
}

bool engine_game_tick(EngineGameSession *session, CoreError *error) {
    const EngineGameDriver *driver = &session->options.driver;
    if (!game_check(session->game, error)) return false;
    if (is_over(session)) return true;
    bool has_input = play_input(session, error);
    end_edit_step(session);
    if (!has_input) return false;
    session->ticks++;
    session->scene->guest.is_unsaved |= !game_stands_still(session->game);
    return follow_viewer_after(session,
                               driver->tick ? driver->tick(driver->context, error)
                                            : game_tick(session->game, error),
                               error);
}

bool engine_game_run(EngineGameSession *session, int64_t ticks, CoreError *error) {
    const CoreHost *host = engine_scene_host(session->scene);
    bool is_going = game_check(session->game, error);
    for (int64_t i = 0; is_going && i < ticks && !is_over(session); i++)
        is_going = core_progress(host, VXK_SIMULATING, (double)i / (double)ticks)
                       ? engine_game_tick(session, error)
                       : core_fail_as(error, VXK_CANCELLED, "the game was abandoned");
    core_progress_end(host, VXK_SIMULATING);
    return is_going;
}

// Should the next game not start, a session that is opened later finds this one as it is now.
static bool put_game_away(EngineGameSession *session, CoreError *error) {
    if (session->options.driver.tick)
        return core_fail(error, "only the host can start the game again");
    game_replay_free(&session->replay);
    if (!engine_game_end_recording(session, error) || !stage_game(session, error)) return false;
    drop_game(session);
    return true;
}

bool engine_game_restart(EngineGameSession *session, CoreError *error) {
    GameOptions options = {.level = chosen_level(session->scene), .starts_over = true};
    return put_game_away(session, error) && create_game(session, options, error);
}

bool engine_game_move(EngineGameSession *session, EngineScene *next, CoreError *error) {
    bool is_put_away = put_game_away(session, error);
    next->has_stray_records = session->scene->has_stray_records;
    if (!is_put_away) return false;
    session->scene = next;
    return create_game(session, (GameOptions){.other_level = next->level}, error);
}

bool engine_game_show(EngineGameSession *session, int viewer, const CoreCamera *camera,
                      double blend, RenderOptions *options, CoreError *error) {
    GameDrawList list;
    if (!game_draw_list(session->game, viewer, blend, &list) ||
        !game_light_picture(session->game, blend, &options->scene) ||
        !game_draw_sleepers(session->game, camera, options, &list))
        return core_fail_out_of_memory(error);
    options->scene.instances = list.instances;
    options->scene.instance_count = list.count;
    options->scene.walls = list.wall_count ? list.instances + list.count : NULL;
    options->scene.wall_count = list.wall_count;
    return true;
}
