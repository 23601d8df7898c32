// Where a save keeps its files, and how they are opened. Nothing is ever written or locked.
#ifndef FORMATS_MINECRAFT_WORLD_PLACE_H
#define FORMATS_MINECRAFT_WORLD_PLACE_H
#include "core/os/path.h"
#include "formats/minecraft/world/copy.h"

#include <limits.h>

// A save's folder or its level.dat, a dimension's folder, a folder of regions, or one region.
bool format_anvil_owns_path(const char *path);
// The whole save round such a path, or else the folder that it is. False for a stray region.
bool format_anvil_find_save(const char *path, char save[PATH_MAX]);

typedef enum { FORMAT_OVERWORLD, FORMAT_NETHER, FORMAT_OTHER_DIMENSION } FormatDimension;

typedef struct {
    char save[PATH_MAX];     // The folder that was given, or that holds the file.
    char regions[PATH_MAX];  // The folder of the dimension's regions.
    char lone[NAME_MAX + 1]; // If only one region was asked for, its name there.
    bool is_confined;        // No link may lead out of `save`.
    FormatDimension dimension;
    FormatCopy copy; // If it has files, they stand for the folder, and no path is opened.
} FormatPlace;

// An input with no path has the index of a copy, which is to be freed even after a failure.
bool format_place_find(const FormatInput *input, FormatPlace *place, CoreError *error);

// False if the path would be too long.
bool format_join_path(char path[PATH_MAX], const char *folder, const char *name);
CorePathStatus format_place_status(const FormatPlace *place, const char *path);

typedef struct {
    int descriptor;       // -1 for a copy,
    const uint8_t *bytes; // which has these.
    int64_t size;
} FormatPlaceFile;

// Only a plain file. The error names no file.
bool format_place_open(const FormatPlace *place, const char *path, FormatPlaceFile *file,
                       CoreError *error);
// As core_descriptor_read_at.
int64_t format_place_read_at(const FormatPlaceFile *file, uint64_t offset, void *bytes,
                             size_t size);
void format_place_close(const FormatPlaceFile *file);
// All of one. `contents` is to be freed, even after a failure.
bool format_place_read(const FormatPlace *place, const char *path, size_t limit,
                       CoreBytes *contents, CoreError *error);
bool format_fail_to_read(CoreError *error); // With the cause in errno.

// Twice as far as the game's border, and well within our world.
enum { FORMAT_FARTHEST_REGION = 1 << 17 };

// From "r.X.Z.mca".
bool format_parse_region_name(const char *name, int32_t *x, int32_t *z);
#endif
