// A rig as glTF's nodes, and its poses as one animation.
#ifndef FORMATS_GLTF_NODES_H
#define FORMATS_GLTF_NODES_H
#include "formats/common/rig.h"
#include "formats/gltf/document.h"

// `meshes` has the number of each figure's, or -1 for one with no faces.
json_t *gltf_describe_nodes(const FormatRig *rig, const int *meshes, const char *title);

// The numbers of an animation's keys. Starts as {0}; its owner frees `at`.
typedef struct {
    float *at;
    int count, capacity;
} GltfKeys;

// Fills in the keys, which are to be that view's bytes, and adds to the accessors. The animation
// has no channels if nothing moves. NULL when out of memory.
json_t *gltf_describe_animation(const FormatRig *rig, double frame_rate, int view, GltfKeys *keys,
                                json_t *accessors);
#endif
