#include "formats/minecraft/world/regions.h"

#include "core/base/list.h"
#include "core/os/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_BYTES = 2 * FORMAT_SECTOR_BYTES };

void format_region_path(const FormatRegions *regions, const FormatRegion *region,
                        char path[PATH_MAX]) {
    char name[32];
    (void)snprintf(name, sizeof name, "r.%d.%d.mca", region->x, region->z);
    const FormatPlace *place = &regions->place;
    if (!format_join_path(path, place->regions, place->lone[0] ? place->lone : name)) path[0] = 0;
}

CoreBox format_region_chunks(const FormatRegion *region) {
    const int32_t side = FORMAT_REGION_SIDE, x = region->x * side, z = region->z * side;
    return (CoreBox){core_cell(x, 0, z), core_cell(x + side, 1, z + side)};
}

static int compare_regions(const void *a, const void *b) {
    const FormatRegion *first = a, *second = b;
    return first->z != second->z ? first->z - second->z : first->x - second->x;
}

// The game leaves empty files for regions that it has only looked for.
static void add_region(FormatRegions *regions, int32_t x, int32_t z) {
    FormatRegion *region = &regions->at[regions->count];
    region->x = x;
    region->z = z;
    char path[PATH_MAX];
    format_region_path(regions, region, path);
    const CorePathStatus status = format_place_status(&regions->place, path);
    if (status.kind == CORE_PATH_FILE && status.size == 0) return;
    region->written_at = status.written_at;
    regions->digest += core_mix64(
        core_mix64(core_cell_hash(core_cell(x, 0, z)) + status.written_at) + (uint64_t)status.size);
    regions->count++;
}

static const char *name_at(const CoreFolderList *list, const FormatCopy *copy, int index) {
    return copy->files ? copy->files[index].name : list->names[index];
}

bool format_regions_list(FormatRegions *regions, const FormatInput *input, CoreError *error) {
    const char *lone = regions->place.lone;
    const FormatCopy *copy = &regions->place.copy;
    CoreFolderList list =
        lone[0] || copy->files ? (CoreFolderList){0} : core_folder_list(regions->place.regions);
    const int file_count = lone[0] ? 0 : list.count + copy->head.file_count;
    int32_t x, z;
    int count = 0;
    for (int i = 0; i < file_count; i++)
        count += format_parse_region_name(name_at(&list, copy, i), &x, &z);
    if (count <= FORMAT_MOST_REGIONS) regions->at = calloc((size_t)count + 1, sizeof *regions->at);
    for (int i = 0; regions->at && i < file_count; i++)
        if (format_parse_region_name(name_at(&list, copy, i), &x, &z)) add_region(regions, x, z);
    core_folder_list_free(&list);
    if (count > FORMAT_MOST_REGIONS)
        return core_fail(error, "%s: has %d regions, which is over the limit of %d", input->name,
                         count, FORMAT_MOST_REGIONS);
    if (!regions->at) return format_fail_out_of_memory(input, error);
    if (lone[0] && !format_parse_region_name(lone, &x, &z)) x = z = 0;
    if (lone[0]) add_region(regions, x, z);
    qsort(regions->at, (size_t)regions->count, sizeof *regions->at, compare_regions);
    return true;
}

void format_regions_free(FormatRegions *regions) {
    core_mutex_destroy(&regions->lock);
    format_copy_free(&regions->place.copy);
    free(regions->at);
}

// One that cannot be read is noted, and given as zeros.
static void read_header(const FormatRegions *regions, const FormatRegion *region,
                        uint8_t header[HEADER_BYTES]) {
    char path[PATH_MAX];
    format_region_path(regions, region, path);
    CoreError error;
    FormatPlaceFile file;
    if (format_place_open(&regions->place, path, &file, &error)) {
        const int64_t size = format_place_read_at(&file, 0, header, HEADER_BYTES);
        if (size < 0)
            format_fail_to_read(&error);
        else if (size < HEADER_BYTES)
            core_fail(&error, "ends within its header, after %lld bytes", (long long)size);
        format_place_close(&file);
        if (size == HEADER_BYTES) return;
    }
    memset(header, 0, HEADER_BYTES);
    format_damage_note(regions->damage, "%s: %s; the region is left out", path, error.message);
}

static const uint32_t *rows_of(FormatRegions *regions, FormatRegion *region) {
    if (atomic_load_explicit(&region->has_rows, memory_order_acquire)) return region->rows;
    uint8_t header[HEADER_BYTES];
    read_header(regions, region, header);
    core_mutex_lock(&regions->lock);
    if (!atomic_load_explicit(&region->has_rows, memory_order_relaxed))
        for (size_t slot = 0; slot < FORMAT_REGION_CHUNKS; slot++)
            if (core_get_big(header + 4 * slot, 4))
                region->rows[slot / FORMAT_REGION_SIDE] |= 1U << slot % FORMAT_REGION_SIDE;
    atomic_store_explicit(&region->has_rows, true, memory_order_release);
    core_mutex_unlock(&regions->lock);
    return region->rows;
}

static bool is_before(const void *item, const void *key) { return compare_regions(item, key) < 0; }

// The first from (x, z) on that reaches into the box, or NULL.
static FormatRegion *seek(FormatRegions *regions, CoreBox chunks, int32_t x, int32_t z) {
    const int level = FORMAT_REGION_LEVEL;
    const int32_t first_x = chunks.low.x >> level, last_x = (chunks.high.x - 1) >> level;
    for (FormatRegion key = {.x = x, .z = z};; key.x = first_x) {
        const size_t index = core_lower_bound(regions->at, (size_t)regions->count,
                                              sizeof *regions->at, &key, is_before);
        FormatRegion *region = &regions->at[index];
        if (index == (size_t)regions->count || region->z > (chunks.high.z - 1) >> level)
            return NULL;
        if (region->x >= first_x && region->x <= last_x) return region;
        key.z = region->z + (region->x > last_x);
    }
}

static FormatRegion *seek_first(FormatRegions *regions, CoreBox chunks) {
    if (core_box_is_empty(chunks)) return NULL;
    return seek(regions, chunks, chunks.low.x >> FORMAT_REGION_LEVEL,
                chunks.low.z >> FORMAT_REGION_LEVEL);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH_REGION(region, regions, chunks)                                                       \
    for (FormatRegion *region = seek_first(regions, chunks); region;                               \
         region = seek(regions, chunks, region->x + 1, region->z))
// NOLINTEND(bugprone-macro-parentheses)

// The stored chunks of a row that lie in `part`, which is within the region.
static uint32_t row_in(const uint32_t *rows, CoreBox part, int32_t z) {
    const int last = FORMAT_REGION_SIDE - 1;
    return rows[z & last] & UINT32_MAX << (part.low.x & last) &
           UINT32_MAX >> (last - ((part.high.x - 1) & last));
}

const FormatRegion *format_regions_find(FormatRegions *regions, CoreCell chunk) {
    const CoreBox box = core_box_cube(chunk, 0);
    FormatRegion *region = seek_first(regions, box);
    return region && row_in(rows_of(regions, region), box, chunk.z) ? region : NULL;
}

CoreBox format_regions_bound(FormatRegions *regions, CoreBox chunks) {
    CoreBox bound = {0};
    EACH_REGION(region, regions, chunks) {
        const CoreBox whole = format_region_chunks(region),
                      part = core_box_intersect(whole, chunks);
        if (core_box_equal(core_box_join(bound, part), bound)) continue;
        const uint32_t *rows = rows_of(regions, region);
        for (int32_t z = part.low.z; z < part.high.z; z++) {
            const uint32_t row = row_in(rows, part, z);
            if (!row) continue;
            bound = core_box_join(
                bound, (CoreBox){core_cell(whole.low.x + __builtin_ctz(row), 0, z),
                                 core_cell(whole.high.x - __builtin_clz(row), 1, z + 1)});
        }
    }
    return bound;
}

CoreBox format_regions_bound_roughly(FormatRegions *regions, CoreBox chunks) {
    CoreBox bound = {0};
    EACH_REGION(region, regions, chunks) bound = core_box_join(bound, format_region_chunks(region));
    return core_box_intersect(bound, chunks);
}

bool format_regions_pick(FormatRegions *regions, CoreBox chunks, CoreCell *chunk) {
    EACH_REGION(region, regions, chunks) {
        const CoreBox whole = format_region_chunks(region),
                      part = core_box_intersect(whole, chunks);
        const uint32_t *rows = rows_of(regions, region);
        for (int32_t z = part.low.z; z < part.high.z; z++) {
            const uint32_t row = row_in(rows, part, z);
            if (!row) continue;
            *chunk = core_cell(whole.low.x + __builtin_ctz(row), 0, z);
            return true;
        }
    }
    return false;
}

uint64_t format_regions_fingerprint(FormatRegions *regions, CoreBox chunks) {
    uint64_t sum = 0;
    bool has_any = false;
    EACH_REGION(region, regions, chunks) {
        const CoreBox whole = format_region_chunks(region),
                      part = core_box_intersect(whole, chunks);
        const uint32_t *rows = rows_of(regions, region);
        uint8_t header[HEADER_BYTES];
        read_header(regions, region, header);
        for (int32_t z = part.low.z; z < part.high.z; z++)
            for (uint32_t row = row_in(rows, part, z); row; row &= row - 1) {
                const CoreCell chunk = core_cell(whole.low.x + __builtin_ctz(row), 0, z);
                const uint8_t *entry = header + 4 * (size_t)format_region_slot(chunk);
                const uint64_t state =
                    core_get_big(entry, 4) << 32 | core_get_big(entry + FORMAT_SECTOR_BYTES, 4);
                const uint64_t place = (uint64_t)(uint32_t)chunk.x << 32 | (uint32_t)chunk.z;
                const bool is_lost =
                    regions->has_lost_others ||
                    row & -row & atomic_load(&region->lost_rows[z & (FORMAT_REGION_SIDE - 1)]);
                sum += core_mix64(core_mix64(place) + (is_lost ? ~state : state));
                has_any = true;
            }
    }
    return has_any ? sum | 1 : 0;
}
