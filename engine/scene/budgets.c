// Shares a scene's memory out.
#include "engine/scene/internal.h"

// In sixteenths of the budget. The tree has the rest.
enum {
    STAGE_SHARE = 1,
    READERS_SHARE = 1,
    EDITS_SHARE = 3,
    EDITS_SHARE_WITHOUT_TREE = 15,
    SHARES = 16
};

size_t engine_scene_stage_budget(const EngineScene *scene) {
    return scene->options.memory / SHARES * STAGE_SHARE;
}

size_t engine_scene_edits_budget(const EngineScene *scene) {
    bool has_tree = scene->options.use != ENGINE_EDIT;
    return scene->options.memory / SHARES * (has_tree ? EDITS_SHARE : EDITS_SHARE_WITHOUT_TREE);
}

// One for each thread, and those of physics, spawning and the trees' refreshing.
static size_t reader_count(const EngineScene *scene) {
    return (size_t)render_thread_count(scene->options.threads) + 4;
}

size_t engine_scene_reader_budget(const EngineScene *scene) {
    size_t each = scene->options.memory / SHARES * READERS_SHARE / reader_count(scene);
    return each < GDL_MOST_READER_CACHE ? each : GDL_MOST_READER_CACHE;
}

size_t engine_scene_tree_budget(const EngineScene *scene) {
    size_t taken =
        scene->world ? engine_scene_stage_budget(scene) + engine_scene_edits_budget(scene) : 0;
    taken += scene->model ? scene->model->memory
                          : reader_count(scene) * engine_scene_reader_budget(scene);
    for (int i = 0; i < scene->imported_count; i++) taken += scene->imported[i]->memory;
    return scene->options.memory - taken - scene->guest.memory;
}
