#include "game/replica/guest/ground.h"

#include "svo/edits/layer.h"

#include <stdlib.h>

void game_guesses_free(GameGuesses *guesses) {
    free(guesses->at);
    free(guesses->pieces.at);
}

static SvoWarmth warmth_of(const SvoHeat *heat, CoreCell cell) {
    const CoreCell origin = core_cell_align(cell, CORE_BLOCK_LEVEL);
    for (const SvoHotBrick *brick = heat->bricks; heat->count && brick < heat->bricks + heat->count;
         brick++)
        for (int i = 0; core_cell_equal(brick->origin, origin) && i < brick->count; i++)
            if (brick->cells[i].index == core_block_index_of(cell)) return brick->cells[i].warmth;
    return (SvoWarmth){0};
}

GameCellLook game_look_at_cell(Game *game, CoreCell cell) {
    GameCellLook look = {.warmth = warmth_of(game_heat(game), cell)};
    CoreError error;
    if (!svo_edits_state_at(game->ground.edits, cell, &look.state, &error)) game_fail(game, &error);
    return look;
}

static void set_warmth(Game *game, CoreCell cell, SvoWarmth warmth) {
    SvoHeat *heat = &game_current(game)->heat;
    if (warmth.heat > 0)
        game_has_memory(game, svo_heat_set(heat, cell, warmth));
    else
        svo_heat_clear(heat, cell);
}

static void replace(Game *game, CoreBox box, const SvoPiece *pieces, int count) {
    CoreError error;
    if (!svo_edits_replace(game->ground.edits, box, pieces, count, &error)) game_fail(game, &error);
}

static void show(Game *game, const GameGuess *guess, GameCellLook look) {
    if (guess->changes_state && game_look_at_cell(game, guess->cell).state != look.state)
        replace(game, (CoreBox){0}, &(SvoPiece){core_box_cube(guess->cell, 0), look.state}, 1);
    set_warmth(game, guess->cell, look.warmth);
}

static void lift(const GameGuesses *guesses, Game *game, CoreBox box, int first) {
    for (int i = guesses->count - 1; i >= first; i--)
        if (core_box_contains(box, guesses->at[i].cell))
            show(game, &guesses->at[i], guesses->at[i].under);
}

static void lay(GameGuesses *guesses, Game *game, CoreBox box) {
    for (int i = 0; i < guesses->count; i++) {
        GameGuess *guess = &guesses->at[i];
        if (!core_box_contains(box, guess->cell)) continue;
        guess->under = game_look_at_cell(game, guess->cell);
        show(game, guess, guess->over);
    }
}

static void read_heat(GameGuesses *guesses, GameArchive *archive) {
    SvoHotBrick brick = {.cells = guesses->hot_cells};
    game_read_heat(archive, &brick.origin, brick.cells, &brick.count);
    if (brick.count == 0) return;
    const CoreBox box = core_box_cube(brick.origin, CORE_BLOCK_LEVEL);
    lift(guesses, archive->game, box, 0);
    for (int i = 0; i < brick.count; i++)
        set_warmth(archive->game, svo_hot_cell_position(&brick, &brick.cells[i]),
                   brick.cells[i].warmth);
    lay(guesses, archive->game, box);
}

// A cell that has changed is cold, unless its heat follows.
static void read_edits(GameGuesses *guesses, GameArchive *archive, GameMaterials *materials,
                       CoreBox box, bool is_whole) {
    Game *game = archive->game;
    const SvoPieces *pieces = &guesses->pieces;
    if (!archive->fault.status) game_archive_pieces(archive, materials, box, &guesses->pieces);
    if (archive->fault.status) return;
    lift(guesses, game, box, 0);
    replace(game, is_whole ? box : (CoreBox){0}, pieces->at, pieces->count);
    for (int i = 0; !is_whole && i < pieces->count; i++)
        svo_heat_clear(&game_current(game)->heat, pieces->at[i].box.low);
    lay(guesses, game, box);
}

void game_guesses_read_record(GameGuesses *guesses, GameArchive *archive, GameRecordKind kind,
                              GameMaterials *materials) {
    if (kind == GAME_RECORD_HEAT) {
        read_heat(guesses, archive);
    } else if (kind == GAME_RECORD_CUBE) {
        SvoCube cube = {0};
        game_archive_cube(archive, &cube);
        read_edits(guesses, archive, materials, svo_cube_box(cube), true);
    } else {
        const bool is_whole = game_take_number(archive, 0, 1);
        CoreBox box = {0};
        game_archive_box(archive, &box);
        read_edits(guesses, archive, materials, box, is_whole);
    }
}

void game_guesses_add(GameGuesses *guesses, Game *game, CoreCell cell, GameCellLook before,
                      int64_t input) {
    const GameCellLook now = game_look_at_cell(game, cell);
    const GameGuess guess = {cell, input, before, now, now.state != before.state};
    if (guess.changes_state || now.warmth.heat != before.warmth.heat ||
        now.warmth.since != before.warmth.since)
        game_has_memory(game, CORE_APPEND(*guesses, guess));
}

static int count_before(const GameGuesses *guesses, int64_t input) {
    int count = 0;
    while (count < guesses->count && guesses->at[count].input < input) count++;
    return count;
}

void game_guesses_take_back_from(GameGuesses *guesses, Game *game, int64_t input) {
    const int kept = count_before(guesses, input);
    lift(guesses, game, core_box_world(), kept);
    guesses->count = kept;
}

// Where the server did the same, what is under a guess is the guess, and no cell changes.
void game_guesses_settle_before(GameGuesses *guesses, Game *game, int64_t input) {
    while (guesses->count && guesses->at[0].input < input) {
        const CoreBox box = core_box_cube(guesses->at[0].cell, 0);
        lift(guesses, game, box, 0);
        memmove(guesses->at, guesses->at + 1, (size_t)--guesses->count * sizeof *guesses->at);
        lay(guesses, game, box);
    }
}
