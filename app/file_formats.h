// Tells well-known formats that voxkiln does not use, so that an error can say what a file is.
#ifndef APP_FILE_FORMATS_H
#define APP_FILE_FORMATS_H
#include "core/file.h"

// With its dot; or NULL, as for "frame.0001" and the random ending of a temporary file's name.
const char *app_extension_of(const char *path);

// Each gives words such as "a PLY mesh", or NULL.
const char *app_format_by_name(const char *path);
const char *app_format_by_content(CoreBytes file);

#endif
