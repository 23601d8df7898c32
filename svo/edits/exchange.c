#include "svo/edits/exchange.h"

#include "core/base/list.h"
#include "svo/edits/internal.h"
#include "svo/edits/paint.h"

enum { FEW_PIECES = 8 }; // A leaf with no more is its own outline.

typedef struct {
    SvoLayer *layer;
    CoreBox box;
    int detail; // 0 for the pieces themselves.
    int most;
    SvoPieces *pieces;
    bool lacks_memory;
    CoreError *error;
} Listing;

static void add_piece(void *context, CoreBox box, SvoState state) {
    Listing *listing = context;
    listing->lacks_memory |= !CORE_APPEND(*listing->pieces, ((SvoPiece){box, state}));
}

static void add_summary(Listing *listing, const SvoSummary *summary, int level) {
    if (summary->placed)
        add_piece(listing, summary->placed_box, summary->material);
    else if (2 * summary->dug >= (SvoCount)1 << 3 * level)
        add_piece(listing, summary->edited_box, CORE_AIR);
}

static void outline_leaf(Listing *listing, const SvoEditNode *leaf, SvoCube cube) {
    const CoreBox within = core_box_intersect(svo_cube_box(cube), listing->box);
    if (core_box_is_empty(within)) return;
    const SvoSummary summary = svo_node_sum_up(leaf, within, NULL);
    if (svo_summary_is_empty(&summary)) return;
    if (cube.level <= listing->detail) {
        add_summary(listing, &summary, cube.level);
        return;
    }
    for (int octant = 0; octant < 8; octant++)
        outline_leaf(listing, leaf, svo_cube_child(cube, octant));
}

static bool list_node(Listing *listing, SvoEditNode *node, SvoCube cube) {
    const CoreBox within = core_box_intersect(node->summary.edited_box, listing->box);
    if (core_box_is_empty(within) || listing->pieces->count > listing->most) return true;
    if (cube.level <= listing->detail) {
        add_summary(listing, &node->summary, cube.level);
        return true;
    }
    if (node->kind == SVO_NODE_STORED &&
        !(svo_layer_load(listing->layer, node, cube, listing->error) &&
          svo_layer_make_room(listing->layer, cube.origin, listing->error)))
        return false;
    if (node->kind == SVO_NODE_FORK) {
        svo_fork_use(node->fork);
        for (int octant = 0; octant < 8; octant++)
            if (!list_node(listing, &node->fork->children[octant], svo_cube_child(cube, octant)))
                return false;
    } else if (listing->detail && node->list.piece_count + node->list.dot_count > FEW_PIECES) {
        outline_leaf(listing, node, cube);
    } else {
        svo_node_visit(node, within, add_piece, listing);
    }
    return true;
}

static bool list(SvoEdits *edits, Listing listing) {
    listing.layer = &edits->layer;
    return (edits->is_ready || svo_edits_make_ready(edits, listing.error)) &&
           list_node(&listing, &edits->layer.root, svo_world_cube()) &&
           (!listing.lacks_memory || core_fail_out_of_memory(listing.error));
}

bool svo_edits_list(SvoEdits *edits, CoreBox box, int most, SvoPieces *pieces, CoreError *error) {
    return list(edits, (Listing){.box = box, .most = most, .pieces = pieces, .error = error});
}

bool svo_edits_outline(SvoEdits *edits, SvoPageKey cube, int detail, SvoPieces *pieces,
                       CoreError *error) {
    return list(edits, (Listing){.box = svo_cube_box(cube),
                                 .detail = core_max(detail, SVO_TILE_LEVEL),
                                 .most = INT32_MAX,
                                 .pieces = pieces,
                                 .error = error});
}

bool svo_edits_state_at(SvoEdits *edits, CoreCell cell, SvoState *state, CoreError *error) {
    SvoPiece only = {.state = SVO_UNTOUCHED};
    const bool is_read =
        svo_edits_list(edits, core_box_cube(cell, 0), 1, &(SvoPieces){&only, 0, 1}, error);
    *state = only.state;
    return is_read;
}

bool svo_edits_replace(SvoEdits *edits, CoreBox box, const SvoPiece *pieces, int count,
                       CoreError *error) {
    SvoSummary old = {0};
    if (!(core_box_is_empty(box) ? svo_edits_catch_up(edits, error)
                                 : svo_edits_sum_up(edits, box, &old, error)))
        return false;
    const SvoPainter painter = {&edits->layer, .is_restoring = true, .error = error};
    CoreBox changed = old.edited_box;
    edits->is_ready = false;
    bool is_painted = svo_paint_box(&painter, changed, SVO_UNTOUCHED);
    for (int i = 0; is_painted && i < count; i++) {
        changed = core_box_join(changed, pieces[i].box);
        is_painted = (pieces[i].state == SVO_UNTOUCHED ||
                      svo_edits_number_material(edits, pieces[i].state, error)) &&
                     svo_paint_box(&painter, pieces[i].box, pieces[i].state);
    }
    svo_edits_note_change(edits, changed);
    return is_painted;
}

bool svo_edits_take_log(SvoEdits *edits, SvoBoxes *log) {
    if (!CORE_RESERVE(log->at, log->capacity, 1) ||
        (!edits->log.capacity && !CORE_APPEND(edits->log, core_box_world())))
        return false;
    const SvoBoxes taken = edits->log;
    edits->log = (SvoBoxes){log->at, 0, log->capacity};
    *log = taken;
    return true;
}
