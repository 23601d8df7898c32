// The models and the scene graph of a .vox, while they are being revised.
//
// Both lists start with the file's own, in its order. Each visit to a node that shows then gets a
// copy of it, and a model is copied when it first changes, so an edit alters no other instance.
#ifndef TRIANGLE_EXPORT_REVISION_DRAFT_H
#define TRIANGLE_EXPORT_REVISION_DRAFT_H
#include "svo/vox/instances.h"
#include "triangle/export/export.h"
#include "triangle/export/revision/indices.h"
#include "triangle/export/vox_tiles.h"

typedef struct {
    const SvoVoxModel *original;
    CoreCell size;
    uint8_t (*cells)[4]; // Its own, if it is a copy. Otherwise it has the original's.
    size_t count;
    int capacity;
    bool is_copy, is_used;
    int next_copy; // Of the same original, or 0.
    int id;        // In the output.
} TriangleDraftModel;

// From a shape to a model, or from another node to a child.
typedef struct {
    int target;           // In the draft's list, or SVO_VOX_NO_ID.
    const SvoVoxKey *key; // Of a shape that the file has.
} TriangleDraftLink;

typedef struct {
    SvoVoxNodeKind kind;
    const SvoVoxNode *original;  // NULL for a new one.
    const TriangleVoxTile *tile; // If set, it stands for that model's transform and shape.
    int first_link, link_count;
    bool is_dropped;
    int id; // In the output, or SVO_VOX_NO_ID.
} TriangleDraftNode;

// A model that shows and never moves, and so can take in new cells.
typedef struct {
    int link;
    SvoVoxTransform to_world;
    CoreBox box;
} TriangleDraftPart;

typedef struct {
    const TriangleExport *job;
    const SvoVoxDocument *document;
    CoreError *error;
    CoreSource before;                  // Without the edits.
    void *before_reader, *after_reader; // NULL if there are none.
    TriangleVoxIndices indices;
    TriangleVoxTiles tiles; // New cells that lie in no part.
    struct {
        TriangleDraftModel *at;
        int count, capacity;
    } models;
    struct {
        TriangleDraftNode *at;
        int count, capacity;
    } nodes;
    struct {
        TriangleDraftLink *at;
        int count, capacity;
    } links;
    struct {
        TriangleDraftPart *at;
        int count, capacity;
    } parts; // In the order of drawing.
    struct {
        int *at;
        int count, capacity;
    } order; // Of the nodes to write.
    int root, model_count;
    uint64_t cells_read, cells_copied;
    bool is_changed; // Otherwise the file's own models and nodes are written as they were.
} TriangleDraft;

static inline bool triangle_draft_has_graph(const TriangleDraft *draft) {
    return draft->document->nodes.count > 0 || draft->tiles.count > 0;
}

// models.c

bool triangle_draft_list_models(TriangleDraft *draft);
// Cuts the link's model to the box, and gives it the edits if it is the one that a still shows.
bool triangle_draft_revise_model(TriangleDraft *draft, int link, const SvoVoxTransform *transform,
                                 bool is_in_still, bool moves);
bool triangle_draft_add_cell(TriangleDraft *draft, const TriangleDraftPart *part, CoreCell cell,
                             uint8_t index);
bool triangle_draft_finish_models(TriangleDraft *draft);

// graph.c

// Revises each model that shows.
bool triangle_draft_unfold(TriangleDraft *draft);
// Adds the tiles, drops the parts that have lost all their cells, and numbers what is left.
bool triangle_draft_finish_graph(TriangleDraft *draft);

// writer.c

bool triangle_draft_write(const TriangleDraft *draft, CoreOutput *output);
#endif
