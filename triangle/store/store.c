#include "triangle/store/store.h"

#include "svo/light/light.h"
#include "triangle/cull/sights.h"

#include <stdlib.h>

// The link that points to a chunk's mesh, or else the last of its bucket.
static TriangleMesh **link_to(TriangleStore *store, TriangleChunkAddress address) {
    uint64_t hash = (uint64_t)address.detail;
    for (int axis = 0; axis < 3; axis++)
        hash = core_mix64(hash ^ (uint32_t)address.origin.at[axis]);
    TriangleMesh **link = &store->buckets[hash % TRIANGLE_STORE_BUCKETS];
    while (*link && !triangle_same_chunk((*link)->order.address, address))
        link = &(*link)->next_in_bucket;
    return link;
}

static void leave_queue(TriangleStore *store, const TriangleMesh *mesh) {
    *(mesh == store->oldest ? &store->oldest : &mesh->older->newer) = mesh->newer;
    *(mesh == store->newest ? &store->newest : &mesh->newer->older) = mesh->older;
}

static void join_queue(TriangleStore *store, TriangleMesh *mesh) {
    mesh->older = store->newest;
    mesh->newer = NULL;
    mesh->last_frame = store->frame;
    *(store->newest ? &store->newest->newer : &store->oldest) = mesh;
    store->newest = mesh;
}

static void drop(TriangleStore *store, TriangleMesh *mesh) {
    *link_to(store, mesh->order.address) = mesh->next_in_bucket;
    leave_queue(store, mesh);
    store->bytes -= mesh->bytes;
    triangle_words_free(store->gl, &mesh->words);
    free(mesh);
}

void triangle_store_clear(TriangleStore *store) {
    while (store->oldest) drop(store, store->oldest);
}

static bool is_touched(const TriangleMesh *mesh, const CoreChanges *changes, uint64_t first) {
    CoreBox box = triangle_chunk_cube(mesh->order.address);
    bool is_lit = mesh->order.lit_parts != 0, is_fine = mesh->order.address.detail == 0;
    int32_t steps = !is_lit ? 1 : is_fine ? SVO_LIGHT_REACH + 2 : TRIANGLE_LIGHT_REACH;
    for (int axis = 0; axis < 3; axis++) {
        box.low.at[axis] -= steps << mesh->order.address.detail;
        box.high.at[axis] += steps << mesh->order.address.detail;
    }
    if (is_lit && is_fine) box.high.y += SVO_LIGHT_REACH_UP; // A roof far above shades it.
    for (uint64_t n = first; n < changes->count; n++)
        if (!core_box_is_empty(core_box_intersect(box, changes->recent[n % CORE_RECENT_CHANGES])))
            return true;
    return false;
}

void triangle_store_start_frame(TriangleStore *store, const CoreChanges *changes) {
    store->frame++;
    store->is_crowded = false;
    if (!changes || changes->count == store->changes_seen) return;
    if (changes->count - store->changes_seen > CORE_RECENT_CHANGES) triangle_store_clear(store);
    for (TriangleMesh *mesh = store->oldest, *next = NULL; mesh; mesh = next) {
        next = mesh->newer;
        if (is_touched(mesh, changes, store->changes_seen)) drop(store, mesh);
    }
    store->changes_seen = changes->count;
}

// As the eye moves, the parts beside and over those that it sees soon show. Caves below seldom do.
static SvoMask with_neighbours(SvoMask parts) {
    for (int axis = 0; axis < 3; axis += 2)
        parts |= svo_mask_slide(parts, 0, axis, 1) | svo_mask_slide(0, parts, axis, 3);
    return parts | svo_mask_slide(0, parts, 1, 3);
}

const TriangleMesh *triangle_store_find(TriangleStore *store, TriangleOrder *order) {
    TriangleMesh *mesh = *link_to(store, order->address);
    if (!mesh) return NULL;
    const TriangleOrder *has = &mesh->order;
    if (has->closed_sides == order->closed_sides && has->light >= order->light &&
        !(order->parts & ~has->parts) && !(order->lit_parts & ~has->lit_parts)) {
        leave_queue(store, mesh);
        join_queue(store, mesh);
        return mesh;
    }
    order->parts = with_neighbours(order->parts) | has->parts;
    order->lit_parts = with_neighbours(order->lit_parts) | has->lit_parts;
    if (has->light > order->light) order->light = has->light;
    return NULL;
}

const TriangleMesh *triangle_store_add(TriangleStore *store, const TriangleOrder *order,
                                       const TrianglePack *pack, CoreError *error) {
    TriangleMesh *old = *link_to(store, order->address);
    if (old) drop(store, old);
    size_t starts_bytes = pack->count ? sizeof pack->starts : 0;
    size_t bytes = sizeof(TriangleMesh) + starts_bytes + pack->count * sizeof *pack->words;
    if (bytes > store->budget) {
        store->is_crowded = true;
        core_fail(error, "one chunk needs more than the %.1f MB allowed for meshes: raise --memory",
                  (double)store->budget / 0x1p20);
        return NULL;
    }
    while (store->oldest && store->bytes + bytes > store->budget) {
        store->is_crowded |= store->oldest->last_frame == store->frame;
        drop(store, store->oldest);
    }
    TriangleMesh *mesh = malloc(sizeof *mesh + starts_bytes);
    if (!mesh) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    *mesh = (TriangleMesh){*order, .clear_materials = pack->clear_materials, .bytes = bytes};
    memcpy(mesh->starts, pack->starts, starts_bytes);
    if (pack->count) triangle_words_fill(store->gl, &mesh->words, pack->words, pack->count);
    *link_to(store, order->address) = mesh;
    join_queue(store, mesh);
    store->bytes += bytes;
    return mesh;
}
