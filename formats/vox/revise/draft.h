// The models and the scene graph of a .vox, while they are being revised.
//
// Both lists start with the file's own, in its order. Each visit to a node that shows then gets a
// copy of it, and a model is copied when it first changes, so an edit alters no other instance.
#ifndef FORMATS_VOX_REVISE_DRAFT_H
#define FORMATS_VOX_REVISE_DRAFT_H
#include "formats/common/export.h"
#include "formats/vox/read/instances.h"
#include "formats/vox/revise/indices.h"
#include "formats/vox/write/tiles.h"

typedef struct {
    const FormatVoxModel *original;
    CoreCell size;
    uint8_t (*cells)[4]; // Its own, if it is a copy. Otherwise it has the original's.
    size_t count;
    int capacity;
    bool is_copy, is_used;
    int next_copy; // Of the same original, or 0.
    int id;        // In the output.
} FormatDraftModel;

// From a shape to a model, or from another node to a child.
typedef struct {
    int target;              // In the draft's list, or FORMAT_VOX_NO_ID.
    const FormatVoxKey *key; // Of a shape that the file has.
} FormatDraftLink;

typedef struct {
    FormatVoxNodeKind kind;
    const FormatVoxNode *original; // NULL for a new one.
    const FormatVoxTile *tile;     // If set, it stands for that model's transform and shape.
    int first_link, link_count;
    bool is_dropped;
    int id; // In the output, or FORMAT_VOX_NO_ID.
} FormatDraftNode;

// A model that shows and never moves, and so can take in new cells.
typedef struct {
    int link;
    FormatVoxTransform to_world;
    CoreBox box;
} FormatDraftPart;

typedef struct {
    const FormatExport *job;
    const FormatVoxDocument *document;
    CoreError *error;
    CoreSource before;                  // Without the edits.
    void *before_reader, *after_reader; // NULL if there are none.
    FormatVoxIndices indices;
    FormatVoxTiles tiles; // New cells that lie in no part.
    struct {
        FormatDraftModel *at;
        int count, capacity;
    } models;
    struct {
        FormatDraftNode *at;
        int count, capacity;
    } nodes;
    struct {
        FormatDraftLink *at;
        int count, capacity;
    } links;
    struct {
        FormatDraftPart *at;
        int count, capacity;
    } parts; // In the order of drawing.
    struct {
        int *at;
        int count, capacity;
    } order; // Of the nodes to write.
    int root, model_count;
    uint64_t cells_read, cells_copied;
    bool is_changed; // Otherwise the file's own models and nodes are written as they were.
} FormatDraft;

static inline bool format_draft_has_graph(const FormatDraft *draft) {
    return draft->document->nodes.count > 0 || draft->tiles.count > 0;
}

// models.c

bool format_draft_list_models(FormatDraft *draft);
// Cuts the link's model to the box, and gives it the edits if it is the one that a still shows.
bool format_draft_revise_model(FormatDraft *draft, int link, const FormatVoxTransform *transform,
                               bool is_in_still, bool moves);
bool format_draft_add_cell(FormatDraft *draft, const FormatDraftPart *part, CoreCell cell,
                           uint8_t index);
bool format_draft_finish_models(FormatDraft *draft);

// graph.c

// Revises each model that shows.
bool format_draft_unfold(FormatDraft *draft);
// Adds the tiles, drops the parts that have lost all their cells, and numbers what is left.
bool format_draft_finish_graph(FormatDraft *draft);

// writer.c

bool format_draft_write(const FormatDraft *draft, CoreOutput *output);
#endif
