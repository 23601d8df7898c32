// The worlds that `play` keeps by itself, one for each game and seed. See docs/world-format.md.
#ifndef ENGINE_SAVES_SAVES_H
#define ENGINE_SAVES_SAVES_H
#include "svo/world/world.h"

// Finds the scene's save, wherever the scene was when that was made, or else a name for a new one.
// Creates their folder. No world may be open.
bool engine_find_save(const char *scene_path, const char *title, uint64_t seed, char path[PATH_MAX],
                      CoreError *error);
// If the world is an automatic save, makes it this scene's.
bool engine_claim_save(SvoWorld *world, const char *scene_path, CoreError *error);
#endif
