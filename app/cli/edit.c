#include "app/cli/commands.h"
#include "app/cli/line_reader.h"
#include "app/options/scenes_folder.h"
#include "app/terminal/progress.h"
#include "core/os/descriptor.h"
#include "core/os/path.h"
#include "engine/files/shipped.h"
#include "engine/scene/edit_script.h"
#include "svo/world/world.h"

#include <inttypes.h>
#include <stdlib.h>

enum { LINES_PER_REPORT = 1 << 12 };

typedef struct {
    EngineScene *scene;
    bool is_committed; // Nothing has happened since "saved" was printed.
    AppProgress progress;
    double input_bytes; // 0 if it is not known.
    AppLineReader reader;
} Session;

static bool apply(Session *session, EngineScriptLine *line, CoreError *error) {
    SvoEdits *edits = engine_scene_edits(session->scene);
    svo_edits_begin_step(edits);
    bool is_applied = engine_apply_script_line(session->scene, line, error);
    svo_edits_end_step(edits);
    return is_applied;
}

static bool undo(Session *session, CoreError *error) {
    SvoEdits *edits = engine_scene_edits(session->scene);
    if (!svo_edits_undoable(edits))
        return core_fail(error, "there is nothing to undo since the last commit");
    return svo_edits_undo(edits, error);
}

static bool commit(Session *session, CoreError *error) {
    svo_edits_forget_history(engine_scene_edits(session->scene));
    if (!engine_scene_check(session->scene, error) || !engine_scene_save(session->scene, error))
        return false;
    app_progress_finish(&session->progress);
    session->is_committed = true;
    // A closed pipe is reported at the end, and is no reason to drop the rest of the script.
    (void)puts("saved");
    (void)fflush(stdout);
    return true;
}

static bool run_line(Session *session, char *text, CoreError *error) {
    EngineScriptLine line;
    if (!engine_parse_script_line(session->scene, text, &line, error)) return false;
    if (line.kind == ENGINE_LINE_BLANK) return true;
    if (line.kind == ENGINE_LINE_COMMIT) return commit(session, error);
    session->is_committed = false;
    return line.kind == ENGINE_LINE_UNDO ? undo(session, error) : apply(session, &line, error);
}

static bool run_lines(Session *session, CoreError *error) {
    AppLineReader *reader = &session->reader;
    char *text;
    while (app_read_line(reader, &text, error)) {
        if (!text) return true;
        if (!run_line(session, text, error)) break;
        if (session->input_bytes > 0 && reader->line_number % LINES_PER_REPORT == 0)
            app_progress_report(&session->progress,
                                (double)reader->bytes_read / session->input_bytes);
    }
    return core_blame(error, "standard input, line %" PRIu64 "", reader->line_number);
}

static AppStatus run_script(EngineScene *scene) {
    Session *session = calloc(1, sizeof *session);
    if (!session) return app_error("out of memory");
    CorePathStatus input = core_path_status_of_open(CORE_STANDARD_INPUT);
    session->scene = scene;
    session->progress = app_progress_start("Editing");
    session->reader.file = CORE_STANDARD_INPUT;
    if (input.kind == CORE_PATH_FILE) session->input_bytes = (double)input.size;
    CoreError error;
    bool is_done = run_lines(session, &error) && (session->is_committed || commit(session, &error));
    app_progress_finish(&session->progress);
    app_line_reader_free(&session->reader);
    free(session);
    if (is_done) return APP_DONE;
    app_error("%s", error.message);
    (void)fputs("Everything since the last commit was dropped.\n", stderr);
    return APP_FAILED;
}

AppStatus app_command_edit(int argc, char **argv) {
    AppCommand command = {
        .name = "edit",
        .about = "Apply an edit script from standard input to a world, which is created if need "
                 "be. Its lines are 'set X Y Z MATERIAL', 'box X0 Y0 Z0 X1 Y1 Z1 MATERIAL', "
                 "'sphere X Y Z R MATERIAL', 'stamp FILE.vox X Y Z', 'revert X0 Y0 Z0 X1 Y1 Z1', "
                 "'undo' and 'commit'. A material is air, #RGB, #RRGGBB or a Voxel's name. The end "
                 "of the input commits; a bad line drops everything since the last commit.",
        .example = "highlands --world my.world < tower.txt",
    };
    VxkWorldDef def;
    app_add_scene(&command, &def);
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;
    EngineSceneOptions options = engine_scene_options_from(&def);
    char path[PATH_MAX];
    CoreError error;
    if (!engine_find_scene(app_scenes_folder(), options.name, path, &error))
        return app_error("%s", error.message);
    if (!options.world && !svo_world_has_magic(options.name))
        return app_usage_error(&command, "--world FILE is missing");
    options.use = ENGINE_EDIT;
    options.input = APP_STANDARD_INPUT_PATH;
    EngineScene *scene = engine_scene_open(&options, &(CoreError){0});
    status = scene ? run_script(scene) : APP_FAILED;
    engine_scene_close(scene);
    return status;
}
