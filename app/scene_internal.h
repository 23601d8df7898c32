// The inside of a scene, for app/scene*.c and app/world*.c.
#ifndef APP_SCENE_INTERNAL_H
#define APP_SCENE_INTERNAL_H
#include "app/world_lineage.h"
#include "gdl/landscape/landscape.h"
#include "svo/world/layer.h"

// A file is read whole; this keeps /dev/zero from filling memory.
enum {
    APP_MAX_MODEL_BYTES = 1 << 30,
    APP_MAX_ASSET_BYTES =
        256 << 20, // Of all the files that a game names. A world holds on to them.
};

// A file that the scene is made of, or that it asked for in vain.
typedef struct {
    char *blob_name;
    char *path;
    CoreBytes contents; // Kept only if there is a world to save it in.
} AppSceneFile;

typedef struct {
    double due;
    AppSavedView view;
    bool has_view, is_view_unsaved;
} AppAutosave;

// The game that is being played in a scene, which each save must hold too.
typedef struct {
    bool (*stage)(void *context, CoreError *error); // NULL if there is none.
    void *context;
    bool is_unsaved;
    size_t memory; // Its share of the budget.
} AppSceneGuest;

struct AppScene {
    AppSceneOptions options;
    char path[PATH_MAX], title[NAME_MAX + 1];
    bool is_saved_world; // The path is a world file's.
    bool is_silent;      // Loading it prints nothing: it is a world's older text.
    AppSceneFile *files;
    int file_count;
    size_t asset_bytes;
    CoreManifest *manifest;   // Handed on at a reload, and borrowed, as the world is.
    CoreError clash;          // With an output, of a file that the game asked for. Empty if none.
    uint64_t digest;          // Of the contents of all that was read.
    AppReloadFailure failure; // The first error that was printed.

    CorePalette palette;
    SvoVox *model;
    GdlGame *game;
    const GdlLevel *level;
    GdlLandscape *landscape;

    SvoWorld *world; // NULL if nothing is edited.
    bool borrows_world, is_world_new, is_in_world;
    AppLineage *lineage;
    char notice[512];
    SvoWorldLayer *layer;
    SvoEdits *edits;
    AppAutosave autosave;
    AppSceneGuest guest;
    bool has_stray_records; // Of a game, staged since the state that they go with.
};

void app_scene_note_error(AppScene *scene, int line, const char *text);
// Prints and notes the error. Always false.
bool app_scene_report(AppScene *scene, const CoreError *error);
// Reads the game or model at the scene's path, and chooses no level.
bool app_scene_load(AppScene *scene);
bool app_scene_add_file(AppScene *scene, const char *blob_name, const char *path, CoreError *error);
const GdlLevel *app_scene_find_level(const AppScene *scene, const char *name); // NULL if none.
GdlLandscapeOptions app_landscape_options(AppScene *scene, const GdlLevel *level);
CoreSource app_scene_unedited_source(const AppScene *scene);

// Starts the manifest, and calls the next.
bool app_open_files(AppScene *scene, CoreError *error);
// Opens or prepares the world that the options ask for, if any, and takes its seed.
bool app_open_world(AppScene *scene, CoreError *error);
// Opens the edits of the model, or of the level that was entered. A new world's file appears now.
bool app_open_edits(AppScene *scene, CoreError *error);
// After a reload: gives `next` the undo history, and a notice if a level has gone.
void app_take_over_edits(AppScene *next, const AppScene *old);
// Hands the world all that it lacks of the edits and the view.
bool app_stage_edits(AppScene *scene, CoreError *error);
void app_close_edits(AppScene *scene);
size_t app_scene_edits_budget(const AppScene *scene);
size_t app_scene_reader_budget(const AppScene *scene); // For each reader of a landscape.
size_t app_scene_tree_budget(const AppScene *scene);
bool app_scene_saves(const AppScene *scene);

// Stages the scene's files and lineage in place of the saved ones.
bool app_put_scene_in_world(AppScene *scene, bool *has_differed, CoreError *error);
// Before the world gets anything from the file: see svo_world_restrict.
bool app_scene_restrict_world(const AppScene *scene, const char *source_path, CoreError *error);
// Reads a file and enters it in the manifest, unless it is an output or the open world's: see
// svo/world/world.h.
bool app_scene_read_file(AppScene *scene, const char *path, size_t limit, CoreBytes *contents,
                         CoreError *error);
#endif
