#include "app/window/hosting/steady_scene.h"

#include "game/view/lasting.h"

#include <string.h>

typedef struct {
    CoreArena *arena;
    bool has_failed;
} Copier;

// NULL for no items, and on failure.
static void *copy(Copier *copier, const void *items, size_t count, size_t size) {
    void *kept = count ? core_arena_push(copier->arena, count, size) : NULL;
    copier->has_failed |= count && !kept;
    return kept ? memcpy(kept, items, count * size) : NULL;
}

#define COPY(copier, items, count) copy(copier, items, (size_t)(count), sizeof *(items))

// A model that lasts keeps its address, by which renderers know it from frame to frame.
static const CoreInstance *copy_instances(Copier *copier, const Game *game,
                                          const CoreInstance *instances, int count) {
    CoreInstance *kept = COPY(copier, instances, count);
    for (int i = 0; kept && i < count; i++) {
        if (game_model_lasts(game, kept[i].model)) continue;
        CoreGrid *model = COPY(copier, kept[i].model, 1);
        if (model) model->cells = COPY(copier, model->cells, core_box_volume(model->box));
        kept[i].model = model;
    }
    return kept;
}

static const SvoHeat *copy_heat(Copier *copier, const SvoHeat *heat) {
    SvoHeat *kept = COPY(copier, heat, heat != NULL);
    if (!kept) return NULL;
    SvoHotBrick *bricks = kept->bricks = COPY(copier, heat->bricks, heat->count);
    for (int i = 0; bricks && i < kept->count; i++)
        bricks[i].cells = COPY(copier, bricks[i].cells, bricks[i].count);
    return kept;
}

bool app_steady_scene(RenderScene *scene, const Game *game, CoreArena *arena) {
    Copier copier = {.arena = arena};
    scene->instances = copy_instances(&copier, game, scene->instances, scene->instance_count);
    scene->walls = copy_instances(&copier, game, scene->walls, scene->wall_count);
    scene->lights = COPY(&copier, scene->lights, scene->light_count);
    scene->heat = copy_heat(&copier, scene->heat);
    return !copier.has_failed;
}
