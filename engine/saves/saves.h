// The worlds that `play` keeps by itself, one for each game and seed. See docs/world-format.md.
#ifndef ENGINE_SAVES_SAVES_H
#define ENGINE_SAVES_SAVES_H
#include "svo/world/world.h"

typedef struct {
    const char *scene_path, *title;
    const char *scenes_folder; // Of shipped scenes, or NULL.
    uint64_t seed;
    const CoreHost *host;
} EngineSaveSearch;

// Finds the scene's save, wherever the scene was when that was made, or else a name for a new one.
// Creates their folder. No world may be open.
bool engine_find_save(const EngineSaveSearch *search, char path[PATH_MAX], CoreError *error);
// If the world is an automatic save or a slot, makes it this scene's.
bool engine_claim_save(SvoWorld *world, const char *scenes_folder, const char *scene_path,
                       CoreError *error);
#endif
