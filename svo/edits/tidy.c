// After edits: sums up the changed nodes, and merges those that have become simple.
#include "svo/edits/layer.h"

#include <stdlib.h>

// Half of what splits a list, so that one edit and its undoing do not split and merge in turn.
enum { MERGED_PIECES = 16, MERGED_DOTS = SVO_MAX_LIST_DOTS / 2 };

// Gives the list of one box, however the node came to hold it. False if there is none.
static bool find_one_box(const SvoSummary *summary, SvoList *list) {
    SvoState state = svo_summary_solid_state(summary);
    if (state == SVO_UNTOUCHED || !svo_list_allocate(list, 1, 0)) return false;
    list->pieces[0] = (SvoPiece){summary->edited_box, state};
    return true;
}

static void tidy_leaf(SvoLayer *layer, SvoEditNode *node, CoreBox box) {
    node->summary = svo_node_sum_up(node, box, layer->palette);
    bool is_tile = node->kind == SVO_NODE_TILE;
    if (!is_tile && node->list.piece_count + node->list.dot_count <= 1) return;
    SvoList list;
    if (find_one_box(&node->summary, &list) ||
        (is_tile && svo_tile_to_list(node->tile, box, &list)))
        svo_node_make_list(layer, node, list);
}

static bool has_only_lists(const SvoFork *fork) {
    for (int octant = 0; octant < 8; octant++)
        if (fork->children[octant].kind != SVO_NODE_LIST) return false;
    return true;
}

static int compare_dots(const void *a, const void *b) {
    return core_cell_compare(((const SvoDot *)a)->cell, ((const SvoDot *)b)->cell);
}

// Joins eight lists. False if the result would be long.
static bool join_lists(const SvoFork *fork, SvoList *joined) {
    int piece_count = 0, dot_count = 0;
    for (int octant = 0; octant < 8; octant++) {
        const SvoList *list = &fork->children[octant].list;
        dot_count += list->dot_count;
        if (list->piece_count > MERGED_PIECES || dot_count > MERGED_DOTS) return false;
    }
    SvoPiece pieces[8 * MERGED_PIECES];
    for (int octant = 0; octant < 8; octant++) {
        const SvoList *list = &fork->children[octant].list;
        for (int i = 0; i < list->piece_count; i++)
            piece_count = svo_add_piece(pieces, piece_count, list->pieces[i]);
    }
    if (piece_count > MERGED_PIECES || !svo_list_allocate(joined, piece_count, dot_count))
        return false;
    for (int i = 0; i < piece_count; i++) joined->pieces[i] = pieces[i];
    SvoDot *next = joined->dots;
    for (int octant = 0; octant < 8; octant++) {
        const SvoList *list = &fork->children[octant].list;
        for (int i = 0; i < list->dot_count; i++) *next++ = list->dots[i];
    }
    if (dot_count) qsort(joined->dots, (size_t)dot_count, sizeof *joined->dots, compare_dots);
    return true;
}

static bool merge(SvoLayer *layer, SvoEditNode *node, CoreError *error) {
    const SvoFork *fork = node->fork;
    SvoList list;
    if (fork->cube.level == CORE_WORLD_LEVEL || !has_only_lists(fork)) return true;
    if (!find_one_box(&node->summary, &list) && !join_lists(fork, &list)) return true;
    if (fork->may_be_stored && !layer->store.write(layer->store.self, fork->cube, NULL, 0, error)) {
        svo_list_free(&list);
        return false;
    }
    svo_node_make_list(layer, node, list);
    return true;
}

bool svo_layer_tidy(SvoLayer *layer, SvoEditNode *node, SvoCube cube, CoreError *error) {
    if (!node->is_untidy) return true;
    layer->epoch++;
    bool ok = true;
    if (node->kind == SVO_NODE_FORK) {
        node->summary = (SvoSummary){0};
        for (int octant = 0; octant < 8; octant++) {
            SvoEditNode *child = &node->fork->children[octant];
            ok &= svo_layer_tidy(layer, child, svo_cube_child(cube, octant), error);
            svo_summary_add(&node->summary, &child->summary);
        }
        // A clean page is being loaded, and must stay as its parent knows it.
        if (ok && node->fork->is_dirty) ok = merge(layer, node, error);
    } else {
        tidy_leaf(layer, node, svo_cube_box(cube));
    }
    node->is_untidy = !ok;
    return ok;
}
