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

// Adds what a still picture shows, in the order of drawing: each node takes its earliest key.
bool svo_vox_list_instances(const SvoVoxDocument *document, SvoVoxLimits limits,
                            SvoVoxList *instances, SvoVoxReport *report);
#endif
