// Writes a box of cells to a file, in any format of the table.
#ifndef FORMATS_SAVE_H
#define FORMATS_SAVE_H
#include "core/os/manifest.h"
#include "formats/common/export.h"

typedef struct {
    const char *path;
    const char *extension; // Of the format. NULL for the path's.
    FormatExport job; // With no `original`. Its host hears of what the format could not keep, too.
    const FormatModel *model; // That the source shows, with or without edits. NULL for a landscape.
    const CoreManifest *manifest; // Of the files that must not be replaced.
    // Whether the source is sound so far. Asked often, and the export stops once it is not.
    bool (*check_source)(const void *context, CoreError *error);
    // The cells that edits of the model hold. It may be slow, so it is asked only for a vast box.
    double (*count_edits)(const void *context);
    const void *context;
    bool keeps_parts; // If the model has any. The job's `has_palette` must be set.
} FormatSave;

// The file, and any side file, appears whole or not at all.
bool format_save(const FormatSave *request, CoreError *error);
#endif
