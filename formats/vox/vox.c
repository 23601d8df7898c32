#include "formats/vox/vox.h"

#include "formats/vox/revise/revision.h"
#include "formats/vox/write/cells.h"
#include "formats/vox/write/cutter.h"

#include <string.h>

bool format_vox_can_revise(const FormatModel *model) { return format_vox_document(model) != NULL; }

bool format_vox_write(const FormatExport *job, FormatOutputs outputs, FormatExportNotes *notes,
                      CoreError *error) {
    return (job->original ? format_revise_vox : format_cut_vox)(job, outputs.main, notes, error);
}

void format_vox_warn_of_losses(const CoreHost *host, const char *path,
                               const FormatExportNotes *notes) {
    if (notes->is_quantised)
        core_warn(host, "%s: a .vox has 255 colours, so %u materials were quantised to them", path,
                  notes->material_count);
    if (notes->cubed_count)
        core_warn(host, "%s: a .vox has only cubes, so %llu shaped %s; a .glb or .obj keeps shapes",
                  path, (unsigned long long)notes->cubed_count,
                  notes->cubed_count == 1 ? "cell became one" : "cells became cubes");
    format_warn_of_origin(host, path, notes, "suit MagicaVoxel's world");
    if (notes->is_too_wide)
        core_warn(host, "%s: it does not fit MagicaVoxel's world, which is %d cells wide", path,
                  2 * FORMAT_VOX_REACH);
}

bool format_vox_make_empty(CoreBytes *file, CoreError *error) {
    static const uint8_t empty[] = {'V', 'O', 'X', ' ', 150, 0, 0, 0, 'M', 'A', 'I', 'N', [19] = 0};
    if (!core_bytes_create(file, sizeof empty, error)) return false;
    memcpy(file->bytes, empty, sizeof empty);
    return true;
}
