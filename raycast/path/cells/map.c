#include "raycast/path/cells/map.h"

#include "core/base/list.h"
#include "core/cells/cell_walk.h"
#include "core/os/thread.h"
#include "raycast/path/cells/boxes.h"

#include <assert.h>
#include <stdlib.h>

// The root starts as cubes of so many entries a side, as a power of two. A pending entry has the
// level of the largest cube round it that is still to be looked at, or 0 while a thread does so.
enum { TOP_BITS = 3, BUSY = PATH_PENDING };

static const CoreCell small_size = {{PATH_ZONE_SIDE, PATH_ZONE_SIDE, PATH_ZONE_SIDE}};

bool path_map_open(PathMap *map, CoreSource source, size_t budget) {
    *map = (PathMap){.source = source, .budget = budget};
    return path_store_open(&map->store, budget);
}

void path_map_close(PathMap *map) {
    path_store_close(&map->store);
    free(map->zones.at);
    core_index_free(&map->zone_index);
}

bool path_reader_open(PathReader *reader, PathMap *map) {
    *reader =
        (PathReader){map, map->source.type->open_reader(map->source.self),
                     .scratch = malloc(path_box_scratch_words(small_size) * sizeof(uint32_t))};
    return reader->source_reader && reader->scratch;
}

void path_reader_close(PathReader *reader) {
    if (reader->source_reader) reader->map->source.type->close_reader(reader->source_reader);
    free(reader->scratch);
}

static uint32_t entry_of(PathEntryKind kind, int level, uint32_t place) {
    return kind | (uint32_t)level << PATH_LEVEL_SHIFT | place / PATH_STORE_UNIT << PATH_PLACE_SHIFT;
}

static uint32_t make_table(PathMap *map, int bits, int pending_level) {
    const size_t count = (size_t)1 << 3 * bits;
    const uint32_t place = path_store_take(&map->store, count);
    for (size_t index = 0; place != PATH_NO_ROOM && index < count; index++)
        map->store.words[place + index] = entry_of(PATH_PENDING, pending_level, 0);
    return place;
}

static void forget_zones(PathMap *map) {
    path_store_clear(&map->store);
    map->whole = PATH_NO_ROOM;
    map->zones.count = 0;
    core_index_clear(&map->zone_index);
}

void path_map_clear(PathMap *map) {
    forget_zones(map);
    map->root = make_table(map, PATH_ROOT_BITS, map->root_level + TOP_BITS);
    assert(map->root != PATH_NO_ROOM);
}

// A margin of air lets every ray start, and every medium end, inside the zone.
static bool whole_shape(const PathReader *reader, PathZoneShape *shape) {
    const PathMap *map = reader->map;
    const CoreBox extent = core_source_bounds(&map->source, reader->source_reader);
    const CoreBox box =
        core_box_align(core_box_grow(core_box_is_empty(extent) ? (CoreBox){0} : extent, 1), 2);
    *shape = (PathZoneShape){.origin = box.low};
    for (int axis = 0; axis < 3; axis++) {
        if ((int64_t)box.high.at[axis] - box.low.at[axis] > PATH_MOST_SIDE) return false;
        shape->size.at[axis] = box.high.at[axis] - box.low.at[axis];
    }
    return path_zone_bytes(shape->size) <= map->budget;
}

// It leaves `whole` alone if the cells turn out not to fit.
static bool build_whole(PathMap *map, PathZoneShape shape, PathReader *const *readers,
                        int threads) {
    void *source_readers[RENDER_MAX_THREADS];
    for (int thread = 0; thread < threads; thread++)
        source_readers[thread] = readers[thread]->source_reader;
    uint32_t *scratch = malloc(path_box_scratch_words(shape.size) * sizeof *scratch);
    if (!scratch) return false;
    forget_zones(map);
    map->whole =
        path_zone_build(&map->store, &map->source, shape, source_readers, threads, scratch);
    free(scratch);
    map->anchor = core_box_grow((CoreBox){.low = shape.origin}, PATH_WHOLE_MARGIN).low;
    map->size = shape.size;
    return true;
}

static int coarsest_in(const PathMap *map, int level) {
    const bool has_coarse =
        raycast_has_coarse(&map->detail.rule) || map->detail.unseen_reach < INFINITY;
    return has_coarse ? core_min(level - PATH_ZONE_LEVEL, CORE_MAX_DETAIL) : 0;
}

// Holds the cells of a cube, at any level of detail that they may have.
static CoreBox bound_cube(const PathReader *reader, CoreCell origin, int level) {
    const PathMap *map = reader->map;
    const CoreBox cube = core_box_cube(origin, level);
    if (!core_box_overlaps(cube, map->detail.limits) ||
        path_detail_of(&map->detail, cube) == PATH_OUT_OF_RANGE)
        return (CoreBox){0};
    const int coarsest = coarsest_in(map, level);
    const CoreBound bound = map->source.type->bound(reader->source_reader, origin, level, coarsest);
    return bound.fill == CORE_AIR || core_box_is_empty(bound.box)
               ? bound.box
               : core_box_align(bound.box, coarsest);
}

static void lay_root(PathMap *map, const PathReader *reader) {
    const CoreBox limits = map->detail.limits;
    int widest = 0;
    for (int axis = 0; axis < 3; axis++)
        widest = core_max(widest, limits.high.at[axis] - limits.low.at[axis]);
    const int usable = (1 << PATH_ROOT_BITS) - (1 << TOP_BITS);
    for (map->root_level = PATH_ZONE_LEVEL; widest + 2 > usable << map->root_level;)
        map->root_level += PATH_NODE_BITS;
    const int top = map->root_level + TOP_BITS, across = 1 << (PATH_ROOT_BITS - TOP_BITS);
    map->corner = core_cell_align(core_box_grow(limits, 1).low, top);
    map->anchor = map->detail.rule.centre;
    map->size = small_size;
    map->bounds = (CoreBox){0};
    for (int index = 0; index < across * across * across; index++) {
        const CoreCell offset = core_cell(index % across << top, index / across % across << top,
                                          index / across / across << top);
        map->bounds =
            core_box_join(map->bounds, bound_cube(reader, core_cell_add(map->corner, offset), top));
    }
    map->bounds = core_box_intersect(map->bounds, limits);
    if (core_box_is_empty(map->bounds)) map->bounds = core_box_cube(map->anchor, 0);
    map->bounds = core_box_grow(map->bounds, 1);
    map->root = make_table(map, PATH_ROOT_BITS, top);
    if (map->root == PATH_NO_ROOM) path_map_clear(map);
}

bool path_map_prepare(PathMap *map, const PathDetail *detail, PathReader *const *readers,
                      int threads) {
    const uint64_t changes = core_change_count(map->source.changes);
    if (changes != map->changes_seen) forget_zones(map);
    map->changes_seen = changes;
    map->detail = *detail;
    PathZoneShape shape;
    if (!path_map_is_whole(map) && whole_shape(readers[0], &shape) &&
        !build_whole(map, shape, readers, threads))
        return false;
    if (!path_map_is_whole(map)) lay_root(map, readers[0]);
    return true;
}

// It is held for a few stores at a time.
static void lock(PathMap *map) {
    while (atomic_exchange_explicit(&map->is_locked, true, memory_order_acquire))
        core_thread_yield();
}

static void unlock(PathMap *map) {
    atomic_store_explicit(&map->is_locked, false, memory_order_release);
}

static uint32_t find_or_build_zone(PathReader *reader, CoreCell origin, int detail) {
    PathMap *map = reader->map;
    const uint64_t hash = core_cell_hash(origin) + (uint64_t)detail;
    uint32_t place = PATH_NO_ROOM;
    lock(map);
    CORE_EACH_CANDIDATE (entry, &map->zone_index, hash) {
        const PathZone *zone = path_zone_at(&map->store, map->zones.at[entry]);
        if (core_cell_equal(zone->origin, origin) && zone->detail == detail)
            place = map->zones.at[entry];
    }
    unlock(map);
    if (place != PATH_NO_ROOM) return place;
    place = path_zone_build(&map->store, &map->source,
                            (PathZoneShape){origin, detail, small_size, true},
                            &reader->source_reader, 1, reader->scratch);
    lock(map);
    // One that cannot be listed is only built again for the next picture.
    if (place != PATH_NO_ROOM && CORE_APPEND(map->zones, place))
        (void)core_index_add(&map->zone_index, hash, map->zones.count - 1);
    unlock(map);
    return place;
}

typedef struct {
    uint32_t *entries;
    int bits, level; // Of its side, and of each entry's.
} Table;

static uint32_t *entry_at(const PathMap *map, Table table, CoreCell cell) {
    const CoreCell offset = core_cell_subtract(cell, map->corner);
    int index = 0;
    for (int axis = 2; axis >= 0; axis--)
        index = index << table.bits | (offset.at[axis] >> table.level & ((1 << table.bits) - 1));
    return &table.entries[index];
}

// Others read entries meanwhile, and then only what those name.
static void fill_cube(Table table, uint32_t *first, int level, uint32_t entry) {
    const int side = 1 << (level - table.level);
    for (int z = 0; z < side; z++)
        for (int y = 0; y < side; y++)
            for (int x = 0; x < side; x++) {
                uint32_t *to = &first[(z << table.bits | y) << table.bits | x];
                __atomic_store_n(to, entry, __ATOMIC_RELEASE);
            }
}

// What a cube's entries are to be, or BUSY if there is no room.
static uint32_t look_at_cube(PathReader *reader, Table table, CoreCell origin, int level) {
    PathMap *map = reader->map;
    if (core_box_is_empty(bound_cube(reader, origin, level))) return entry_of(PATH_EMPTY, level, 0);
    const int detail = level - PATH_ZONE_LEVEL;
    const bool is_zone = path_detail_of(&map->detail, core_box_cube(origin, level)) >= detail;
    if (!is_zone && level > table.level) return entry_of(PATH_PENDING, level - 1, 0);
    const uint32_t place = is_zone ? find_or_build_zone(reader, origin, detail)
                                   : make_table(map, PATH_NODE_BITS, level - 1);
    if (place == PATH_NO_ROOM) return BUSY;
    if (is_zone && path_zone_at(&map->store, place)->is_empty)
        return entry_of(PATH_EMPTY, level, 0);
    return entry_of(is_zone ? PATH_ZONE : PATH_NODE, level, place);
}

static void resolve(PathReader *reader, Table table, CoreCell cell, uint32_t pending) {
    PathMap *map = reader->map;
    const int level = (int)(pending >> PATH_LEVEL_SHIFT);
    const CoreCell origin = core_cell_align(cell, level);
    uint32_t *first = entry_at(map, table, origin);
    lock(map);
    const bool is_ours = *first == pending;
    if (is_ours) fill_cube(table, first, level, BUSY);
    unlock(map);
    if (!is_ours) return;
    const uint32_t entry = look_at_cube(reader, table, origin, level);
    reader->is_starved = entry == BUSY;
    lock(map);
    fill_cube(table, first, level, reader->is_starved ? pending : entry);
    unlock(map);
}

uint32_t path_map_entry(PathReader *reader, CoreCell cell) {
    const PathMap *map = reader->map;
    Table table = {map->store.words + map->root, PATH_ROOT_BITS, map->root_level};
    while (!reader->is_starved) {
        const uint32_t entry = __atomic_load_n(entry_at(map, table, cell), __ATOMIC_ACQUIRE);
        const PathEntryKind kind = entry & PATH_KIND_MASK;
        if (kind >= PATH_EMPTY) return entry;
        if (kind == PATH_NODE)
            table = (Table){map->store.words + path_entry_place(entry), PATH_NODE_BITS,
                            table.level - PATH_NODE_BITS};
        else if (entry == BUSY)
            core_thread_yield();
        else
            resolve(reader, table, cell, entry);
    }
    return entry_of(PATH_EMPTY, map->root_level + TOP_BITS, 0);
}

const PathZone *path_map_zone(PathReader *reader, CoreCell cell) {
    const PathMap *map = reader->map;
    if (path_map_is_whole(map)) return path_zone_at(&map->store, map->whole);
    const uint32_t entry = core_box_contains(map->bounds, cell) ? path_map_entry(reader, cell) : 0;
    return (entry & PATH_KIND_MASK) == PATH_ZONE
               ? path_zone_at(&map->store, path_entry_place(entry))
               : NULL;
}

CoreMaterialId path_map_cell(PathReader *reader, CoreCell cell) {
    const PathZone *zone = path_map_zone(reader, cell);
    if (!zone) return CORE_AIR;
    CoreCell within;
    for (int axis = 0; axis < 3; axis++)
        within.at[axis] = (int32_t)core_clamp_real(
            (double)(((int64_t)cell.at[axis] - zone->origin.at[axis]) >> zone->detail), -1,
            PATH_MOST_SIDE);
    return path_zone_cell(&reader->map->store, zone, reader->map->size, within);
}
