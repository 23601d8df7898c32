// Where the zones of a picture lie. A world that fits is one zone. Any other is cut into small
// ones, each at its own level of detail, which the first ray to reach them builds.
#ifndef RAYCAST_PATH_CELLS_MAP_H
#define RAYCAST_PATH_CELLS_MAP_H
#include "raycast/path/cells/detail.h"
#include "raycast/path/cells/zone.h"

enum { PATH_ZONE_LEVEL = 5, PATH_ZONE_SIDE = 1 << PATH_ZONE_LEVEL };

// The only zone starts so far from the anchor, so that its mirrored cells have room at both ends.
enum { PATH_WHOLE_MARGIN = 4 };

// Small zones are found through tables of entries: a root, and nodes under it. Each entry is for
// an aligned cube, and a larger cube fills several.
enum { PATH_ROOT_BITS = 5, PATH_NODE_BITS = 3 };
typedef enum { PATH_PENDING, PATH_NODE, PATH_EMPTY, PATH_ZONE } PathEntryKind;
// An entry is its kind, under its cube's level, under a place in the store in units.
enum { PATH_KIND_MASK = 3, PATH_LEVEL_SHIFT = 2, PATH_LEVEL_MASK = 31, PATH_PLACE_SHIFT = 7 };

// Starts as {0}.
typedef struct {
    CoreSource source;
    PathStore store;
    size_t budget;
    uint64_t changes_seen;
    CoreCell anchor; // Rays count from it.
    CoreCell size;   // Of a zone.
    uint32_t whole;  // The place of the only zone, or PATH_NO_ROOM if there are small ones.

    PathDetail detail;
    CoreCell corner; // Of the root.
    CoreBox bounds;  // Of all cells.
    uint32_t root;
    int root_level; // Of its entries.
    atomic_bool is_locked;
    struct {
        uint32_t *at;
        int count, capacity;
    } zones; // They last from picture to picture.
    CoreIndex zone_index;
} PathMap;

// One thread's way into a map.
typedef struct {
    PathMap *map;
    void *source_reader;
    uint32_t *scratch;
    // The store was full, and something read as air. It stays set until its owner clears it.
    bool is_starved;
} PathReader;

bool path_map_open(PathMap *map, CoreSource source, size_t budget); // False when out of memory.
void path_map_close(PathMap *map);
bool path_reader_open(PathReader *reader, PathMap *map); // Likewise.
void path_reader_close(PathReader *reader);              // Accepts {0}.

// Before each picture. It catches up with the source's changes. False when out of memory.
bool path_map_prepare(PathMap *map, const PathDetail *detail, PathReader *const *readers,
                      int threads);
// Drops all small zones, to make room. The picture stays the same.
void path_map_clear(PathMap *map);

static inline bool path_map_is_whole(const PathMap *map) { return map->whole != PATH_NO_ROOM; }

static inline uint32_t path_entry_place(uint32_t entry) {
    return (entry >> PATH_PLACE_SHIFT) * PATH_STORE_UNIT;
}

// The entry for a cell in the bounds of a map of small zones: an empty cube or a zone.
uint32_t path_map_entry(PathReader *reader, CoreCell cell);
// NULL where there is only air.
const PathZone *path_map_zone(PathReader *reader, CoreCell cell);
CoreMaterialId path_map_cell(PathReader *reader, CoreCell cell);
#endif
