// What a reader is given.
#ifndef FORMATS_COMMON_INPUT_H
#define FORMATS_COMMON_INPUT_H
#include "core/base/bytes.h"
#include "core/base/host.h"
#include "core/cells/material.h"

typedef struct {
    CoreBytes contents; // Not kept.
    const char *name;   // For messages. NULL if there is no such file.
} FormatFile;

// A VxkImportDef, with its small files read. Zeros are the defaults.
typedef struct {
    const char *textures; // A path, since it is large.
    FormatFile blocks;
    const char *dimension;
    int cells;
    VxkFill fill;
    VxkHeights heights;
    double height_scale;
    FormatFile colors;
} FormatOptions;

// Which of them a format takes.
enum {
    FORMAT_TAKES_TEXTURES = 1 << 0,
    FORMAT_TAKES_BLOCKS = 1 << 1,
    FORMAT_TAKES_DIMENSION = 1 << 2,
    FORMAT_TAKES_CELLS = 1 << 3,   // And `fill`.
    FORMAT_TAKES_HEIGHTS = 1 << 4, // And `height_scale` and `colors`.
};

// The files that a model's own file names, such as a mesh's textures. They lie in its folder, under
// the rules for a game's files, or in the world that has kept them.
typedef struct {
    bool (*read)(void *context, const char *name, CoreBytes *contents, CoreError *error);
    // It has proved to be what it was named for, so a world may hold it. False when out of memory.
    bool (*keep)(void *context, const char *name, CoreBytes needed);
    void *context;
} FormatSideFiles;

typedef struct {
    CoreBytes file;       // Not kept. Empty for a format that is kept by path.
    const char *name;     // For messages.
    const char *path;     // Only for a format that is kept by path: the file or folder, resolved.
    CorePalette *palette; // Gains the materials in use, and must outlive the model.
    const CoreHost *host; // Is warned of what was dropped or guessed. May be NULL.
    bool keeps_file;      // So that an export in the same format loses nothing.
    bool is_first_generator; // Its worlds stand on how it read a faulty file.
    const char *extension;   // Chooses the format if the content cannot. NULL for the name's.
    FormatOptions options;
    FormatSideFiles side_files; // {0} if there are none.
    bool is_confined;           // A game named it, so follow no link out of `path`.
    size_t memory;              // The scene's whole budget, or 0 if there is no scene.
    int threads;                // Likewise.
    int limit_shift;            // The limits on work are halved so many times, as a fuzzer needs.
} FormatInput;

static inline bool format_fail_out_of_memory(const FormatInput *input, CoreError *error) {
    return core_fail_as(error, VXK_NO_MEMORY, "%s: out of memory", input->name);
}
#endif
