#include "game/cells/entries.h"

#include "game/records/records.h"

#include <assert.h>
#include <stdlib.h>

enum { PATCH_LEVEL = 6, PATCH_SIDE = 1 << PATCH_LEVEL };

typedef struct {
    GameEntryKey key;
    CoreBytes parts[GAME_ENTRY_PARTS]; // Not all empty.
} Entry;

// The entries of one cube.
typedef struct {
    GameRecord record;
    struct {
        Entry *at; // By cell.
        int count, capacity;
    } entries;
    int sleeper_count;
    int32_t resets; // Of its level, when its entries were made.
} Patch;

static bool is_empty(const Entry *entry) {
    return !entry->parts[GAME_ENTRY_ATTRIBUTES].size && !entry->parts[GAME_ENTRY_TASKS].size;
}

static void archive_entry(GameArchive *archive, CoreCell origin, Entry *entry) {
    for (int axis = 0; axis < 3; axis++) {
        int64_t offset = (int64_t)entry->key.cell.at[axis] - origin.at[axis];
        entry->key.cell.at[axis] =
            origin.at[axis] + (int32_t)game_archive_integer(archive, offset, 0, PATCH_SIDE - 1);
    }
    entry->key.voxel = game_archive_permanent(archive, entry->key.voxel, false);
    for (int part = 0; part < GAME_ENTRY_PARTS; part++)
        game_archive_bytes(archive, &entry->parts[part]);
    game_archive_require(archive, !is_empty(entry), "a cell holds nothing");
}

static void archive_patch(GameArchive *archive, GameRecord *record) {
    Patch *patch = (Patch *)record;
    if (archive->is_reading || patch->entries.count) game_archive_int32(archive, &patch->resets);
    for (int i = 0; !archive->is_reading && i < patch->entries.count; i++)
        archive_entry(archive, record->key.place, &patch->entries.at[i]);
    while (archive->is_reading && archive->at < archive->size && !archive->fault.status &&
           game_archive_has_memory(archive, CORE_APPEND(patch->entries, (Entry){0}))) {
        Entry *entry = &patch->entries.at[patch->entries.count - 1];
        archive_entry(archive, record->key.place, entry);
        game_archive_require(archive,
                             entry == patch->entries.at ||
                                 core_cell_compare(entry[-1].key.cell, entry->key.cell) <= 0,
                             "cells are out of order");
        patch->sleeper_count += entry->parts[GAME_ENTRY_TASKS].size > 0;
    }
}

static void empty_patch(Patch *patch) {
    for (int i = 0; i < patch->entries.count; i++)
        for (int part = 0; part < GAME_ENTRY_PARTS; part++)
            core_bytes_free(&patch->entries.at[i].parts[part]);
    patch->entries.count = patch->sleeper_count = 0;
}

static void free_patch(GameRecord *record) {
    empty_patch((Patch *)record);
    free(((Patch *)record)->entries.at);
}

static Patch *patch_of(Game *game, CoreCell cell) {
    static const GameRecordType type = {sizeof(Patch), archive_patch, free_patch};
    const GameLevel *level = game_current(game);
    Patch *patch = game_record(
        game, &type,
        (GameRecordKey){level->key->text, GAME_TIER_CELLS, core_cell_align(cell, PATCH_LEVEL)});
    if (patch && patch->resets != level->resets) {
        empty_patch(patch);
        patch->resets = level->resets;
    }
    return patch;
}

static bool is_before(const void *entry, const void *cell) {
    return core_cell_compare(((const Entry *)entry)->key.cell, *(const CoreCell *)cell) < 0;
}

// `place` is where it is, or would go.
static bool find(const Patch *patch, GameEntryKey key, int *place) {
    const Entry *entries = patch->entries.at;
    *place = (int)core_lower_bound(entries, (size_t)patch->entries.count, sizeof *entries,
                                   &key.cell, is_before);
    for (; *place < patch->entries.count && core_cell_equal(entries[*place].key.cell, key.cell);
         ++*place)
        if (entries[*place].key.voxel == key.voxel) return true;
    return false;
}

CoreBytes game_peek_entry(Game *game, GameEntryKey key, GameEntryPart part) {
    const GameCells *cells = &game_current(game)->cells;
    const int64_t count = part == GAME_ENTRY_TASKS ? cells->sleeper_count : cells->entry_count;
    const Patch *patch = count > 0 ? patch_of(game, key.cell) : NULL;
    int place = 0;
    return patch && find(patch, key, &place) ? patch->entries.at[place].parts[part]
                                             : (CoreBytes){0};
}

// NULL on failure.
static Entry *find_or_add(Game *game, Patch *patch, GameEntryKey key) {
    int place = 0;
    if (find(patch, key, &place)) return &patch->entries.at[place];
    if (!game_paging_has_memory(game, CORE_APPEND(patch->entries, (Entry){0}))) return NULL;
    Entry *entry = &patch->entries.at[place];
    memmove(entry + 1, entry, (size_t)(patch->entries.count - 1 - place) * sizeof *entry);
    *entry = (Entry){.key = key};
    game_current(game)->cells.entry_count++;
    return entry;
}

CoreBytes game_swap_entry(Game *game, GameEntryKey key, GameEntryPart part, CoreBytes bytes) {
    assert(core_box_contains(core_box_world(), key.cell) && key.voxel->block.is_permanent);
    if (!bytes.size) core_bytes_free(&bytes);
    if (!bytes.size && !game_peek_entry(game, key, part).size) return (CoreBytes){0};
    Patch *patch = patch_of(game, key.cell);
    Entry *entry = patch ? find_or_add(game, patch, key) : NULL;
    if (!entry) {
        core_bytes_free(&bytes);
        return (CoreBytes){0};
    }
    GameCells *cells = &game_current(game)->cells;
    const CoreBytes old = entry->parts[part];
    entry->parts[part] = bytes;
    patch->record.is_changed = true;
    const int more_sleepers = part == GAME_ENTRY_TASKS ? (bytes.size > 0) - (old.size > 0) : 0;
    patch->sleeper_count += more_sleepers;
    cells->sleeper_count += more_sleepers;
    if (!is_empty(entry)) return old;
    memmove(entry, entry + 1,
            (size_t)(patch->entries.at + --patch->entries.count - entry) * sizeof *entry);
    cells->entry_count--;
    return old;
}

static void list_sleepers(Game *game, const Patch *patch, CoreBox box, GameEntryKeys *keys) {
    for (int i = 0; patch && patch->sleeper_count > 0 && i < patch->entries.count; i++) {
        const Entry *entry = &patch->entries.at[i];
        if (entry->parts[GAME_ENTRY_TASKS].size && core_box_contains(box, entry->key.cell))
            game_has_memory(game, CORE_APPEND(*keys, entry->key));
    }
}

void game_list_sleeping_cells(Game *game, CoreBox box, GameEntryKeys *keys) {
    if (game_current(game)->cells.sleeper_count <= 0 || core_box_is_empty(box)) return;
    const CoreCell first = core_cell_align(box.low, PATCH_LEVEL);
    for (int32_t y = first.y; y < box.high.y; y += PATCH_SIDE)
        for (int32_t z = first.z; z < box.high.z; z += PATCH_SIDE)
            for (int32_t x = first.x; x < box.high.x; x += PATCH_SIDE)
                list_sleepers(game, patch_of(game, core_cell(x, y, z)), box, keys);
}
