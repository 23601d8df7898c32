// Writing a box of a world for other tools.
#include "core/os/thread.h"
#include "engine/api/world.h"
#include "engine/viewpoints/public.h"
#include "formats/export/text.h"
#include "formats/export/walk.h"
#include "mesh/chunk.h"

#include <strings.h>

// Of a landscape's box. Solid, that is some 90 GB of text, so more is a slip of the keys.
#define MAX_BOX_CELLS 0x1p32
// Every chunk that a thin box passes through is read whole.
#define MAX_BOX_CHUNKS 0x1p20

typedef enum { TXT, VOX, GLB, OBJ, FORMATS } Format;

static const VxkFormat formats[FORMATS] = {
    [TXT] = {".txt", "cells as text", false, true, false},
    [VOX] = {".vox", "MagicaVoxel", true, true, false},
    [GLB] = {".glb", "binary glTF", false, true, true},
    [OBJ] = {".obj", "Wavefront OBJ", false, true, true},
};

bool vxk_format(int index, VxkFormat *format) {
    if (index < 0 || index >= FORMATS || !format) return false;
    *format = formats[index];
    return true;
}

typedef struct {
    const EngineScene *scene;
    const char *path;
    Format format;
    FormatExport job;
    FormatExportNotes notes;
    bool is_cancelled;
} Export;

// Stops once the world has proved damaged, too.
static bool go_on(void *context, VxkTask task, double fraction) {
    Export *export = context;
    export->is_cancelled |= !core_progress(engine_scene_host(export->scene), task, fraction);
    return !export->is_cancelled && engine_scene_check(export->scene, &(CoreError){0});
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
    CoreHost watcher = {.progress = go_on, .context = export};
    export->job.host = &watcher;
    bool is_written =
        write_format(export, output, colors, error) || core_blame(error, "%s", export->path);
    (void)go_on(export, VXK_EXPORTING, 1);
    export->job.host = NULL;
    core_progress_end(engine_scene_host(export->scene), VXK_EXPORTING);
    if (export->is_cancelled)
        return core_fail_as(error, VXK_CANCELLED, "%s: interrupted", export->path);
    return engine_scene_check(export->scene, error) && is_written;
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
    // OpenMP ends the program if it cannot start them, which is best before there is a file.
#pragma omp parallel num_threads(format_export_threads(&export->job))
    core_thread_yield();
    CoreOutput output;
    if (!core_output_open(&output, export->path, error)) return false;
    if (export->format == OBJ ? write_with_colors(export, &output, error)
                              : write_all(export, &output, NULL, error))
        return core_output_commit(&output, error);
    core_output_abandon(&output);
    return false;
}

static void tell_notes(const Export *export) {
    const FormatExportNotes *notes = &export->notes;
    const CoreHost *host = engine_scene_host(export->scene);
    const char *path = export->path;
    CoreCell origin = notes->origin;
    if (notes->is_empty) core_warn(host, "%s: there is only air to write", path);
    if (notes->is_quantised)
        core_warn(host, "%s: a .vox has 255 colours, so %u materials were quantised to them", path,
                  notes->material_count);
    // A .glb has a transform that puts its vertices back.
    if (export->format != GLB && (origin.x || origin.y || origin.z))
        core_warn(host, "%s: centred to %s: its origin is the world's %d,%d,%d", path,
                  export->format == VOX ? "suit MagicaVoxel's world" : "keep its precision",
                  origin.x, origin.y, origin.z);
    if (notes->is_too_wide)
        core_warn(host, "%s: it does not fit MagicaVoxel's world, which is %d cells wide", path,
                  2 * FORMAT_VOX_REACH);
}

static bool check_outputs(const Export *export, CoreError *error) {
    const CoreManifest *manifest = engine_scene_manifest(export->scene);
    if (!core_manifest_check_output(manifest, export->path, error) ||
        !core_file_check_writable(export->path, error))
        return false;
    if (export->format != OBJ) return true;
    char colors[PATH_MAX]; // No longer a path could have passed.
    format_mtl_path(export->path, colors);
    CoreManifest pair = {0};
    bool are_apart = core_manifest_add(&pair, export->path, CORE_OUTPUT, error) &&
                     core_manifest_add(&pair, colors, CORE_OUTPUT, error);
    core_manifest_free(&pair);
    return are_apart && core_manifest_check_output(manifest, colors, error) &&
           core_file_check_writable(colors, error);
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

static bool choose_format(const VxkExportDef *def, Format *format, CoreError *error) {
    const char *extension = def->extension ? def->extension : strrchr(def->path, '.');
    *format = extension ? TXT : FORMATS;
    while (*format < FORMATS && strcasecmp(extension, formats[*format].extension) != 0) ++*format;
    return ENGINE_REQUIRE(
               *format < FORMATS, error,
               "%s: the name must end in .txt, .vox, .glb or .obj, which sets the format",
               def->path) &&
           ENGINE_REQUIRE(!def->is_smooth || formats[*format].is_mesh, error,
                          "only a mesh can be smooth");
}

bool vxk_export(VxkWorld *world, const VxkExportDef *def, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    if (!ENGINE_GIVEN(world, error) || !ENGINE_GIVEN(def, error) ||
        !ENGINE_GIVEN(def->path, error) || !engine_check_box(def->box, error))
        return false;
    const EngineScene *scene = world->scene;
    const FormatVox *model = engine_scene_model(scene);
    bool is_whole = memcmp(&def->box, &(VxkBox){0}, sizeof def->box) == 0;
    const CoreBox asked = is_whole ? core_box_world() : engine_box_from(def->box);
    Export export = {scene, def->path,
                     .job = {.source = engine_scene_source(scene),
                             .box = asked,
                             .is_smooth = def->is_smooth,
                             .density = engine_scene_density(scene),
                             .title = engine_scene_title(scene),
                             .threads = engine_scene_tuning(scene).threads}};
    if (model) export.job.box = core_box_intersect(asked, export.job.source.extent);
    if (!choose_format(def, &export.format, error) || !check_size(&export, error)) return false;
    if (export.format == VOX && model && format_vox_document(model)) {
        export.job.original = model;
        export.job.box = asked; // Other frames may reach past the still.
    }
    if (!check_outputs(&export, error) || !save(&export, error)) return false;
    tell_notes(&export);
    return true;
}
