// Flattens a scene graph into a list of placed models.
#ifndef SVO_VOX_INSTANCES_H
#define SVO_VOX_INSTANCES_H
#include "svo/vox/document.h"

typedef struct {
    size_t offset; // Of its shape in the file.
    const SvoVoxModel *model;
    SvoVoxTransform to_world; // From a cell of the model to a cell of ours, with Y up.
} SvoVoxInstance;

// Starts as {0}; its owner frees `at`.
typedef struct {
    SvoVoxInstance *at;
    size_t count;
    int capacity;
} SvoVoxInstances;

// Before any key, so that each node takes its earliest.
#define SVO_VOX_STILL INT32_MIN

// The transform of a node in a frame, under that of its parent.
SvoVoxTransform svo_vox_place_node(const SvoVoxDocument *document, const SvoVoxNode *node,
                                   int32_t frame, const SvoVoxTransform *parent);
// An instance's `to_world`, from the transform of its shape.
SvoVoxTransform svo_vox_place_model(const SvoVoxModel *model, const SvoVoxTransform *transform);

// False if it falls outside the world.
static inline bool svo_vox_place_cell(const SvoVoxTransform *to_world, const uint8_t *in_model,
                                      CoreCell *cell) {
    for (int axis = 0; axis < 3; axis++) {
        int64_t at = (int64_t)to_world->sign[axis] * in_model[to_world->axis[axis]];
        at += to_world->shift[axis];
        if (at < CORE_WORLD_MIN || at > CORE_WORLD_MAX) return false;
        cell->at[axis] = (int32_t)at;
    }
    return true;
}

// Adds what a frame shows, in the order of drawing.
bool svo_vox_list_instances(const SvoVoxDocument *document, int32_t frame, SvoVoxLimits limits,
                            SvoVoxInstances *instances, SvoVoxReport *report);
#endif
