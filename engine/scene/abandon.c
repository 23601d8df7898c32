#include "engine/scene/abandon.h"

#include "core/os/path.h"
#include "engine/scene/internal.h"

#include <stdio.h>

void engine_scene_abandon(EngineScene *scene) {
    char path[PATH_MAX];
    const char *world = engine_scene_world_path(scene);
    const bool has_made_file = world && scene->is_world_new && !scene->borrows_world &&
                               engine_scene_saves(scene) && core_path_resolve(world, path);
    engine_scene_close(scene); // That takes the side files away.
    if (has_made_file) (void)remove(path);
}
