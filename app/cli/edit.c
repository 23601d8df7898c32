#include "app/cli/commands.h"
#include "app/options/scenes_folder.h"
#include "app/terminal/progress.h"
#include "core/os/descriptor.h"
#include "core/os/lines.h"
#include "core/os/path.h"
#include "engine/files/shipped.h"
#include "engine/scene/edit_script.h"
#include "svo/world/world.h"

enum { LINES_PER_REPORT = 1 << 12 };

typedef struct {
    EngineScene *scene;
    bool is_committed; // Nothing has happened since "saved" was printed.
    AppProgress progress;
    double input_bytes; // 0 if it is not known.
    // Until the next commit: no sooner can the script's writer know that a file has been read.
    EngineStampShelf shelf;
} Session;

static bool apply(Session *session, EngineScriptLine *line, CoreError *error) {
    SvoEdits *edits = engine_scene_edits(session->scene);
    line->shelf = &session->shelf;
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
    engine_shelf_clear(&session->shelf);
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

static bool run_and_report(void *context, CoreTextLine line, CoreError *error) {
    Session *session = context;
    if (session->input_bytes > 0 && line.number % LINES_PER_REPORT == 0)
        app_progress_report(&session->progress, (double)line.bytes_read / session->input_bytes);
    return run_line(session, line.text, error);
}

static AppStatus run_script(EngineScene *scene) {
    CorePathStatus input = core_path_status_of_open(CORE_STANDARD_INPUT);
    Session session = {scene, .progress = app_progress_start("Editing")};
    if (input.kind == CORE_PATH_FILE) session.input_bytes = (double)input.size;
    CoreError error;
    bool is_done =
        core_lines_read_standard_input((CoreLineReader){run_and_report, &session, NULL}, &error) &&
        (session.is_committed || commit(&session, &error));
    engine_shelf_clear(&session.shelf);
    app_progress_finish(&session.progress);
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
                 "'sphere X Y Z R MATERIAL', 'stamp FILE X Y Z', 'revert X0 Y0 Z0 X1 Y1 Z1', "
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
    EngineScene *scene = engine_scene_open(&options, &error);
    status = scene ? run_script(scene) : app_fail_to_open(&error);
    engine_scene_close(scene);
    return status;
}
