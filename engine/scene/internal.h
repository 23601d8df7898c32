// The inside of a scene, for the files of engine/.
#ifndef ENGINE_SCENE_INTERNAL_H
#define ENGINE_SCENE_INTERNAL_H
#include "core/os/manifest.h"
#include "engine/lineage/ledger.h"
#include "engine/scene/import_options.h"
#include "engine/scene/types.h"
#include "formats/common/model.h"
#include "game/liquids/settler.h"
#include "gdl/game.h"
#include "gdl/landscape/landscape.h"
#include "svo/edits/edits.h"
#include "svo/world/layer.h"

// A file that the scene is made of, or that it asked for in vain.
typedef struct {
    char *blob_name;
    char *path;
    CoreBytes contents; // Kept only if there is a world to save it in.
} EngineSceneFile;

// A time that the game has asked for a model that is kept by path.
typedef struct {
    char asset[PATH_MAX], dimension[PATH_MAX]; // The second is empty for the usual one.
} EngineSaveUse;

typedef struct {
    double due;
    EngineSavedView view;
    bool has_view, is_view_unsaved;
} EngineAutosave;

// The game that is being played in a scene, which each save must hold too.
typedef struct {
    bool (*stage)(void *context, CoreError *error); // NULL if there is none.
    void *context;
    bool is_unsaved;
    size_t memory; // Its share of the budget.
} EngineSceneGuest;

// See engine/scene/world_lineage.h.
typedef struct {
    EngineLedger levels, scatters;
    int old_level_count;   // Later entries are new with this text.
    uint32_t old_revision; // Of the levels, before it.
} EngineLineage;

// A level that a game has open, besides the one that the scene shows. See engine/scene/levels.h.
typedef struct {
    const GdlLevel *level;
    GdlLandscape *landscape;
    SvoWorldLayer *layer;
    SvoEdits *edits;
    GameSettler *settler;
    EngineAutosave autosave;
    bool is_level_live;
} EngineHiddenLevel;

struct EngineScene {
    EngineSceneOptions options;
    char path[PATH_MAX], title[NAME_MAX + 1];
    bool is_saved_world; // The path is a world file's.
    bool is_built_in;    // The path is a bundled file's, or stands for an empty model.
    EngineSceneFile *files;
    int file_count, file_capacity;
    size_t asset_bytes;
    CoreManifest *manifest; // Handed on at a reload, and borrowed, as the world is.
    CoreError clash;        // With an output, of a file that the game asked for. Empty if none.
    uint64_t digest;        // Of the contents of all that was read.
    EngineReloadFailure failure; // The first error that the host heard.

    CorePalette palette;
    FormatModel *model;
    char dimension[128]; // The model's, which has edits of its own. Empty for the usual one.
    bool is_model_of_blocks;
    struct FormatBlocks *blocks;             // NULL until an edit names one.
    EngineImport block_options;              // Which those were opened with.
    FormatModel *imported[GDL_MAX_IMPORTED]; // The lazy models in the game's landscapes.
    int imported_count;
    struct {
        EngineSaveUse *at;
        int count, capacity;
    } save_uses;
    GdlGame *game;
    const GdlLevel *level;
    GdlLandscape *landscape;

    SvoWorld *world; // NULL if nothing is edited.
    bool borrows_world, is_world_new, is_in_world;
    EngineLineage *lineage;
    char notice[512];
    SvoWorldLayer *layer;
    SvoEdits *edits;
    GameSettler *settler; // NULL while a game runs, and if no liquid can move.
    EngineAutosave autosave;
    bool is_level_live; // The game is in it.
    struct {
        EngineHiddenLevel *at;
        int count, capacity;
    } hidden;
    EngineSceneGuest guest;
    bool has_stray_records; // Of a game, staged since the state that they go with.
};

// Each file calls only those that are above it here.

// budgets.c
size_t engine_scene_stage_budget(const EngineScene *scene);
size_t engine_scene_edits_budget(const EngineScene *scene);
size_t engine_scene_reader_budget(const EngineScene *scene); // For each reader of a landscape.
size_t engine_scene_tree_budget(const EngineScene *scene);

// scene.c
void engine_scene_note_error(EngineScene *scene, int line, const CoreError *error);
// Tells the host, and notes the error. Always false.
bool engine_scene_report(EngineScene *scene, const CoreError *error);
bool engine_scene_add_file(EngineScene *scene, const char *blob_name, const char *path,
                           CoreError *error);
const GdlLevel *engine_scene_find_level(const EngineScene *scene,
                                        const char *name);                     // NULL if none.
int engine_scene_level_entry(const EngineScene *scene, const GdlLevel *level); // In its lineage.
GdlLandscapeOptions engine_landscape_options(EngineScene *scene, const GdlLevel *level);
CoreSource engine_scene_unedited_source(const EngineScene *scene);
bool engine_scene_saves(const EngineScene *scene);
void engine_close_edits(EngineScene *scene);
void engine_swap_level(EngineScene *scene, EngineHiddenLevel *hidden); // With the one it shows.
void engine_close_hidden_level(EngineScene *scene, int index);         // Stages nothing.

// world_open.c
// Opens or prepares the world that the options ask for, if any, and takes its seed.
bool engine_open_world(EngineScene *scene, CoreError *error);

// manifest.c
// Starts the manifest, and opens the world.
bool engine_open_files(EngineScene *scene, CoreError *error);
// Before the world gets anything from the file: see svo_world_restrict.
bool engine_scene_restrict_world(const EngineScene *scene, const char *source_path,
                                 CoreError *error);

// fetch.c
// Reads a file and enters it in the manifest, unless it is an output or the open world's: see
// svo/world/world.h.
bool engine_scene_read_file(EngineScene *scene, const char *path, size_t limit, CoreBytes *contents,
                            CoreError *error);

// Likewise, as format_read_file does.
bool engine_scene_read_model_file(EngineScene *scene, const char *path, size_t limit,
                                  CoreBytes *contents, CoreError *error);
// These list the file as one of the scene's, or take it from the world that is the scene.
bool engine_scene_fetch_own(EngineScene *scene, CoreBytes *contents, CoreError *error);
bool engine_scene_fetch(EngineScene *scene, const char *asset, size_t limit, CoreBytes *contents,
                        CoreError *error);
bool engine_scene_fetch_model(EngineScene *scene, const char *asset, CoreBytes *contents,
                              CoreError *error);
bool engine_scene_fetch_saved(EngineScene *scene, const char *blob_name, CoreBytes *contents,
                              CoreError *error);
bool engine_scene_fetch_bundled(EngineScene *scene, const char *blob_name, const char *beside,
                                const char *name, CoreBytes *contents, CoreError *error);
// What was parsed of a listed file is what gets saved, whatever happens to the file meanwhile.
// False when out of memory.
bool engine_scene_keep_blob(EngineScene *scene, const char *blob_name, CoreBytes needed);
bool engine_scene_keep_asset(void *scene, const char *name, bool is_library, CoreBytes needed);

// load.c
// Reads the game or model at the scene's path, and chooses no level.
bool engine_scene_load(EngineScene *scene);

// world_scene.c
// Stages the scene's files and lineage in place of the saved ones.
bool engine_put_scene_in_world(EngineScene *scene, bool *has_differed, CoreError *error);

// world.c
// Opens the edits of the model, or of the level that was entered. A new world's file appears now.
bool engine_open_edits(EngineScene *scene, CoreError *error);
// After a reload: gives `next` the undo history, and a notice if a level has gone.
void engine_take_over_edits(EngineScene *next, const EngineScene *old);
// Hands the world all that it lacks of the edits and the view: of the level shown, or of all.
bool engine_stage_level(EngineScene *scene, CoreError *error);
bool engine_stage_edits(EngineScene *scene, CoreError *error);

// open.c
// engine_scene_read, where `read` gives the scene its path and its world, and then calls the next.
EngineScene *engine_scene_read_by(bool (*read)(EngineScene *scene, const void *context),
                                  const void *context, const EngineSceneOptions *options,
                                  CoreError *error);
bool engine_scene_read_contents(EngineScene *scene);
#endif
