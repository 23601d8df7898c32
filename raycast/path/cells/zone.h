// Makes zones from a source, and reads their cells one at a time.
#ifndef RAYCAST_PATH_CELLS_ZONE_H
#define RAYCAST_PATH_CELLS_ZONE_H
#include "raycast/path/cells/brick.h"
#include "raycast/path/cells/store.h"

typedef struct {
    CoreCell origin; // A multiple of four of its cells.
    int detail;
    CoreCell size;
    bool may_be_empty; // If not, it has bricks even if all are air.
} PathZoneShape;

// What a zone of this size needs at the least: in the store, and while it is built.
size_t path_zone_bytes(CoreCell size);

// There is a reader of the source for each thread, and path_box_scratch_words of scratch. Gives the
// zone's place in the store, or PATH_NO_ROOM.
uint32_t path_zone_build(PathStore *store, const CoreSource *source, PathZoneShape shape,
                         void *const *readers, int threads, uint32_t *scratch);

static inline const PathZone *path_zone_at(const PathStore *store, uint32_t place) {
    return (const PathZone *)(store->words + place);
}

// Of a cell that is filled.
static inline CoreMaterialId path_brick_material(const PathStore *store, const PathBrick *brick,
                                                 int bit) {
    const size_t half = (brick->materials & ~(uint32_t)PATH_IS_UNIFORM) + (uint32_t)bit;
    CoreMaterialId material;
    memcpy(&material, (const char *)store->words + half * sizeof material, sizeof material);
    return material;
}

// The cell counts from the zone's corner. Air outside it.
CoreMaterialId path_zone_cell(const PathStore *store, const PathZone *zone, CoreCell size,
                              CoreCell cell);
#endif
