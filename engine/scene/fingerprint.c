#include "engine/scene/fingerprint.h"

#include "engine/scene/internal.h"

#include <string.h>
#include <xxhash.h>

static uint64_t of_unedited(const EngineScene *scene, CoreBox box) {
    const FormatModel *model = scene->model;
    if (model && model->lazy) return model->lazy->fingerprint(model, box);
    if (!core_box_overlaps(engine_scene_unedited_source(scene).extent, box)) return 0;
    if (model) return scene->digest | 1;
    const char *level = scene->level->name;
    const uint64_t seed = core_mix64(scene->digest) + scene->options.seed;
    return XXH3_64bits_withSeed(level, strlen(level), seed) | 1;
}

bool engine_scene_fingerprint(const EngineScene *scene, CoreBox box, uint64_t *fingerprint,
                              CoreError *error) {
    *fingerprint = of_unedited(scene, box);
    if (!scene->edits || !core_box_overlaps(svo_edits_reach(scene->edits), box)) return true;
    uint64_t of_edits;
    if (!svo_edits_hash_within(scene->edits, box, &of_edits, error)) return false;
    if (of_edits) *fingerprint = core_mix64(*fingerprint + of_edits) | 1;
    return true;
}
