// Makes the copies of formats/minecraft/world/copy.h. Of a save's files, only those of chunks go.
#ifndef FORMATS_MINECRAFT_WORLD_COPIER_H
#define FORMATS_MINECRAFT_WORLD_COPIER_H
#include "formats/common/input.h"

// For all the saves of one game.
typedef struct {
    void *context;
    // Of a side file. It takes the contents, even if it fails.
    bool (*add)(void *context, const char *name, CoreBytes contents, CoreError *error);
    size_t room; // The bytes that may yet be added. Past them, it fails with VXK_OVER_BUDGET.
    int file_count;
} FormatCopier;

// Copies the dimension that the input's path and options name. `index` starts as {0}, and grows
// with each dimension of that save. Free it even after a failure.
bool format_copy_dimension(FormatCopier *copier, const FormatInput *input, CoreBytes *index,
                           CoreError *error);
#endif
