// What a scene calls the things that it keeps in a world file: see docs/world-format.md.
#ifndef APP_WORLD_NAMES_H
#define APP_WORLD_NAMES_H
#include "svo/world/world.h"

#include <string.h>

#define APP_SCENE_BLOB "scene"
#define APP_LEVELS_BLOB "lineage/levels"
#define APP_SCATTERS_BLOB "lineage/scatters"
#define APP_FORMAT_1_LEVELS_BLOB "levels"
#define APP_ORIGIN_BLOB "origin"
#define APP_GAME_BLOB "state/game"
#define APP_ASSET_PREFIX "asset/"
#define APP_LIBRARY_PREFIX "library/"
#define APP_EDITS_PREFIX "edits/"
#define APP_VIEW_PREFIX "view/"
#define APP_MODEL_LEVEL "(model)" // No level of a game can have this name.

typedef struct {
    char text[SVO_WORLD_MAX_NAME_BYTES + 1];
} AppWorldName;

static inline AppWorldName app_world_name(const char *prefix, const char *rest) {
    AppWorldName name;
    (void)snprintf(name.text, sizeof name.text, "%s%s", prefix, rest);
    return name;
}

static inline bool app_world_has_name(const SvoWorld *world, const char *name) {
    for (int i = 0; i < svo_world_name_count(world); i++)
        if (strcmp(svo_world_name(world, i), name) == 0) return true;
    return false;
}

// Writes it unless it is the same. Sets `has_differed`, and never clears it.
bool app_update_blob(SvoWorld *world, const char *name, CoreBytes wanted, bool *has_differed,
                     CoreError *error);

// NULL if the name does not start with the prefix.
static inline const char *app_name_after(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : NULL;
}
#endif
