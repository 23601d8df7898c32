// What a .vox file says, in its own axes, before anything is placed.
#ifndef SVO_VOX_DOCUMENT_H
#define SVO_VOX_DOCUMENT_H
#include "svo/vox/chunks.h"
#include "svo/vox/materials.h"
#include "svo/vox/vox.h"

enum { SVO_VOX_NO_ID = -1 }; // Of a layer, a child or a model.

typedef struct {
    size_t offset;        // In the file.
    int32_t size[3];      // Sets its centre.
    int32_t reach[3];     // Its cells lie below this, which some writers let pass the size.
    const uint8_t *cells; // In the file's bytes: x, y, z and a colour index for each.
    size_t count;
} SvoVoxModel;

// Component i of the result is sign[i] * v[axis[i]] + shift[i].
typedef struct {
    int axis[3], sign[3];
    int64_t shift[3];
} SvoVoxTransform;

static inline SvoVoxTransform svo_vox_identity(void) {
    return (SvoVoxTransform){.axis = {0, 1, 2}, .sign = {1, 1, 1}};
}

// What a node does from some frame on.
typedef struct {
    size_t offset; // In the file.
    int32_t frame;
    SvoVoxTransform transform; // For a transform node.
    int32_t model;             // For a shape node.
} SvoVoxKey;

typedef enum { SVO_VOX_TRANSFORM, SVO_VOX_GROUP, SVO_VOX_SHAPE } SvoVoxNodeKind;

// A transform has keys and one child, a group only children, and a shape only keys.
typedef struct {
    SvoVoxChunk chunk; // With no content, for a root that the file lacks.
    int32_t id, layer;
    SvoVoxNodeKind kind;
    bool hidden, loops;
    size_t first_key, key_count; // In order of frame.
    size_t first_child, child_count;
} SvoVoxNode;

struct SvoVoxDocument {
    const uint8_t *bytes;
    SvoVoxChunks chunks;
    bool has_odd_models; // One has no SIZE of its own, or one that does not hold it.
    struct {
        SvoVoxModel *at;
        size_t count;
        int capacity;
    } models; // By id.
    struct {
        SvoVoxNode *at;
        size_t count;
        int capacity;
    } nodes; // Sorted by id.
    struct {
        SvoVoxKey *at;
        size_t count;
        int capacity;
    } keys;
    struct {
        int32_t *at;
        size_t count;
        int capacity;
    } children, hidden_layers; // Ids. Those of the layers are sorted.
    SvoVoxMaterials materials;
};

// The document starts as {0}, points into the options' bytes, and must be freed even after a
// failure.
bool svo_vox_document_read(SvoVoxDocument *document, const SvoVoxOptions *options,
                           SvoVoxReport *report);
void svo_vox_document_free(SvoVoxDocument *document);

const SvoVoxNode *svo_vox_document_node(const SvoVoxDocument *document, int32_t id); // Or NULL.
bool svo_vox_document_hides_layer(const SvoVoxDocument *document, int32_t layer);
bool svo_vox_document_hides(const SvoVoxDocument *document, const SvoVoxNode *node);
// The last frame in which a node reaches a new key. 0 if nothing moves.
int32_t svo_vox_document_last_frame(const SvoVoxDocument *document);
#endif
