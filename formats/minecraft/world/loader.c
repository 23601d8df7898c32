#include "formats/minecraft/world/loader.h"

#include "core/base/list.h"

#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

enum {
    CHUNK_HEAD_BYTES = 5, // Its length, and then its compression, which that counts.
    MOST_ATTEMPTS = 16,
    MOST_KEPT_ROOM = 2 << 20, // So that one vast chunk does not cost every thread its size.
};

typedef struct {
    uint32_t location; // 0 if the chunk is not stored.
    int compression;
    CoreBytes packed;
    CoreBytes outside; // A .mcc file.
} Stored;

static bool read_sectors(FormatLoader *loader, const FormatPlaceFile *file, int slot,
                         Stored *stored, CoreError *error) {
    uint8_t entry[4] = {0};
    if (format_place_read_at(file, sizeof entry * (size_t)slot, entry, sizeof entry) < 0)
        return format_fail_to_read(error);
    stored->location = (uint32_t)core_get_big(entry, 4);
    if (!stored->location) return true;
    const size_t first = stored->location >> 8, room = (size_t)entry[3] * FORMAT_SECTOR_BYTES;
    if (first < 2 || room == 0) return core_fail(error, "the header gives it no place");
    if (!CORE_RESERVE(loader->sectors, loader->capacity, room))
        return core_fail_out_of_memory(error);
    const int64_t size =
        format_place_read_at(file, first * FORMAT_SECTOR_BYTES, loader->sectors, room);
    if (size < 0) return format_fail_to_read(error);
    stored->packed = (CoreBytes){loader->sectors, (size_t)size};
    if (size < CHUNK_HEAD_BYTES) return core_fail(error, "it lies past the end of the file");
    const size_t length = core_get_big(loader->sectors, 4);
    if (length == 0 || length > room - 4)
        return core_fail(error, "its length of %zu bytes does not suit its %d sectors", length,
                         entry[3]);
    if (length > (size_t)size - 4) return core_fail(error, "the file ends within it");
    stored->compression = loader->sectors[4];
    stored->packed = (CoreBytes){loader->sectors + CHUNK_HEAD_BYTES, length - 1};
    return true;
}

static bool fetch(FormatLoader *loader, const FormatRegion *region, CoreCell chunk, Stored *stored,
                  CoreError *error) {
    const FormatPlace *place = &loader->regions->place;
    char path[PATH_MAX], name[40];
    format_region_path(loader->regions, region, path);
    FormatPlaceFile file;
    if (!format_place_open(place, path, &file, error)) return false;
    const bool is_read = read_sectors(loader, &file, format_region_slot(chunk), stored, error);
    format_place_close(&file);
    if (!is_read || !(stored->compression & FORMAT_CHUNK_IS_OUTSIDE)) return is_read;
    stored->compression -= FORMAT_CHUNK_IS_OUTSIDE;
    (void)snprintf(name, sizeof name, "c.%d.%d.mcc", chunk.x, chunk.z);
    if (!format_join_path(path, place->regions, name)) path[0] = 0;
    if (!format_place_read(place, path, FORMAT_CHUNK_MOST_BYTES, &stored->outside, error))
        return core_blame(error, "%s", name);
    stored->packed = stored->outside;
    return true;
}

static bool decode(FormatLoader *loader, const Stored *stored, CoreCell chunk,
                   FormatDecoded *decoded, CoreError *error) {
    if (!loader->decoder) loader->decoder = format_decoder_create(loader->blocks, loader->palette);
    if (!loader->decoder) return core_fail_out_of_memory(error);
    CoreBytes plain;
    if (!format_unpack_chunk(&loader->unpacker, stored->compression, stored->packed, &plain,
                             error) ||
        !format_decode_chunk(loader->decoder, plain, decoded, error))
        return false;
    // A whole region may have been renamed, which the game allows too.
    if (!decoded->has_place ||
        format_region_slot(core_cell(decoded->x, 0, decoded->z)) == format_region_slot(chunk))
        return true;
    free(decoded->chunk);
    return core_fail(error, "its place holds chunk %d, %d", decoded->x, decoded->z);
}

void format_note_chunk(const FormatRegions *regions, const FormatRegion *region, CoreCell chunk,
                       const char *cause) {
    char path[PATH_MAX];
    const int slot = format_region_slot(chunk);
    atomic_fetch_or(&regions->at[region - regions->at].lost_rows[slot / FORMAT_REGION_SIDE],
                    1U << slot % FORMAT_REGION_SIDE);
    format_region_path(regions, region, path);
    format_damage_note(regions->damage, "%s: chunk %d, %d (at x %d, z %d): %s; it is left out",
                       path, chunk.x, chunk.z, chunk.x * CORE_BLOCK_SIDE, chunk.z * CORE_BLOCK_SIDE,
                       cause);
}

// Only then is it worth waiting for a write to end.
static bool is_in_use(const FormatRegions *regions, const FormatRegion *region) {
    char path[PATH_MAX];
    format_region_path(regions, region, path);
    return format_place_status(&regions->place, path).written_at != region->written_at;
}

// The game moves a chunk when it saves it, and reuses its old place. So a failure counts only once
// the same bytes have been found twice running.
FormatDecoded format_load_chunk(FormatLoader *loader, const FormatRegion *region, CoreCell chunk) {
    FormatDecoded decoded = {0};
    CoreError error;
    bool is_sound = false, is_repeat = false;
    uint64_t failed_hash = 0;
    for (int attempt = 0; attempt < MOST_ATTEMPTS && !is_sound && !is_repeat; attempt++) {
        if (attempt && is_in_use(loader->regions, region)) core_thread_yield();
        Stored stored = {0};
        CoreError cause;
        const bool is_fetched = fetch(loader, region, chunk, &stored, &cause);
        const CoreBytes *bytes = &stored.packed;
        is_repeat = attempt &&
                    XXH3_64bits_withSeed(bytes->bytes, bytes->size, stored.location) == failed_hash;
        is_sound = is_fetched && !is_repeat &&
                   (!stored.location || decode(loader, &stored, chunk, &decoded, &cause));
        if (!is_sound && !is_repeat) {
            error = cause;
            decoded = (FormatDecoded){0};
            failed_hash = XXH3_64bits_withSeed(bytes->bytes, bytes->size, stored.location);
        }
        core_bytes_free(&stored.outside);
    }
    if (!is_sound) format_note_chunk(loader->regions, region, chunk, error.message);
    if (loader->unpacker.inflater.capacity + (size_t)loader->unpacker.capacity > MOST_KEPT_ROOM)
        format_unpacker_free(&loader->unpacker);
    return decoded;
}

void format_loader_free(FormatLoader *loader) {
    format_decoder_destroy(loader->decoder);
    format_unpacker_free(&loader->unpacker);
    free(loader->sectors);
}
