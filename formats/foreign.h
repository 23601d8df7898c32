// Tells well-known formats that voxkiln does not use, so that an error can say what a file is.
#ifndef FORMATS_FOREIGN_H
#define FORMATS_FOREIGN_H
#include "core/os/file.h"

// Each gives words such as "a PLY mesh", or NULL.
const char *format_by_name(const char *path);
const char *format_by_content(CoreBytes file);

#endif
