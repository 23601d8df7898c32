#include "triangle/store/store.h"

#include "svo/light/light.h"
#include "triangle/cull/sights.h"

#include <stdlib.h>

// The link that points to a chunk's mesh, or else the last of its bucket.
static TriangleMesh **link_to(TriangleStore *store, MeshChunkAddress address) {
    uint64_t hash = (uint64_t)address.detail;
    for (int axis = 0; axis < 3; axis++)
        hash = core_mix64(hash ^ (uint32_t)address.origin.at[axis]);
    TriangleMesh **link = &store->buckets[hash % TRIANGLE_STORE_BUCKETS];
    while (*link && !triangle_same_chunk((*link)->has.address, address))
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
    *link_to(store, mesh->has.address) = mesh->next_in_bucket;
    leave_queue(store, mesh);
    store->bytes -= mesh->bytes;
    triangle_words_free(&mesh->words);
    free(mesh);
}

void triangle_store_clear(TriangleStore *store) {
    while (store->oldest) drop(store, store->oldest);
}

static void forget(TriangleOrder *has, SvoMask parts) {
    for (int light = 0; light < TRIANGLE_LIGHTS; light++) has->parts[light] &= ~parts;
}

// The parts that have a change within so many of the chunk's cells, or perhaps anywhere above.
static SvoMask parts_round(MeshChunkAddress address, CoreBox change, int steps, bool looks_up) {
    if (core_box_is_empty(change)) return 0;
    const int level = address.detail + MESH_PART_LEVEL;
    const int64_t reach = (int64_t)steps << address.detail;
    SvoMask parts = MESH_ALL_PARTS;
    for (int axis = 0; axis < 3 && parts; axis++) {
        int64_t origin = address.origin.at[axis];
        int64_t first = axis == 1 && looks_up ? 0 : (change.low.at[axis] - reach - origin) >> level;
        int64_t last = (change.high.at[axis] - 1 + reach - origin) >> level;
        if (first > 3 || last < 0) return 0;
        parts &= svo_mask_before(axis, last > 3 ? 4 : (int)last + 1) &
                 ~svo_mask_before(axis, first < 0 ? 0 : (int)first);
    }
    return parts;
}

static void forget_light(TriangleOrder *has, CoreBox change) {
    const int steps = has->address.detail ? SVO_COARSE_LIGHT_REACH + 4 : SVO_LIGHT_REACH + 2;
    const SvoMask in_its_light = parts_round(has->address, change, steps, true);
    for (int light = TRIANGLE_SLOPES; light < TRIANGLE_LIGHTS; light++)
        has->parts[light] &= ~in_its_light;
}

static void forget_round(TriangleOrder *has, CoreBox change) {
    forget(has, parts_round(has->address, change, 1, false));
    forget_light(has, change);
}

void triangle_store_forget_light(TriangleStore *store, CoreBox box) {
    for (TriangleMesh *mesh = store->oldest; mesh; mesh = mesh->newer)
        forget_light(&mesh->has, box);
}

void triangle_store_start_frame(TriangleStore *store, const CoreChanges *changes) {
    store->frame++;
    store->is_crowded = false;
    const CoreBacklog backlog = core_catch_up(changes, &store->changes_seen);
    if (backlog.count == 0) return;
    if (backlog.has_lost_track) triangle_store_clear(store);
    for (TriangleMesh *mesh = store->oldest, *next = NULL; mesh; mesh = next) {
        next = mesh->newer;
        for (int i = 0; i < backlog.count; i++)
            forget_round(&mesh->has, core_backlog_box(&backlog, i));
        if (!mesh->has.parts[TRIANGLE_UNLIT]) drop(store, mesh);
    }
}

static void close_sides(TriangleOrder *has, unsigned closed_sides) {
    for (int face = 0; face < MESH_FACES; face++)
        if ((has->closed_sides ^ closed_sides) >> face & 1)
            forget(has, svo_mask_slice(face / 2, face % 2 ? 3 : 0));
    has->closed_sides = closed_sides;
}

const TriangleMesh *triangle_store_find(TriangleStore *store, TriangleOrder *order) {
    TriangleMesh *mesh = *link_to(store, order->address);
    if (!mesh) return NULL;
    leave_queue(store, mesh);
    join_queue(store, mesh);
    if (mesh->has.closed_sides != order->closed_sides) close_sides(&mesh->has, order->closed_sides);
    SvoMask lacking = 0;
    for (int light = 0; light < TRIANGLE_LIGHTS; light++)
        lacking |= order->parts[light] & ~mesh->has.parts[light];
    if (!lacking) return mesh;
    forget(order, ~lacking);
    return NULL;
}

// The old mesh's parts that have words and are not being replaced.
static SvoMask parts_to_keep(const TriangleMesh *old, const TriangleOrder *order, size_t *words) {
    SvoMask kept = 0;
    if (!old || !old->words.buffer) return kept;
    for (SvoMask rest = old->has.parts[TRIANGLE_UNLIT] & ~order->parts[TRIANGLE_UNLIT]; rest;
         rest &= rest - 1) {
        uint32_t count = old->parts[__builtin_ctzll(rest)].word_count;
        kept |= count ? rest & -rest : 0;
        *words += count;
    }
    return kept;
}

// The pack's words come first.
static void upload(TriangleMesh *mesh, const TrianglePack *pack, const TriangleMesh *old,
                   SvoMask kept, size_t words) {
    memcpy(mesh->parts, pack->parts, sizeof pack->parts);
    triangle_words_fill(&mesh->words, kept ? NULL : pack->words, words);
    if (kept && pack->count) triangle_words_write(&mesh->words, pack->words, pack->count);
    for (size_t next = pack->count; kept; kept &= kept - 1) {
        TrianglePart *part = &mesh->parts[__builtin_ctzll(kept)];
        *part = old->parts[__builtin_ctzll(kept)];
        triangle_words_copy(&mesh->words, next, &old->words, part->first_word, part->word_count);
        part->first_word = (uint32_t)next;
        next += part->word_count;
    }
}

static void make_room(TriangleStore *store, size_t bytes) {
    while (store->oldest && store->bytes + bytes > store->budget) {
        store->is_crowded |= store->oldest->last_frame == store->frame;
        drop(store, store->oldest);
    }
}

bool triangle_store_add(TriangleStore *store, const TriangleOrder *order, const TrianglePack *pack,
                        CoreError *error) {
    TriangleMesh *old = *link_to(store, order->address);
    size_t words = pack->count;
    SvoMask kept = parts_to_keep(old, order, &words);
    size_t size = sizeof(TriangleMesh) + (words ? sizeof pack->parts : 0);
    size_t bytes = size + words * sizeof *pack->words;
    if (bytes > store->budget) {
        store->is_crowded = true;
        return core_fail_as(error, VXK_OVER_BUDGET,
                            "one chunk needs more than the %.1f MB allowed for meshes",
                            (double)store->budget / 0x1p20);
    }
    TriangleMesh *mesh = malloc(size);
    if (!mesh) return core_fail_out_of_memory(error);
    *mesh = (TriangleMesh){*order, .clear_materials = pack->clear_materials,
                           .bare_materials = pack->bare_materials, .bytes = bytes};
    if (words) upload(mesh, pack, old, kept, words);
    if (old) {
        forget(&old->has, order->parts[TRIANGLE_UNLIT]);
        for (int light = 0; light < TRIANGLE_LIGHTS; light++)
            mesh->has.parts[light] |= old->has.parts[light];
        if (kept) mesh->clear_materials |= old->clear_materials;
        if (kept) mesh->bare_materials |= old->bare_materials;
        drop(store, old);
    }
    make_room(store, bytes);
    *link_to(store, order->address) = mesh;
    join_queue(store, mesh);
    store->bytes += bytes;
    return true;
}
