// A save's regions in memory, for a machine that has not got the save, such as a guest's.
//
// An index stands for the save, and each file is a side file of that. After its mark, the index has
// a part for each dimension that is asked for: that name, a FormatCopyHead, and its files' names
// in order. Each text ends in a zero.
#ifndef FORMATS_MINECRAFT_WORLD_COPY_H
#define FORMATS_MINECRAFT_WORLD_COPY_H
#include "core/math/cell.h"
#include "formats/common/input.h"

#define FORMAT_COPY_MARK "\x89voxkiln copy of a save"

// As seven little-endian numbers of 4 bytes, and then the lone region's name.
typedef struct {
    int32_t first_file, file_count;
    int32_t dimension; // A FormatDimension.
    int32_t has_spawn;
    CoreCell spawn;
    const char *lone;
} FormatCopyHead;

typedef struct {
    char text[24];
} FormatCopyName;

// Of the side file with that number. It is absolute, so no file of a game has it.
FormatCopyName format_copy_name(int64_t number);

typedef struct {
    const char *name;
    CoreBytes contents;
} FormatCopiedFile;

// {0} is none.
typedef struct {
    CoreBytes index;
    FormatCopyHead head;
    FormatCopiedFile *files;
} FormatCopy;

bool format_is_copy(CoreBytes file);
// The input's file is an index, which need not be trusted. Free the copy even after a failure.
bool format_copy_open(FormatCopy *copy, const FormatInput *input, CoreError *error);
void format_copy_free(FormatCopy *copy);
CoreBytes format_copy_find(const FormatCopy *copy, const char *name); // {0} if it has none.
#endif
