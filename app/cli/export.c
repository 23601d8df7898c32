#include "app/cli/command.h"
#include "app/terminal/progress.h"
#include "core/os/signals.h"
#include "core/os/thread.h"
#include "engine/scene/world.h"
#include "formats/export/text.h"
#include "formats/export/walk.h"
#include "mesh/chunk.h"

// Of a landscape's box. Solid, that is some 90 GB of text, so more is a slip of the keys.
#define MAX_BOX_CELLS 0x1p32
// Every chunk that a thin box passes through is read whole.
#define MAX_BOX_CHUNKS 0x1p20

typedef enum { TXT, VOX, GLB, OBJ, FORMATS } Format;

typedef struct {
    const EngineScene *scene;
    const char *path;
    Format format;
    FormatExport job;
    FormatExportNotes notes;
    const CoreInterrupts *interrupts; // NULL if none are held.
    AppProgress progress;
} Export;

// Fails once the world has proved damaged, or the user wants to stop.
static bool may_go_on(const Export *export, CoreError *error) {
    if (export->interrupts && core_interrupts_are_waiting(export->interrupts))
        return core_fail(error, "%s: interrupted", export->path);
    return engine_scene_check(export->scene, error);
}

static bool report_progress(void *context, double fraction) {
    Export *export = context;
    CoreError reason; // It still holds when the writing has stopped.
    app_progress_report(&export->progress, fraction);
    return may_go_on(export, &reason);
}

static bool write_format(Export *export, CoreOutput *output, CoreOutput *colors, CoreError *error) {
    switch (export->format) {
    case VOX:
        return format_export_vox(&export->job, output, &export->notes, error);
    case GLB:
        return format_export_glb(&export->job, output, &export->notes, error);
    case OBJ:
        return format_export_obj(&export->job, output, colors, &export->notes, error);
    default:
        return format_export_text(&export->job, output, error);
    }
}

// A stream remembers a failed write.
static bool write_all(Export *export, CoreOutput *output, CoreOutput *colors, CoreError *error) {
    export->job.report_progress = report_progress;
    export->job.context = export;
    export->progress = app_progress_start("Exporting");
    CoreError cause;
    bool is_written = write_format(export, output, colors, &cause);
    app_progress_finish(&export->progress);
    return may_go_on(export, error) &&
           (is_written || core_fail(error, "%s: %s", export->path, cause.message));
}

// The old colours stay unless the new mesh is whole.
static bool write_with_colors(Export *export, CoreOutput *output, CoreError *error) {
    char path[PATH_MAX]; // No longer a path could have been opened.
    format_mtl_path(export->path, path);
    CoreOutput colors;
    if (!core_output_open(&colors, path, error)) return false;
    bool is_written = write_all(export, output, &colors, error);
    if (is_written && core_output_flush(output)) return core_output_commit(&colors, error);
    core_output_abandon(&colors);
    return is_written;
}

static bool save(Export *export, CoreError *error) {
    CoreOutput output;
    if (!core_output_open(&output, export->path, error)) return false;
    if (export->format == OBJ ? write_with_colors(export, &output, error)
                              : write_all(export, &output, NULL, error))
        return core_output_commit(&output, error);
    core_output_abandon(&output);
    return false;
}

static void print_notes(const Export *export) {
    const FormatExportNotes *notes = &export->notes;
    const char *path = export->path;
    CoreCell origin = notes->origin;
    if (notes->is_empty) app_warning("%s: there is only air to write", path);
    if (notes->is_quantised)
        app_warning("%s: a .vox has 255 colours, so %u materials were quantised to them", path,
                    notes->material_count);
    // A .glb has a transform that puts its vertices back.
    if (export->format != GLB && (origin.x || origin.y || origin.z))
        app_warning("%s: centred to %s: its origin is the world's %d,%d,%d", path,
                    export->format == VOX ? "suit MagicaVoxel's world" : "keep its precision",
                    origin.x, origin.y, origin.z);
    if (notes->is_too_wide)
        app_warning("%s: it does not fit MagicaVoxel's world, which is %d cells wide", path,
                    2 * FORMAT_VOX_REACH);
}

static bool check_outputs(const Export *export) {
    CoreManifest *manifest = engine_scene_manifest(export->scene);
    if (!app_check_output(manifest, export->path)) return false;
    if (export->format != OBJ) return true;
    char colors[PATH_MAX]; // No longer a path could have passed.
    format_mtl_path(export->path, colors);
    return app_check_output(manifest, colors);
}

static AppStatus export_to_file(Export export) {
    // The threads that read chunks start later, and so hold them back too.
    CoreInterrupts interrupts = core_interrupts_hold();
    export.interrupts = &interrupts;
    // OpenMP ends the program if it cannot start them, which is best before there is a file.
#pragma omp parallel num_threads(format_export_threads(&export.job))
    core_thread_yield();
    CoreError error;
    bool is_saved = save(&export, &error);
    core_interrupts_release(&interrupts);
    if (!is_saved) return app_error("%s", error.message);
    print_notes(&export);
    return APP_DONE;
}

// A model's own cells have their limit, but its edits can be as large as a landscape.
static bool may_be_vast(const EngineScene *scene) {
    SvoEdits *edits = engine_scene_edits(scene);
    SvoEditsUsage usage;
    CoreError damage; // The export meets it too, if it matters.
    return !engine_scene_model(scene) ||
           (edits && svo_edits_survey(edits, &usage, &damage) && usage.cells > MAX_BOX_CELLS);
}

static bool check_size(const Export *export, CoreError *error) {
    CoreBox box = export->job.box;
    if (core_box_volume(box) > MAX_BOX_CELLS && may_be_vast(export->scene))
        return core_fail(error, "the box holds %.4g cells, and the limit is %.0f",
                         core_box_volume(box), MAX_BOX_CELLS);
    double chunks =
        ldexp(core_box_volume(core_box_align(box, MESH_CHUNK_LEVEL)), -3 * MESH_CHUNK_LEVEL);
    if (export->format == TXT || chunks <= MAX_BOX_CHUNKS || !may_be_vast(export->scene))
        return true;
    return core_fail(error, "the box reaches into %.0f chunks of 64x64x64, and the limit is %.0f",
                     chunks, MAX_BOX_CHUNKS);
}

static AppStatus export_scene(const AppCommand *command, Export export) {
    const EngineScene *scene = export.scene;
    if (!engine_scene_model(scene) && !app_was_given(command, "box"))
        return app_usage_error(command, "a landscape is endless: choose a part of it with --box");
    export.job.source = engine_scene_source(scene);
    export.job.density = engine_scene_density(scene);
    export.job.title = engine_scene_title(scene);
    const CoreBox asked = export.job.box;
    if (engine_scene_model(scene))
        export.job.box = core_box_intersect(export.job.box, export.job.source.extent);
    CoreError error;
    if (!check_size(&export, &error)) return app_error("%s", error.message);
    if (export.format == VOX) export.job.original = engine_scene_model(scene);
    if (export.job.original) export.job.box = asked; // Other frames may reach past the still.
    if (!check_outputs(&export)) return APP_FAILED;
    if (strcmp(export.path, "-") != 0) return export_to_file(export);
    return write_all(&export, NULL, NULL, &error) ? APP_DONE : app_error("%s", error.message);
}

// FORMATS if the name gives none.
static Format format_of(const char *path) {
    static const char *const extensions[FORMATS] = {".txt", ".vox", ".glb", ".obj"};
    if (strcmp(path, "-") == 0) return TXT;
    Format format = TXT;
    while (format < FORMATS && !app_has_extension(path, extensions[format])) format++;
    return format;
}

AppStatus app_command_export(int argc, char **argv) {
    AppCommand command = {
        .name = "export",
        .about = "Write a model, or a box of a world, for other tools: as a mesh (.glb, or .obj "
                 "with its .mtl), as MagicaVoxel's .vox, or as .txt with a line, 'x y z rrggbb', "
                 "for each cell.",
        .example = "sheeponia --box -2424,-8,-3264,-2297,95,-3137 --surface smooth -o part.glb",
    };
    static const char *const surfaces[] = {"cubes", "smooth", NULL};
    int surface = 0;
    Export export = {.path = "", .job.box = core_box_world()};
    EngineSceneOptions options;
    app_add_output(&command, "A .glb, .obj, .vox or .txt file, or - for text on standard output.",
                   &export.path);
    app_add_option(&command, "box", "X0,Y0,Z0,X1,Y1,Z1",
                   "The cells to write, both corners included. A landscape needs one.",
                   app_box_value(&export.job.box));
    app_add_option(&command, "surface", "cubes|smooth", "The shape of a mesh. Default cubes.",
                   app_choice_value(&surface, surfaces));
    app_add_scene(&command, &options);
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;
    export.format = format_of(export.path);
    export.job.is_smooth = surface == 1;
    export.job.threads = options.threads;
    options.keeps_model_file = export.format == VOX;
    options.prints = false;
    if (export.format == FORMATS)
        return app_usage_error(
            &command, "%s: the name must end in .txt, .vox, .glb or .obj, which sets the format",
            export.path);
    if (export.job.is_smooth && (export.format == TXT || export.format == VOX))
        return app_usage_error(&command, "--surface smooth needs a mesh: write a .glb or an .obj");
    EngineScene *scene = engine_scene_open(&options);
    export.scene = scene;
    status = scene ? export_scene(&command, export) : APP_FAILED;
    engine_scene_close(scene);
    return status;
}
