#include "app/cli/commands.h"
#include "app/options/scenes_folder.h"
#include "app/terminal/progress.h"
#include "core/os/path.h"
#include "engine/files/world_names.h"
#include "engine/scene/scene.h"
#include "gdl/landscape/landscape.h"
#include "svo/edits/edits.h"
#include "svo/world/layer.h"

#include <inttypes.h>

enum { MAX_FAULTS_SHOWN = 50 }; // One bad sector can spoil thousands of pages.

typedef struct {
    AppProgress progress;
    uint64_t faults;
    SvoEditsUsage total;
} Findings;

static void report_fault(void *context, VxkMessageKind kind, const char *damage) {
    (void)kind;
    Findings *findings = context;
    app_progress_finish(&findings->progress);
    if (++findings->faults <= MAX_FAULTS_SHOWN) app_error("%s", damage);
}

static bool report_progress(void *context, VxkTask task, double fraction) {
    (void)task;
    app_progress_report(&((Findings *)context)->progress, fraction);
    return true;
}

// Edits do not depend on what lies under them, so even a level that is gone can be checked.
static bool survey_level(SvoWorld *world, const char *name, SvoEditsUsage *usage,
                         CoreError *error) {
    CorePalette palette = {0};
    CoreGrid nothing = {0};
    SvoWorldLayer *layer = svo_world_layer_open(world, name, &palette, error);
    SvoEdits *edits = NULL;
    if (layer) {
        SvoEditsOptions options = {core_grid_source(&nothing, &palette),
                                   svo_world_layer_store(layer),
                                   engine_scene_default_options().memory / 4};
        edits = svo_edits_open(&options, error);
    }
    bool is_sound = edits && svo_edits_survey(edits, usage, error);
    svo_edits_close(edits);
    svo_world_layer_close(layer);
    core_palette_free(&palette);
    return is_sound;
}

static void survey_levels(SvoWorld *world, Findings *findings) {
    for (int i = 0; i < svo_world_name_count(world); i++) {
        const char *name = svo_world_name(world, i);
        SvoEditsUsage usage = {0};
        CoreError cause, error;
        if (engine_name_after(name, ENGINE_EDITS_PREFIX) &&
            !survey_level(world, name, &usage, &cause)) {
            core_fail_as(&error, cause.status, "%s: %s: %s", svo_world_path(world), name,
                         cause.message);
            report_fault(findings, VXK_ERROR, error.message);
        }
        findings->total.cells += usage.cells;
        findings->total.pages += usage.pages;
    }
}

// NULL after a failure, which is printed.
static SvoWorld *open_world(const char *path, bool salvages) {
    SvoWorldOptions options = {.path = path,
                               .generator = GDL_GENERATOR_VERSION,
                               .budget = engine_scene_default_options().memory / 4,
                               .salvages = salvages};
    CoreError error;
    SvoWorld *world = svo_world_open(&options, &error);
    if (!world && salvages) app_error("%s", error.message);
    if (!world && !salvages) app_fail(&error);
    return world;
}

static bool check_files(const char *path, const char *copy) {
    CoreManifest manifest = {0};
    CoreError error;
    bool are_apart = engine_enter_world(&manifest, path, CORE_INPUT, &error) &&
                     (!copy || engine_enter_world(&manifest, copy, CORE_OUTPUT, &error)) &&
                     core_manifest_add(&manifest, APP_STANDARD_OUTPUT_PATH, CORE_OUTPUT, &error);
    core_manifest_free(&manifest);
    if (!are_apart) app_error("%s", error.message);
    return are_apart;
}

static bool salvage(const char *path, const char *copy) {
    if (core_path_is_taken(copy)) {
        app_error("%s: is there already, and is left as it is", copy);
        return false;
    }
    CoreError error;
    SvoWorld *world = open_world(path, true);
    bool is_copied = world && svo_world_copy(world, copy, &error);
    if (world && !is_copied) app_error("%s", error.message);
    svo_world_close(world);
    return is_copied;
}

// False if it does not open.
static bool inspect(const char *path, Findings *findings) {
    SvoWorld *world = open_world(path, false);
    if (!world) return false;
    CoreHost inspector = {report_fault, report_progress, findings};
    if (svo_world_verify(world, &inspector) == 0) survey_levels(world, findings);
    app_progress_finish(&findings->progress);
    svo_world_close(world);
    return true;
}

static bool scene_opens(const char *path) {
    EngineSceneOptions options = engine_scene_default_options();
    options.name = path;
    options.host = app_terminal_host();
    options.scenes_folder = app_scenes_folder();
    EngineScene *scene = engine_scene_open(&options, &(CoreError){0});
    bool is_open = scene != NULL;
    engine_scene_close(scene);
    return is_open;
}

AppStatus app_command_verify(int argc, char **argv) {
    AppCommand command = {
        .name = "verify",
        .about = "Check every byte of a saved world, and name what is damaged. The exit status is "
                 "1 if anything is. The file is not changed.",
        .example = "my.world",
    };
    const char *path = "";
    app_add_operand(&command, "WORLD", "A .world file.", &path);
    const char *copy = NULL;
    app_add_option(&command, "salvage", "FILE",
                   "Copy the last whole save to this new file, and check that instead.",
                   app_text_value(&copy));
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;
    if (!check_files(path, copy) || (copy && !salvage(path, copy))) return APP_FAILED;
    if (copy) path = copy;
    Findings findings = {.progress = app_progress_start("Verifying")};
    if (!inspect(path, &findings)) return APP_FAILED;
    if (findings.faults)
        return app_error("%s: is damaged: %" PRIu64 " fault%s", path, findings.faults,
                         findings.faults == 1 ? "" : "s");
    if (!scene_opens(path)) return APP_FAILED;
    app_print_text(path);
    printf(": ok, %.0f edited cell%s in %" PRIu64 " page%s\n", findings.total.cells,
           findings.total.cells == 1 ? "" : "s", findings.total.pages,
           findings.total.pages == 1 ? "" : "s");
    return APP_DONE;
}
