// The formats that hold cells. A new one is a folder of its own, and a row in table.c.
#ifndef FORMATS_TABLE_H
#define FORMATS_TABLE_H
#include "core/base/choices.h"
#include "formats/common/export.h"

enum { FORMAT_MOST_EXTENSIONS = 4 };

typedef struct {
    const char *extensions[FORMAT_MOST_EXTENSIONS + 1]; // As ".glb", and then NULL.
    const char *name;                                   // As "binary glTF".
    const char *words; // For one file of it, as "a MagicaVoxel model".

    // A format that is read has `read`, and either `probe` or `owns_path`.
    CoreFileProbe *probe;
    // Is this file or folder one of its own? Such a model is too large to copy, so a world keeps
    // its path, and the reader is given only that. Every scene is asked, so it must be quick to say
    // no.
    bool (*owns_path)(const char *path);
    // With that: the folder that such a path belongs to, and that is never written to. Both are
    // resolved. False if it is a file by itself.
    bool (*find_folder)(const char *path, char folder[PATH_MAX]);
    FormatModel *(*read)(const FormatInput *input, CoreError *error); // NULL on failure.
    // Optional: how many bytes of a file that has been read are worth keeping in a world.
    size_t (*length)(CoreBytes file);
    unsigned takes;    // The options that it heeds, as FORMAT_TAKES_CELLS.
    bool goes_by_name; // The probe may miss one, so a file so named is read unless it is a game.
    bool shares_name;  // Most files so named are no models, so a list of models leaves them out.
    FormatRigReader *read_rig; // Optional.

    // A format that is written has the first.
    FormatWriter *write;
    FormatWarner *warn;
    void (*side_path)(const char *path, char side_path[PATH_MAX]); // If it writes a second file.
    bool (*can_revise)(const FormatModel *model); // If so, the model is the job's `original`.
    bool is_mesh;                                 // So it can be smooth.
    bool can_have_palette;                        // And parts.
    bool reads_blocks; // It walks the box in blocks, so a thin box is not read in whole chunks.
} Format;

typedef enum { FORMAT_READ, FORMAT_WRITTEN } FormatUse;

const Format *format_at(int index); // NULL past the last.
bool format_is(const Format *format, FormatUse use);

// These give NULL if there is none.
const Format *format_of_extension(const char *extension, FormatUse use); // In any case. Or NULL.
const Format *format_of_path(const char *path, FormatUse use);
const Format *format_of_content(CoreBytes start); // Of those that are read.
const Format *format_of_place(const char *path);  // Of those that are kept by path.

CoreChoices format_list_extensions(FormatUse use); // As ".vox, .glb or .obj".

// The file of a model that has no cells.
bool format_make_empty_model(CoreBytes *file, CoreError *error);
#endif
