// Makes and frees nodes, and keeps count of their bytes.
#include "svo/edits/layer.h"

#include <stdlib.h>

static bool is_evictable(const SvoFork *fork) {
    return svo_is_page_level(fork->cube.level) && fork->cube.level < CORE_WORLD_LEVEL;
}

void svo_layer_enqueue(SvoLayer *layer, SvoFork *page) {
    page->queue = (SvoLink){layer->queue.previous, &layer->queue};
    layer->queue.previous->next = &page->queue;
    layer->queue.previous = &page->queue;
    layer->queue_length++;
}

void svo_layer_dequeue(SvoLayer *layer, SvoFork *page) {
    page->queue.previous->next = page->queue.next;
    page->queue.next->previous = page->queue.previous;
    layer->queue_length--;
}

static void release(SvoLayer *layer, SvoEditNode *node) {
    if (node->kind == SVO_NODE_LIST) {
        layer->bytes -= svo_list_bytes(&node->list);
        svo_list_free(&node->list);
    } else if (node->kind == SVO_NODE_TILE) {
        layer->bytes -= sizeof *node->tile;
        free(node->tile);
    } else if (node->kind == SVO_NODE_FORK) {
        for (int octant = 0; octant < 8; octant++) release(layer, &node->fork->children[octant]);
        if (is_evictable(node->fork)) svo_layer_dequeue(layer, node->fork);
        layer->bytes -= sizeof *node->fork;
        layer->epoch++;
        free(node->fork);
    }
}

void svo_node_make_list(SvoLayer *layer, SvoEditNode *node, SvoList list) {
    release(layer, node);
    node->kind = SVO_NODE_LIST;
    node->list = list;
    layer->bytes += svo_list_bytes(&list);
}

bool svo_node_make_fork(SvoLayer *layer, SvoEditNode *node, SvoCube cube) {
    SvoFork *fork = calloc(1, sizeof *fork);
    if (!fork) return false;
    fork->owner = node;
    fork->cube = cube;
    svo_fork_use(fork);
    if (is_evictable(fork)) svo_layer_enqueue(layer, fork);
    release(layer, node);
    node->kind = SVO_NODE_FORK;
    node->fork = fork;
    layer->bytes += sizeof *fork;
    return true;
}

bool svo_node_make_tile(SvoLayer *layer, SvoEditNode *node) {
    SvoTile *tile = malloc(sizeof *tile);
    if (!tile) return false;
    svo_tile_from_list(tile, &node->list);
    release(layer, node);
    node->kind = SVO_NODE_TILE;
    node->tile = tile;
    layer->bytes += sizeof *tile;
    return true;
}

bool svo_node_split(SvoLayer *layer, SvoEditNode *node, SvoCube cube) {
    if (cube.level == SVO_TILE_LEVEL) return svo_node_make_tile(layer, node);
    SvoList parts[8] = {0};
    bool ok = true;
    for (int octant = 0; ok && octant < 8; octant++)
        ok = svo_list_clip(&node->list, svo_cube_box(svo_cube_child(cube, octant)), &parts[octant]);
    if (!ok || !svo_node_make_fork(layer, node, cube)) {
        for (int octant = 0; octant < 8; octant++) svo_list_free(&parts[octant]);
        return false;
    }
    node->fork->is_dirty = true;
    for (int octant = 0; octant < 8; octant++) {
        SvoEditNode *child = &node->fork->children[octant];
        svo_node_make_list(layer, child, parts[octant]);
        child->is_untidy = true;
    }
    return true;
}

SvoState svo_node_get(const SvoEditNode *node, CoreCell cell) {
    return node->kind == SVO_NODE_TILE ? node->tile->states[svo_tile_index(cell)]
                                       : svo_list_get(&node->list, cell);
}

void svo_node_visit(const SvoEditNode *node, CoreBox within, SvoVisit *visit, void *context) {
    if (node->kind == SVO_NODE_TILE)
        svo_tile_visit(node->tile, within, visit, context);
    else
        svo_list_visit(&node->list, within, visit, context);
}

SvoSummary svo_node_sum_up(const SvoEditNode *node, CoreBox within, const CorePalette *palette) {
    SvoSum sum = {.palette = palette};
    svo_node_visit(node, within, svo_sum_box, &sum);
    return sum.summary;
}
