#include "game/replica/server/patches.h"

#include <stdlib.h>

enum { MOST_PATCH_PIECES = 512, MOST_BYTES_A_TICK = 64 << 10 };

void game_patches_free(GamePatches *patches) {
    free(patches->at);
    free(patches->records.output);
    free(patches->log.at);
    free(patches->pieces.at);
}

static bool is_cell(CoreBox box) { return core_box_volume(box) == 1; }

static CoreCell brick_of(CoreBox box) { return core_cell_align(box.low, CORE_BLOCK_LEVEL); }

// Single cells come first, brick by brick.
static int compare_changes(const void *first, const void *second) {
    const CoreBox *a = first, *b = second;
    if (is_cell(*a) != is_cell(*b)) return is_cell(*a) ? -1 : 1;
    int order = core_cell_compare(brick_of(*a), brick_of(*b));
    if (!order) order = core_cell_compare(a->low, b->low);
    return order ? order : core_cell_compare(a->high, b->high);
}

static void add(GamePatches *patches, CoreBox box, size_t start, bool is_heat) {
    const GamePatch patch = {box, start, patches->records.at - start, is_heat};
    game_archive_has_memory(&patches->records, CORE_APPEND(*patches, patch));
}

// The pieces are all of the box's edits if it `is_whole`, and otherwise only what has changed.
static void add_patch(GamePatches *patches, GameMaterials *materials, CoreBox box, bool is_whole) {
    GameArchive *records = &patches->records;
    const size_t start = records->at;
    if (start < MOST_BYTES_A_TICK && (!is_whole || patches->pieces.count <= MOST_PATCH_PIECES)) {
        game_put_number(records, GAME_RECORD_PATCH);
        game_archive_flag(records, &is_whole);
        game_archive_box(records, &box);
        game_archive_pieces(records, materials, box, &patches->pieces);
    }
    add(patches, box, start, false);
}

// Gives the number of changes that were cells of the first one's brick, or 0 on failure.
static int add_cells(GamePatches *patches, SvoEdits *edits, GameMaterials *materials, int first,
                     CoreError *error) {
    const CoreBox *changes = &patches->log.at[first];
    CoreBox box = {0};
    int count = 0;
    for (; first + count < patches->log.count && is_cell(changes[count]) &&
           core_cell_equal(brick_of(changes[count]), brick_of(changes[0]));
         count++) {
        SvoPiece piece = {.box = changes[count]};
        if (count && core_box_equal(piece.box, changes[count - 1])) continue;
        if (!svo_edits_state_at(edits, piece.box.low, &piece.state, error)) return 0;
        game_archive_has_memory(&patches->records, CORE_APPEND(patches->pieces, piece));
        box = core_box_join(box, piece.box);
    }
    add_patch(patches, materials, box, false);
    return count;
}

static bool add_changes(GamePatches *patches, SvoEdits *edits, GameMaterials *materials,
                        CoreError *error) {
    SvoBoxes *log = &patches->log;
    if (!svo_edits_take_log(edits, log)) return core_fail_out_of_memory(error);
    qsort(log->at, (size_t)log->count, sizeof *log->at, compare_changes);
    for (int i = 0, taken = 1; i < log->count; i += taken) {
        patches->pieces.count = 0;
        if (is_cell(log->at[i])) {
            taken = add_cells(patches, edits, materials, i, error);
        } else {
            taken = patches->records.at >= MOST_BYTES_A_TICK ||
                    svo_edits_list(edits, log->at[i], MOST_PATCH_PIECES, &patches->pieces, error);
            add_patch(patches, materials, log->at[i], true);
        }
        if (!taken) return false;
    }
    return true;
}

bool game_patches_gather(GamePatches *patches, Game *game, GameMaterials *materials, int64_t since,
                         CoreError *error) {
    GameArchive *records = &patches->records;
    records->game = game;
    records->at = 0;
    patches->count = 0;
    if (!add_changes(patches, game->ground.edits, materials, error)) return false;
    const SvoHeat *heat = game_heat(game);
    for (int i = 0; i < heat->count && records->at < 2 * (size_t)MOST_BYTES_A_TICK; i++) {
        const size_t start = records->at;
        if (game_write_heat(records, &heat->bricks[i], since))
            add(patches, core_box_cube(heat->bricks[i].origin, CORE_BLOCK_LEVEL), start, true);
    }
    return game_finish_message(records, "the server", error);
}
