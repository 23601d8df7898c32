// Moves pages between memory and the store.
#include "svo/edits/encoding.h"

static void mark_stored(SvoLayer *layer, SvoEditNode *node) {
    svo_node_make_list(layer, node, (SvoList){0});
    node->kind = SVO_NODE_STORED;
}

// Makes the node a fork of the page's contents, and sums it up afresh.
static bool read_page(SvoLayer *layer, SvoEditNode *node, SvoCube cube, CoreError *error) {
    CoreBytes bytes = {0};
    if (!layer->store.read(layer->store.self, cube, &bytes, error)) return false;
    bool is_new_world = cube.level == CORE_WORLD_LEVEL && bytes.size == 0;
    bool ok = svo_node_make_fork(layer, node, cube) || core_fail_out_of_memory(error);
    if (ok && !is_new_world) {
        node->fork->may_be_stored = true;
        ok = svo_page_decode(layer, node->fork, bytes, error);
    }
    core_bytes_free(&bytes);
    node->is_untidy = ok;
    return ok && svo_layer_tidy(layer, node, cube, error);
}

bool svo_layer_open(SvoLayer *layer, CoreError *error) {
    layer->queue = (SvoLink){&layer->queue, &layer->queue};
    return read_page(layer, &layer->root, svo_world_cube(), error);
}

void svo_layer_close(SvoLayer *layer) { mark_stored(layer, &layer->root); }

// Leaves out the hash and `is_mixed`, which change if the game redefines a material.
static bool agree(const SvoSummary *a, const SvoSummary *b) {
    return a->placed == b->placed && a->dug == b->dug && a->material == b->material &&
           core_box_equal(a->edited_box, b->edited_box) &&
           core_box_equal(a->placed_box, b->placed_box) && core_cell_equal(a->top, b->top);
}

bool svo_layer_load(SvoLayer *layer, SvoEditNode *node, SvoCube cube, CoreError *error) {
    SvoSummary expected = node->summary;
    bool ok = read_page(layer, node, cube, error) &&
              (agree(&node->summary, &expected) ||
               svo_page_fail(error, cube, "it is not what the page above it describes"));
    node->summary = expected;
    if (!ok) mark_stored(layer, node);
    return ok;
}

// Writes the dirty pages of a tidy node, the lowest first.
static bool write_pages(SvoLayer *layer, SvoEditNode *node, CoreError *error) {
    if (node->kind != SVO_NODE_FORK || !node->fork->is_dirty) return true;
    SvoFork *fork = node->fork;
    for (int octant = 0; octant < 8; octant++)
        if (!write_pages(layer, &fork->children[octant], error)) return false;
    if (node == &layer->root && svo_summary_is_empty(&node->summary)) {
        if (!layer->store.write(layer->store.self, fork->cube, NULL, 0, error)) return false;
    } else if (svo_is_page_level(fork->cube.level)) {
        fork->may_be_stored = true; // Even a write that fails may leave something.
        if (!svo_page_write(layer, fork, error)) return false;
    }
    fork->is_dirty = false;
    return true;
}

static bool evict(SvoLayer *layer, SvoEditNode *node, CoreError *error) {
    if (!svo_layer_tidy(layer, node, node->fork->cube, error) || !write_pages(layer, node, error))
        return false;
    if (node->kind == SVO_NODE_FORK) mark_stored(layer, node); // Or else it merged.
    return true;
}

// Each page gets a second chance if it was used, so two turns of the queue reach them all.
bool svo_layer_make_room(SvoLayer *layer, CoreCell focus, CoreError *error) {
    bool ok = true;
    for (size_t turns = 2 * layer->queue_length;
         layer->bytes > layer->budget && turns && layer->queue_length; turns--) {
        SvoFork *page = (SvoFork *)layer->queue.next;
        layer->epoch++;
        svo_layer_dequeue(layer, page);
        svo_layer_enqueue(layer, page);
        if (atomic_exchange_explicit(&page->is_used, false, memory_order_relaxed)) continue;
        if (core_box_contains(svo_cube_box(page->cube), focus)) continue;
        if (ok || !page->is_dirty) ok &= evict(layer, page->owner, error);
    }
    return ok;
}

bool svo_layer_flush(SvoLayer *layer, CoreError *error) {
    return svo_layer_tidy(layer, &layer->root, svo_world_cube(), error) &&
           write_pages(layer, &layer->root, error);
}
