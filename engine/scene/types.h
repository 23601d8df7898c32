// What goes into and comes out of a scene.
#ifndef ENGINE_SCENE_TYPES_H
#define ENGINE_SCENE_TYPES_H
#include "core/base/host.h"
#include "render/options.h"

#include <limits.h>

// What a command does with a scene's world: see engine/scene/world.h.
typedef enum {
    ENGINE_READ, // Shows the edits of a world, if one is given. Never creates or changes it.
    ENGINE_PLAY, // Edits and saves: in the world given, or else in the user's data folder.
    ENGINE_PLAY_UNSAVED, // Edits, starting from the world if one is given, and saves nothing.
    ENGINE_EDIT,         // Edits and saves the world given. Draws nothing, so edits get all memory.
} EngineSceneUse;

typedef struct {
    const char *name;  // A path, which may be a saved world's, or the name of a shipped scene.
                       // NULL for an empty model.
    const char *level; // NULL for the first.
    const char *world; // The path of the world file, or NULL.
    EngineSceneUse use;
    uint64_t seed;
    bool has_seed; // The user chose it, so a world with another is refused.
    int threads;   // 0 for one a core.
    size_t memory; // The budget for world data, in bytes.
    CoreSimd simd;
    bool keeps_model_file; // As in a FormatInput.
    VxkImportDef import;
    // Other files that the command reads, and writes; each may be NULL. They are entered in the
    // scene's manifest before a world is opened or made.
    const char *input, *stamp;
    const char *record, *keys, *output;
    const char *scenes_folder; // NULL for the copies that are built in.
    // May be NULL. Receives the path of a world that could not be opened to save, but can be read.
    char (*readable_world)[PATH_MAX];
    CoreHost host;
    bool checks_sounds; // A sound in a format that cannot be played is then an error.
} EngineSceneOptions;

typedef struct EngineScene EngineScene;

// Where the player last was in this level.
typedef struct {
    CoreVec3 position;
    double azimuth, elevation; // Degrees, as in core_vec3_from_angles.
    double speed;              // Of flight, in cells a second.
} EngineSavedView;

typedef struct {
    int line, error_count; // Of the first error; the line is 0 if it has none.
    CoreError first;
} EngineReloadFailure;
#endif
