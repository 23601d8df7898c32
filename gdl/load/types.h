// What a load is given, and the messages and levels that it gives back.
#ifndef GDL_LOAD_TYPES_H
#define GDL_LOAD_TYPES_H
#include "core/os/file.h"
#include "gdl/syntax/definitions.h"

typedef struct {
    const char *name;     // Of the file, for messages.
    const uint8_t *bytes; // UTF-8. Not kept.
    size_t size;
    CorePalette *palette; // Receives the game's materials, and must outlive it.
    // Reads the file that a Model names, as a grid from (0, 0, 0) with ids in `palette`.
    bool (*load_model)(void *context, const char *path, const VxkImportDef *import,
                       CorePalette *palette, CoreGrid *grid, CoreError *error);
    // Reads a sound or what an Include names, from the game's folder or else the standard
    // library's. The loader frees the bytes.
    bool (*load_include)(void *context, const char *path, bool is_library, CoreBytes *file,
                         CoreError *error);
    // Likewise for an atlas or a file that goes with one, which is optional: so a failure also says
    // whether there is no such file. These three calls ask for all that a game needs beside its
    // text.
    bool (*load_art)(void *context, const char *path, bool is_library, CoreBytes *file,
                     bool *is_absent, CoreError *error);
    void *context;
    // Optional. A file from one of the last two has proved to be what it was named for, and these
    // bytes are all of it that the game needs. False when out of memory.
    bool (*keep_file)(void *context, const char *path, bool is_library, CoreBytes needed);
    bool checks_sounds; // A sound in a codec that cannot be played is an error, not a warning.
    // Optional, in place of `load_model` for a landscape. For a model that stays in its files, it
    // sets the source and the anchor of `imported` and not the grid. They must outlive the game,
    // and it gives at most GDL_MAX_IMPORTED of them.
    bool (*load_land)(void *context, const char *path, const VxkImportDef *import, CoreGrid *grid,
                      GdlImported *imported, CoreError *error);
} GdlLoadOptions;

typedef struct {
    bool is_error; // Otherwise a warning.
    GdlPlace place;
    const char *summary; // One line: the cause, and a suggestion where there is one.
    const char *text;    // For a terminal: "file:line:column: error: ...", the line, a caret.
} GdlMessage;

typedef struct {
    const char *name;
    const GdlLand *landscape;
    bool has_spawn_point;
    CoreVec3 spawn_point;
    // From the level's Attr, in degrees as in core_vec3_from_angles.
    double yaw, pitch;                 // "Yaw" and "Pitch" of the first view; 0 by default.
    double sun_azimuth, sun_elevation; // "SunAzimuth" and "SunElevation".
    double hour;     // "Hour", which places the sun instead. NaN if there is none.
    double ambient;  // "Ambient"
    bool is_airless; // "Airless"
} GdlLevel;
#endif
