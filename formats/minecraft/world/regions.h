// Which chunks a dimension has, from the names and the headers of its region files.
// Boxes of chunks have x and z in chunks, and y from 0 to 1.
#ifndef FORMATS_MINECRAFT_WORLD_REGIONS_H
#define FORMATS_MINECRAFT_WORLD_REGIONS_H
#include "core/math/cell.h"
#include "core/os/thread.h"
#include "formats/common/damage.h"
#include "formats/minecraft/world/place.h"

#include <stdatomic.h>

enum {
    FORMAT_REGION_LEVEL = 5,
    FORMAT_REGION_SIDE = 1 << FORMAT_REGION_LEVEL, // In chunks.
    FORMAT_REGION_CHUNKS = FORMAT_REGION_SIDE * FORMAT_REGION_SIDE,
    FORMAT_SECTOR_BYTES = 4096, // The header is two: each chunk's place, then when it was saved.
    FORMAT_MOST_REGIONS = 100000,
};

typedef struct {
    int32_t x, z;        // In regions.
    uint64_t written_at; // Its file's, when it was listed.
    atomic_bool has_rows;
    uint32_t rows[FORMAT_REGION_SIDE]; // Bit x of row z is set if that chunk is stored.
    _Atomic uint32_t lost_rows[FORMAT_REGION_SIDE]; // Likewise if it has been left out.
} FormatRegion;

// A header is read when it is first needed, by any thread. Chunks that the game adds later stay
// unseen, as do regions.
typedef struct {
    FormatPlace place;
    FormatDamage *damage;
    FormatRegion *at; // By z, then x.
    int count;
    uint64_t digest;             // Of the files' sizes and times.
    atomic_bool has_lost_others; // Some chunks have been left out, and nobody knows which.
    CoreMutex lock;
} FormatRegions;

// Its place, damage and lock must be set. Free it even after a failure.
bool format_regions_list(FormatRegions *regions, const FormatInput *input, CoreError *error);
void format_regions_free(FormatRegions *regions);

void format_region_path(const FormatRegions *regions, const FormatRegion *region,
                        char path[PATH_MAX]);
CoreBox format_region_chunks(const FormatRegion *region); // All that it could have.
static inline int format_region_slot(CoreCell chunk) {
    const int last = FORMAT_REGION_SIDE - 1;
    return (chunk.x & last) + FORMAT_REGION_SIDE * (chunk.z & last);
}

// The region, or NULL if the chunk is not stored.
const FormatRegion *format_regions_find(FormatRegions *regions, CoreCell chunk);
// Tightly round the stored chunks of the box.
CoreBox format_regions_bound(FormatRegions *regions, CoreBox chunks);
// Holds those, and reads no header.
CoreBox format_regions_bound_roughly(FormatRegions *regions, CoreBox chunks);
// Some stored chunk of the box, always the same. False if it has none.
bool format_regions_pick(FormatRegions *regions, CoreBox chunks, CoreCell *chunk);
// Of where and when the box's chunks were last saved, and which have been left out. 0 if it has
// none.
uint64_t format_regions_fingerprint(FormatRegions *regions, CoreBox chunks);
#endif
