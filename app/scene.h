// Opens what the command line calls SCENE, and keeps the world that it describes.
#ifndef APP_SCENE_H
#define APP_SCENE_H
#include "core/density.h"
#include "core/manifest.h"
#include "gdl/game.h"
#include "raycast/renderer.h"
#include "svo/vox/vox.h"

// What a command does with a scene's world: see app/world.h.
typedef enum {
    APP_READ,         // Shows the edits of a world, if one is given. Never creates or changes it.
    APP_PLAY,         // Edits and saves: in the world given, or else in the user's data folder.
    APP_PLAY_UNSAVED, // Edits, starting from the world if one is given, and saves nothing.
    APP_EDIT,         // Edits and saves the world given. Draws nothing, so edits get all memory.
} AppSceneUse;

// The options of every command that takes a scene.
typedef struct {
    const char *name;  // A path, which may be a saved world's, or the name of a shipped scene.
    const char *level; // NULL for the first.
    const char *world; // The path of the world file, or NULL.
    AppSceneUse use;
    uint64_t seed;
    bool has_seed; // The user chose it, so a world with another is refused.
    int threads;   // 0 for one a core.
    size_t memory; // The budget for world data, in bytes.
    CoreSimd simd;
    bool keeps_model_file; // For svo_vox_document.
    // Other files that the command reads, and writes; each may be NULL. They are entered in the
    // scene's manifest before a world is opened or made.
    const char *input, *stamp;
    const char *record, *keys;
    bool prints;        // So standard output is an output too.
    bool checks_sounds; // A sound in a format that cannot be played is then an error.
} AppSceneOptions;

AppSceneOptions app_scene_default_options(void);

typedef struct AppScene AppScene;

// Prints every error and warning to standard error. NULL on failure.
AppScene *app_scene_open(const AppSceneOptions *options);
void app_scene_close(AppScene *scene); // Accepts NULL.

// Opening in two steps, for commands that also accept a game with no landscape. Until a level is
// entered, such a scene has no source, camera or tree. A model needs no second step.
AppScene *app_scene_read(const AppSceneOptions *options);
bool app_scene_enter_level(AppScene *scene, const GdlLevel *level);

const char *app_scene_path(const AppScene *scene);
// Has the world, and every file that the scene has read. Enter any other file before using it.
CoreManifest *app_scene_manifest(const AppScene *scene);
// With its side files.
bool app_enter_world(CoreManifest *manifest, const char *path, CoreFileRole role, CoreError *error);
const CorePalette *app_scene_palette(const AppScene *scene);
const SvoVox *app_scene_model(const AppScene *scene); // NULL for a game.
const GdlGame *app_scene_game(const AppScene *scene); // NULL for a model.
// The level last entered, or else the one that the options chose. NULL if there is none.
const GdlLevel *app_scene_level(const AppScene *scene);

const char *app_scene_title(const AppScene *scene);
CoreSource app_scene_source(const AppScene *scene);
// For framing a model: its source, with an extent that just holds it and what is built beside it.
CoreSource app_scene_exhibit(const AppScene *scene);
CoreDensity app_scene_density(const AppScene *scene); // {0} for a model.

// What the scene asks for when the user says nothing: its sun, level of detail and so on, with the
// threads and code path that it was opened with.
RaycastOptions app_scene_render_options(const AppScene *scene);

// A model framed whole from three-quarters above, or a level seen from its spawn point.
// `aspect` is the picture's width over its height.
CoreCamera app_scene_camera(const AppScene *scene, double fov, double aspect);

// A new, empty octree of the scene, for pictures at this --lod. The caller destroys it, before
// closing the scene. Its budget is what the edits leave of the options' memory.
// NULL when out of memory.
SvoTree *app_scene_create_tree(const AppScene *scene, double lod);
#endif
