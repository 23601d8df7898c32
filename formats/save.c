#include "formats/save.h"

#include "core/os/thread.h"
#include "formats/common/walk.h"
#include "formats/table.h"

#include <assert.h>

// Of a landscape's box. Solid, that is some 90 GB of text, so more is a slip of the keys.
#define MAX_BOX_CELLS 0x1p32
// Every chunk that a thin box passes through is read whole.
#define MAX_BOX_CHUNKS 0x1p20

typedef struct {
    const FormatSave *request;
    const Format *format;
    FormatExport job;
    FormatExportNotes notes;
    char side_path[PATH_MAX];
    bool is_cancelled;
} Export;

static bool go_on(void *context, VxkTask task, double fraction) {
    Export *export = context;
    const FormatSave *request = export->request;
    export->is_cancelled |= !core_progress(request->job.host, task, fraction);
    return !export->is_cancelled && request->check_source(request->context, &(CoreError){0});
}

// A stream remembers a failed write.
static bool write_all(Export *export, FormatOutputs outputs, CoreError *error) {
    const FormatSave *request = export->request;
    CoreHost watcher = {.progress = go_on, .context = export};
    export->job.host = &watcher;
    bool is_written = export->format->write(&export->job, outputs, &export->notes, error) ||
                      core_blame(error, "%s", request->path);
    (void)go_on(export, VXK_EXPORTING, 1);
    export->job.host = NULL;
    core_progress_end(request->job.host, VXK_EXPORTING);
    if (export->is_cancelled)
        return core_fail_as(error, VXK_CANCELLED, "%s: interrupted", request->path);
    return request->check_source(request->context, error) && is_written;
}

// The old side file stays unless the new main one is whole.
static bool write_with_side(Export *export, CoreOutput *output, CoreError *error) {
    CoreOutput side;
    if (!core_output_open(&side, export->side_path, error)) return false;
    bool is_written = write_all(export, (FormatOutputs){output, &side}, error);
    if (is_written && core_output_flush(output)) return core_output_commit(&side, error);
    core_output_abandon(&side);
    return is_written;
}

static bool write_files(Export *export, CoreError *error) {
    // OpenMP ends the program if it cannot start them, which is best before there is a file.
#pragma omp parallel num_threads(format_export_threads(&export->job))
    core_thread_yield();
    CoreOutput output;
    if (!core_output_open(&output, export->request->path, error)) return false;
    if (export->format->side_path ? write_with_side(export, &output, error)
                                  : write_all(export, (FormatOutputs){&output, NULL}, error))
        return core_output_commit(&output, error);
    core_output_abandon(&output);
    return false;
}

static bool check_output(const FormatSave *request, const char *path, CoreError *error) {
    return core_manifest_check_output(request->manifest, path, error) &&
           core_file_check_writable(path, error);
}

static bool choose_outputs(Export *export, CoreError *error) {
    const FormatSave *request = export->request;
    if (!check_output(request, request->path, error)) return false;
    if (!export->format->side_path) return true;
    export->format->side_path(request->path,
                              export->side_path); // No longer a path could have passed.
    CoreManifest pair = {0};
    bool are_apart = core_manifest_add(&pair, request->path, CORE_OUTPUT, error) &&
                     core_manifest_add(&pair, export->side_path, CORE_OUTPUT, error);
    core_manifest_free(&pair);
    return are_apart && check_output(request, export->side_path, error);
}

// A model's own cells have their limit, but its edits can be as large as a landscape.
static bool may_be_vast(const FormatSave *request) {
    return !request->model || request->count_edits(request->context) > MAX_BOX_CELLS;
}

static bool check_size(const Export *export, CoreError *error) {
    CoreBox box = export->job.box;
    if (core_box_volume(box) > MAX_BOX_CELLS && may_be_vast(export->request))
        return core_fail(error, "the box holds %.4g cells, and the limit is %.0f",
                         core_box_volume(box), MAX_BOX_CELLS);
    double chunks =
        ldexp(core_box_volume(core_box_align(box, MESH_CHUNK_LEVEL)), -3 * MESH_CHUNK_LEVEL);
    if (export->format->reads_blocks || chunks <= MAX_BOX_CHUNKS || !may_be_vast(export->request))
        return true;
    return core_fail(error, "the box reaches into %.0f chunks of 64x64x64, and the limit is %.0f",
                     chunks, MAX_BOX_CHUNKS);
}

// NULL on failure.
static const Format *choose_format(const FormatSave *request, CoreError *error) {
    const Format *format = request->extension
                               ? format_of_extension(request->extension, FORMAT_WRITTEN)
                               : format_of_path(request->path, FORMAT_WRITTEN);
    if (!format)
        core_fail_as(error, VXK_BAD_ARGUMENT, "%s: the name must end in %s, which sets the format",
                     request->path, format_list_extensions(FORMAT_WRITTEN).text);
    else if (request->job.is_smooth && !format->is_mesh)
        core_fail_as(error, VXK_BAD_ARGUMENT, "only a mesh can be smooth");
    else if (request->job.has_palette && !format->can_have_palette)
        core_fail_as(error, VXK_BAD_ARGUMENT, "only glTF can have a palette texture, or parts");
    else
        return format;
    return NULL;
}

// Edits and boxes are of the world, and belong to no part.
static bool find_parts(Export *export, FormatRig *rig, CoreError *error) {
    const FormatSave *request = export->request;
    if (!request->keeps_parts || !request->model) return true;
    for (int i = 0; format_at(i) && !rig->parts.count; i++)
        if (format_at(i)->read_rig && !format_at(i)->read_rig(request->model, rig, error))
            return core_blame(error, "%s", request->path);
    if (!rig->parts.count) return true;
    export->job.rig = rig;
    return (core_box_equal(request->job.box, core_box_world()) &&
            request->count_edits(request->context) == 0) ||
           core_fail(error,
                     "%s: the parts would lack the model's edits or box: export it in its own "
                     "format first, which keeps all three",
                     request->path);
}

bool format_save(const FormatSave *request, CoreError *error) {
    assert(!request->job.original);
    const Format *format = choose_format(request, error);
    if (!format) return false;
    Export export = {request, format, .job = request->job};
    if (request->model)
        export.job.box = core_box_intersect(export.job.box, export.job.source.extent);
    if (!check_size(&export, error)) return false;
    if (request->model && format->can_revise && format->can_revise(request->model)) {
        export.job.original = request->model;
        export.job.box = request->job.box; // Other frames may reach past the still.
    }
    FormatRig rig = {0};
    const bool is_written = find_parts(&export, &rig, error) && choose_outputs(&export, error) &&
                            write_files(&export, error);
    format_rig_free(&rig);
    if (!is_written) return false;
    if (export.notes.is_empty)
        core_warn(request->job.host, "%s: there is only air to write", request->path);
    export.notes.lacks_entities = request->model && request->model->lacks_entities;
    if (format->warn) format->warn(request->job.host, request->path, &export.notes);
    return true;
}
