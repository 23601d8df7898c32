// What a scene calls the things that it keeps in a world file: see docs/world-format.md.
#ifndef ENGINE_FILES_WORLD_NAMES_H
#define ENGINE_FILES_WORLD_NAMES_H
#include "svo/world/world.h"

#include <string.h>

#define ENGINE_SCENE_BLOB "scene"
#define ENGINE_LEVELS_BLOB "lineage/levels"
#define ENGINE_SCATTERS_BLOB "lineage/scatters"
#define ENGINE_FORMAT_1_LEVELS_BLOB "levels"
#define ENGINE_ORIGIN_BLOB "origin"
#define ENGINE_GAME_BLOB "state/game"
#define ENGINE_ASSET_PREFIX "asset/"
#define ENGINE_LIBRARY_PREFIX "library/"
#define ENGINE_IMPORT_PREFIX "import/"
#define ENGINE_OPTIONS_BLOB ENGINE_IMPORT_PREFIX "options"
#define ENGINE_BLOCKS_BLOB ENGINE_IMPORT_PREFIX "blocks"
#define ENGINE_COLORS_BLOB ENGINE_IMPORT_PREFIX "colors"
#define ENGINE_EDITS_PREFIX "edits/"
#define ENGINE_VIEW_PREFIX "view/"
#define ENGINE_MODEL_LEVEL "(model)" // No level of a game can have this name.

typedef struct {
    char text[SVO_WORLD_MAX_NAME_BYTES + 1];
} EngineWorldName;

static inline EngineWorldName engine_world_name(const char *prefix, const char *rest) {
    EngineWorldName name;
    (void)snprintf(name.text, sizeof name.text, "%s%s", prefix, rest);
    return name;
}

static inline bool engine_world_has_name(const SvoWorld *world, const char *name) {
    for (int i = 0; i < svo_world_name_count(world); i++)
        if (strcmp(svo_world_name(world, i), name) == 0) return true;
    return false;
}

// Writes it unless it is the same. Sets `has_differed`, and never clears it.
bool engine_update_blob(SvoWorld *world, const char *name, CoreBytes wanted, bool *has_differed,
                        CoreError *error);

// NULL if the name does not start with the prefix.
static inline const char *engine_name_after(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : NULL;
}
#endif
