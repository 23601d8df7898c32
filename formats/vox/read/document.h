// What a .vox file says, in its own axes, before anything is placed.
#ifndef FORMATS_VOX_READ_DOCUMENT_H
#define FORMATS_VOX_READ_DOCUMENT_H
#include "formats/common/model.h"
#include "formats/vox/read/chunks.h"
#include "formats/vox/read/materials.h"

// Instances can hold instances, so a file of a few kilobytes can ask for any amount of work.
typedef struct {
    uint32_t depth;  // Of the scene graph, which is walked by recursion.
    uint32_t visits; // To its nodes, counting a shared node each time that it is reached.
    uint64_t cells;  // Of all instances, counting those that overlap: bounds the time.
    uint32_t blocks; // Occupied cubes of 16 cells a side, at 4 KB each: bounds the memory.
} FormatVoxLimits;

// Do the bytes start as a MagicaVoxel file does? So that it is refused by name, a SLAB6 model,
// which is also called .vox, counts too.
bool format_vox_probe(CoreBytes start);

enum { FORMAT_VOX_NO_ID = -1 }; // Of a layer, a child or a model.

typedef struct {
    size_t offset;        // In the file.
    int32_t size[3];      // Sets its centre.
    int32_t reach[3];     // Its cells lie below this, which some writers let pass the size.
    const uint8_t *cells; // In the file's bytes: x, y, z and a colour index for each.
    size_t count;
} FormatVoxModel;

// Component i of the result is sign[i] * v[axis[i]] + shift[i].
typedef struct {
    int axis[3], sign[3];
    int64_t shift[3];
} FormatVoxTransform;

static inline FormatVoxTransform format_vox_identity(void) {
    return (FormatVoxTransform){.axis = {0, 1, 2}, .sign = {1, 1, 1}};
}

// What a node does from some frame on.
typedef struct {
    size_t offset; // In the file.
    int32_t frame;
    FormatVoxTransform transform; // For a transform node.
    int32_t model;                // For a shape node.
} FormatVoxKey;

typedef enum { FORMAT_VOX_TRANSFORM, FORMAT_VOX_GROUP, FORMAT_VOX_SHAPE } FormatVoxNodeKind;

// A transform has keys and one child, a group only children, and a shape only keys.
typedef struct {
    FormatVoxChunk chunk; // With no content, for a root that the file lacks.
    int32_t id, layer;
    FormatVoxNodeKind kind;
    bool hidden, loops;
    size_t first_key, key_count; // In order of frame.
    size_t first_child, child_count;
} FormatVoxNode;

typedef struct {
    const uint8_t *bytes;
    FormatVoxChunks chunks;
    bool has_odd_models; // One has no SIZE of its own, or one that does not hold it.
    struct {
        FormatVoxModel *at;
        size_t count;
        int capacity;
    } models; // By id.
    struct {
        FormatVoxNode *at;
        size_t count;
        int capacity;
    } nodes; // Sorted by id.
    struct {
        FormatVoxKey *at;
        size_t count;
        int capacity;
    } keys;
    struct {
        int32_t *at;
        size_t count;
        int capacity;
    } children, hidden_layers; // Ids. Those of the layers are sorted.
    FormatVoxMaterials materials;
} FormatVoxDocument;

// The document starts as {0}, points into the input's bytes, and must be freed even after a
// failure.
bool format_vox_document_read(FormatVoxDocument *document, const FormatInput *input,
                              FormatVoxReport *report);
void format_vox_document_free(FormatVoxDocument *document);

const FormatVoxNode *format_vox_document_node(const FormatVoxDocument *document,
                                              int32_t id); // Or NULL.
bool format_vox_document_hides_layer(const FormatVoxDocument *document, int32_t layer);
bool format_vox_document_hides(const FormatVoxDocument *document, const FormatVoxNode *node);
// The last frame in which a node reaches a new key. 0 if nothing moves.
int32_t format_vox_document_last_frame(const FormatVoxDocument *document);
#endif
