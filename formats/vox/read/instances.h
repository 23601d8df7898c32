// Flattens a scene graph into a list of placed models.
#ifndef FORMATS_VOX_READ_INSTANCES_H
#define FORMATS_VOX_READ_INSTANCES_H
#include "formats/vox/read/document.h"

typedef struct {
    size_t offset; // Of its shape in the file.
    const FormatVoxModel *model;
    FormatVoxTransform to_world; // From a cell of the model to a cell of ours, with Y up.
} FormatVoxInstance;

// Starts as {0}; its owner frees `at`.
typedef struct {
    FormatVoxInstance *at;
    size_t count;
    int capacity;
} FormatVoxInstances;

// Before any key, so that each node takes its earliest.
#define FORMAT_VOX_STILL INT32_MIN

// What a node that has keys does in a frame.
FormatVoxKey format_vox_key_at(const FormatVoxDocument *document, const FormatVoxNode *node,
                               int64_t frame);
// The transform of a node in a frame, under that of its parent.
FormatVoxTransform format_vox_place_node(const FormatVoxDocument *document,
                                         const FormatVoxNode *node, int32_t frame,
                                         const FormatVoxTransform *parent);
// An instance's `to_world`, from the transform of its shape.
FormatVoxTransform format_vox_place_model(const FormatVoxModel *model,
                                          const FormatVoxTransform *transform);

// False if it falls outside the world.
static inline bool format_vox_place_cell(const FormatVoxTransform *to_world,
                                         const uint8_t *in_model, CoreCell *cell) {
    for (int axis = 0; axis < 3; axis++) {
        int64_t at = (int64_t)to_world->sign[axis] * in_model[to_world->axis[axis]];
        at += to_world->shift[axis];
        if (at < CORE_WORLD_MIN || at > CORE_WORLD_MAX) return false;
        cell->at[axis] = (int32_t)at;
    }
    return true;
}

// Adds what a frame shows, in the order of drawing.
bool format_vox_list_instances(const FormatVoxDocument *document, int32_t frame,
                               FormatVoxLimits limits, FormatVoxInstances *instances,
                               FormatVoxReport *report);
#endif
