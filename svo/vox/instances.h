// Flattens a scene graph into a list of placed models.
#ifndef SVO_VOX_INSTANCES_H
#define SVO_VOX_INSTANCES_H
#include "svo/vox/document.h"
#include "svo/vox/vox.h"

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

// Adds what a frame shows, in the order of drawing.
bool svo_vox_list_instances(const SvoVoxDocument *document, int32_t frame, SvoVoxLimits limits,
                            SvoVoxInstances *instances, SvoVoxReport *report);
#endif
