// Reads a model in any format of the table.
#ifndef FORMATS_OPEN_H
#define FORMATS_OPEN_H
#include "core/os/manifest.h"
#include "formats/common/model.h"
#include "formats/minecraft/world/copier.h"
#include "formats/table.h"

// As core_file_read_probed, for a file that may be a model. For one that is kept by path, which may
// be a folder, it gives a few bytes that stand for it, and that the functions below accept.
bool format_read_file(const char *path, size_t limit, size_t unknown_limit, CoreBytes *contents,
                      CoreError *error);

// If the path names a model that is kept by path, these keep all outputs out of its folder.
bool format_protect_place(const char *path, CoreManifest *manifest, CoreError *error);
bool format_protect_model(CoreBytes file, CoreManifest *manifest, CoreError *error);

bool format_is_kept_by_path(CoreBytes file);
// Of such a model, whose input it takes as format_open_model does. The index is then a model too.
bool format_copy_model(FormatCopier *copier, const FormatInput *input, CoreBytes *index,
                       CoreError *error);
bool format_is_model(CoreBytes file);
// The content chooses the format. Failing that the name does, so that its reader says what is
// wrong. NULL on failure.
const Format *format_choose(const FormatInput *input, CoreError *error);
FormatModel *format_open_model(const FormatInput *input, CoreError *error);
// The start of a model's file that its reader needs.
CoreBytes format_trim_model(CoreBytes file);

// Finds a model's file whose name is this and an extension.
bool format_complete_name(const char *stem, char path[PATH_MAX]);

typedef struct {
    char text[768];
} FormatList;

FormatList format_list_models(void); // As "a MagicaVoxel model (.vox), a mesh (.obj or .stl)".
#endif
