// Reads a model in any format of the table.
#ifndef FORMATS_OPEN_H
#define FORMATS_OPEN_H
#include "formats/common/model.h"
#include "formats/table.h"

bool format_is_model(CoreBytes start); // A CoreFileProbe.

// The content chooses the format. Failing that the name does, so that its reader says what is
// wrong. NULL on failure.
FormatModel *format_open_model(const FormatInput *input, CoreError *error);
// The start of a model's file that its reader needs.
CoreBytes format_trim_model(CoreBytes file);

// Finds the file that a folder opens as, in one format or in any.
bool format_find_key_file(const Format *format, const char *folder, char path[PATH_MAX]);
bool format_find_in_folder(const char *folder, char path[PATH_MAX]);
// Finds a model's file whose name is this and an extension.
bool format_complete_name(const char *stem, char path[PATH_MAX]);

typedef struct {
    char text[768];
} FormatList;

FormatList format_list_models(void); // As "a MagicaVoxel model (.vox), a mesh (.obj or .stl)".
#endif
