// Loads a GDL file into a checked game.
#ifndef GDL_GAME_H
#define GDL_GAME_H
#include "core/os/file.h"
#include "gdl/behavior/program.h"
#include "gdl/behavior/sounds.h"

#include <stddef.h>

typedef struct GdlGame GdlGame;

typedef struct {
    const char *name;     // Of the file, for messages.
    const uint8_t *bytes; // In any encoding that GDL allows. Not kept.
    size_t size;
    CorePalette *palette; // Receives the game's materials, and must outlive it.
    // Reads the .vox that a Model names, as a grid from (0, 0, 0) with ids in `palette`.
    bool (*load_model)(void *context, const char *path, CorePalette *palette, CoreGrid *grid,
                       CoreError *error);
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
} GdlLoadOptions;

// NULL only when out of memory. A game with errors is good for its messages alone.
GdlGame *gdl_game_load(const GdlLoadOptions *options);
void gdl_game_destroy(GdlGame *game); // Accepts NULL.

typedef struct {
    bool is_error; // Otherwise a warning.
    GdlPlace place;
    const char *summary; // One line: the cause, and a suggestion where there is one.
    const char *text;    // For a terminal: "file:line:column: error: ...", the line, a caret.
} GdlMessage;

int gdl_game_error_count(const GdlGame *game);
int gdl_game_message_count(const GdlGame *game);
const GdlMessage *gdl_game_message(const GdlGame *game, int index); // In the file's order.

// Sets out a fault that was found after loading as a message's `text` is. `severity` is "error" or
// "warning".
void gdl_game_explain(const GdlGame *game, GdlPlace place, const char *severity,
                      const char *summary, CoreError *message);
const char *gdl_game_file_name(const GdlGame *game, GdlPlace place); // Printable.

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

// The first level is the start. A game that defines none has one for each landscape that no other
// landscape uses, under that landscape's name, with the last-defined first.
int gdl_game_level_count(const GdlGame *game);
const GdlLevel *gdl_game_level(const GdlGame *game, int index);

typedef struct {
    const char *kind; // The keyword: "Voxel", "NPC" and so on.
    const char *name;
    GdlPlace place;
} GdlDefinitionInfo;

int gdl_game_definition_count(const GdlGame *game);
GdlDefinitionInfo gdl_game_definition(const GdlGame *game, int index); // In the file's order.

// The checked syntax tree of a definition, by the same index or by name (NULL if there is none).
const GdlDefinition *gdl_game_syntax(const GdlGame *game, int index);
const GdlDefinition *gdl_game_find(const GdlGame *game, GdlKind kind, const char *name);

const GdlProgram *gdl_game_program(const GdlGame *game); // Its trees, compiled.
const GdlSoundFiles *gdl_game_sounds(const GdlGame *game);
#endif
