// Packed, attributes are a run of pairs: a name, and the bytes of a value with their count.
#include "game/cells/attributes.h"

#include "game/cells/entries.h"
#include "game/paging/paging.h"
#include "game/records/records.h"
#include "gdl/syntax/limits.h"

#include <stdlib.h>

enum { STEPS_PER_PAIR = 2, STEPS_PER_VALUE_BYTE = 2, COPIED_BYTES_PER_STEP = 16 };

// Offsets in the packed bytes. One that is missing is an empty pair at their end.
typedef struct {
    size_t start, value, end;
    int others_before;
} Pair;

static bool finish_reading(GameArchive *archive) {
    CoreError error;
    return game_archive_finish(archive, &error) || game_fail_paging(archive->game, &error);
}

static Pair find_pair(Game *game, CoreBytes packed, const GdlString *name) {
    GameArchive archive = game_archive_reader(game, packed);
    int count = 0;
    for (; archive.at < archive.size && gdl_machine_spend(&game->machine, STEPS_PER_PAIR);
         count++) {
        const size_t start = archive.at;
        const GdlString *found = game_archive_string(&archive, NULL, false);
        const size_t size = (size_t)game_archive_count(&archive, 0, INT32_MAX);
        if (archive.fault.status && !finish_reading(&archive)) break;
        archive.at += size;
        if (found == name) return (Pair){start, archive.at - size, archive.at, count};
    }
    return (Pair){packed.size, packed.size, packed.size, count};
}

static GdlDatum unpack_value(Game *game, CoreBytes bytes) {
    GdlDatum value = gdl_none();
    if (!gdl_machine_spend(&game->machine, (int64_t)bytes.size * STEPS_PER_VALUE_BYTE))
        return value;
    GameArchive archive = game_archive_reader(game, bytes);
    game_archive_held_datum(&archive, &value);
    return finish_reading(&archive) ? value : gdl_none();
}

static const GdlDatum *voxel_attribute(const Game *game, const GdlString *voxel,
                                       const GdlString *name) {
    return game_find_attribute(&game_voxel_kind(game, game_meaning(voxel)->voxel)->attributes,
                               name);
}

// NULL unless a handler is running for this cell, and it is gone.
static GameCellSubject *gone_subject(const Game *game, CoreCell cell) {
    GameCellSubject *subject = game->minds.cell ? &game->minds.cell->subject : NULL;
    return subject && subject->is_gone && core_cell_equal(subject->cell, cell) ? subject : NULL;
}

GdlString *game_cell_kind(Game *game, CoreCell cell) {
    const GameCellSubject *gone = gone_subject(game, cell);
    return gone ? gone->voxel : game_voxel_name_at(game, cell);
}

GdlDatum game_cell_attribute(Game *game, CoreCell cell, const GdlString *name) {
    const GameCellSubject *gone = gone_subject(game, cell);
    const GameEntryKey key = {cell, game_cell_kind(game, cell)};
    if (key.voxel == game->catalog.words[GAME_WORD_AIR]) return gdl_none();
    const CoreBytes own = gone ? gone->remains : game_peek_entry(game, key, GAME_ENTRY_ATTRIBUTES);
    const Pair pair = find_pair(game, own, name);
    if (pair.start < pair.end)
        return unpack_value(game, (CoreBytes){own.bytes + pair.value, pair.end - pair.value});
    const GdlDatum *shared = voxel_attribute(game, key.voxel, name);
    return shared ? *shared : gdl_none();
}

static void write_pair(GameArchive *archive, GdlString *name, GdlDatum value) {
    GameArchive alone = {.game = archive->game};
    game_archive_datum(&alone, &value);
    game_archive_string(archive, name, false);
    game_archive_bytes(archive, &(CoreBytes){alone.output, alone.at});
    if (alone.fault.status) archive->fault = alone.fault;
    gdl_machine_spend(&archive->game->machine, (int64_t)alone.at);
    free(alone.output);
}

static void check_limits(Game *game, const GameArchive *archive) {
    CoreError error;
    if (archive->fault.status == VXK_NO_MEMORY) {
        core_fail_out_of_memory(&error);
        game_fail(game, &error);
    } else if (archive->fault.status || archive->at > GAME_MAX_CELL_BYTES) {
        gdl_machine_stop(&game->machine, "a cell's attributes take at most %d MB",
                         GAME_MAX_CELL_BYTES >> 20);
    }
    gdl_machine_spend(&game->machine, (int64_t)archive->at / COPIED_BYTES_PER_STEP);
}

// Gives a copy of `own` with this one set, which the caller frees.
static CoreBytes repack(Game *game, CoreBytes own, const GdlString *voxel, GdlString *name,
                        GdlDatum value) {
    if (!gdl_machine_admits(&game->machine, &value)) return (CoreBytes){0};
    const Pair pair = find_pair(game, own, name);
    // None is kept only to hide the voxel's value.
    const bool is_kept = value.type != GDL_TYPE_NONE || voxel_attribute(game, voxel, name);
    if (is_kept && pair.others_before >= GDL_MAX_ATTRIBUTES)
        gdl_machine_stop(&game->machine, "a cell has at most %d attributes of its own",
                         GDL_MAX_ATTRIBUTES);
    GameArchive archive = {.game = game};
    if (pair.start > 0) game_archive_put(&archive, own.bytes, pair.start);
    if (is_kept) write_pair(&archive, name, value);
    if (pair.end < own.size) game_archive_put(&archive, own.bytes + pair.end, own.size - pair.end);
    check_limits(game, &archive);
    return (CoreBytes){archive.output, archive.at};
}

bool game_set_cell_attribute(Game *game, CoreCell cell, GdlString *name, GdlDatum value) {
    const GameEntryKey key = {cell, game_voxel_name_at(game, cell)};
    if (key.voxel == game->catalog.words[GAME_WORD_AIR]) return false;
    CoreBytes spare =
        repack(game, game_peek_entry(game, key, GAME_ENTRY_ATTRIBUTES), key.voxel, name, value);
    if (!game->machine.is_stopped) spare = game_swap_entry(game, key, GAME_ENTRY_ATTRIBUTES, spare);
    core_bytes_free(&spare);
    return !game->machine.is_stopped;
}

bool game_set_subject_attribute(Game *game, CoreCell cell, GdlString *name, GdlDatum value) {
    GameCellSubject *gone = gone_subject(game, cell);
    if (!gone) return game_set_cell_attribute(game, cell, name, value);
    CoreBytes packed = repack(game, gone->remains, gone->voxel, name, value);
    core_bytes_free(game->machine.is_stopped ? &packed : &gone->remains);
    if (!game->machine.is_stopped) gone->remains = packed;
    return !game->machine.is_stopped;
}
