// Names each scene's output from a pattern such as "thumbs/{name}.png".
#ifndef APP_BATCH_NAMES_H
#define APP_BATCH_NAMES_H
#include "core/os/file.h"

#define APP_NAME_FIELDS "{name}, {ext}, {folder} or {index}"

bool app_has_name_fields(const char *pattern);

typedef struct {
    const char *scene;
    int index;            // From 1.
    bool doubles_percent; // In what is filled in, for a name that is a film's pattern too.
} AppNameSource;

// From the pattern's first `length` bytes. Other text in braces stays as it is.
bool app_fill_name(const char *pattern, size_t length, AppNameSource source, char name[PATH_MAX],
                   CoreError *error);
#endif
