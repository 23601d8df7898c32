// The folder in which `play` keeps worlds, and the names of its files.
#ifndef ENGINE_SAVES_FOLDER_H
#define ENGINE_SAVES_FOLDER_H
#include "engine/saves/claim.h"

enum { ENGINE_SAVE_TITLE_BYTES = 100 };

// Starts as {.host = ...}. Its owner frees `at`.
typedef struct {
    char path[PATH_MAX - NAME_MAX - 1]; // With its slash.
    const CoreHost *host;
    EngineSave *at;
    int count, capacity;
} EngineSaveFolder;

bool engine_locate_saves(EngineSaveFolder *folder, CoreError *error);

// `slot` is "" for an automatic save.
void engine_name_save(const EngineSaveFolder *folder, const char *title, uint64_t hash,
                      uint64_t seed, const char *slot, char path[PATH_MAX]);
// With another hash, if need be, so that no file has the name.
void engine_name_new_save(const EngineSaveFolder *folder, const char *title, uint64_t hash,
                          uint64_t seed, const char *slot, char path[PATH_MAX]);
// False unless it is the name of a save.
bool engine_read_save_name(const EngineSaveFolder *folder, const char *name, EngineSave *save);

// Opens and lists those that are wanted, going by their names.
typedef bool EngineSaveTest(const EngineSave *save, const void *context);
bool engine_list_saves(EngineSaveFolder *folder, EngineSaveTest *is_wanted, const void *context,
                       CoreError *error);

// Leaves the contents empty if the scene is known by its path alone, as a shipped one is, or cannot
// be read twice, as a pipe cannot. The caller frees them.
bool engine_read_claimant(const char *scenes_folder, const char *scene_path, EngineClaimant *scene,
                          CoreError *error);
// The origin keeps what it knew, unless the scene or the caller says otherwise.
bool engine_stage_origin(SvoWorld *world, const EngineClaimant *scene, const char *source,
                         CoreError *error);
// The copy is the scene's at once, so that a game that then fails to load does not make another.
bool engine_copy_save(const EngineSaveFolder *folder, const EngineSave *save,
                      const EngineClaimant *scene, const char *path, CoreError *error);
#endif
