// A cut is a group of disturbed cells, with the pieces that they joined until a moment ago.
#include "game/collapse/cuts.h"

#include "core/base/list.h"
#include "game/physics/trace.h"

#include <stdlib.h>

enum { DEEPEST_GROUND = 1024 }; // A clump falls about this far before it gives up.

typedef struct {
    GameCutSite site;
    const GameCellSet *disturbed;
    GameCellSet followed; // Of the disturbed cells.
    GameCellSet judged;   // All unsupported pieces so far, whether they fall or not.
    GameCellSet piece;
    GameLeafList waiting;
    GamePieces parts;  // The unsupported ones, of the cut at hand.
    bool is_supported; // It has another part too.
} Survey;

static void clear_pieces(GamePieces *pieces) {
    while (pieces->count > 0) game_cell_set_free(&pieces->at[--pieces->count]);
}

void game_pieces_free(GamePieces *pieces) {
    clear_pieces(pieces);
    free(pieces->at);
    *pieces = (GamePieces){0};
}

static bool hand_over(GameCellSet *piece, GamePieces *pieces) {
    if (!CORE_APPEND(*pieces, *piece)) return false;
    *piece = (GameCellSet){0};
    return true;
}

// The cells of the leaf itself for GAME_FACES, and otherwise those of the leaf beyond that face.
static GameLeafCells beside(GameLeafCells leaf, int face) {
    return face < GAME_FACES ? game_leaf_beyond(leaf, face)
                             : (GameLeafCells){leaf.origin, game_mask_grow(leaf.cells)};
}

static bool queue_disturbed(Survey *survey, GameLeafCells cells) {
    if (cells.cells)
        cells.cells &= game_cell_set_leaf(survey->disturbed, cells.origin) &
                       ~game_cell_set_leaf(&survey->followed, cells.origin);
    return !cells.cells || CORE_APPEND(survey->waiting, cells);
}

// The order in which a search finds cells depends on what it remembers, so the piece is sorted.
static bool take_piece(Survey *survey, GameLeafCells *suspects) {
    if (!game_support_take_piece(survey->site.support, suspects, &survey->piece)) return false;
    game_cell_set_sort(&survey->piece);
    return game_cell_set_add_all(&survey->judged, &survey->piece);
}

static bool add_parts(Survey *survey, GameLeafCells suspects) {
    GameCellSet *piece = &survey->piece;
    while (game_support_narrow(survey->site.support, &suspects, &survey->judged)) {
        if (!take_piece(survey, &suspects)) return false;
        survey->is_supported |= piece->count == 0;
        for (int i = 0; i < piece->count; i++)
            for (int face = 0; face <= GAME_FACES; face++)
                if (!queue_disturbed(survey, beside(piece->leaves[i], face))) return false;
        if (piece->count > 0 && !hand_over(piece, &survey->parts)) return false;
    }
    return true;
}

static bool follow_cut(Survey *survey, GameLeafCells start) {
    clear_pieces(&survey->parts);
    survey->is_supported = false;
    if (!queue_disturbed(survey, start)) return false;
    while (survey->waiting.count > 0) {
        GameLeafCells leaf = survey->waiting.at[--survey->waiting.count];
        leaf.cells =
            game_mask_flood(leaf.cells, game_cell_set_leaf(survey->disturbed, leaf.origin) &
                                            ~game_cell_set_leaf(&survey->followed, leaf.origin));
        if (!game_cell_set_add(&survey->followed, leaf)) return false;
        for (int face = 0; face <= GAME_FACES; face++)
            if (!queue_disturbed(survey, beside(leaf, face)) ||
                !add_parts(survey, beside(leaf, face)))
                return false;
    }
    return true;
}

// What has just landed on it does not count.
static bool is_speck(const Survey *survey, const GameCellSet *piece) {
    int count = 0;
    for (int i = 0; i < piece->count && count < GAME_SPECK_CELLS; i++)
        count +=
            __builtin_popcountll(piece->leaves[i].cells &
                                 ~game_cell_set_leaf(survey->disturbed, piece->leaves[i].origin));
    return count < GAME_SPECK_CELLS;
}

static bool has_ground_below(const Survey *survey, CoreCell lowest) {
    GameRay down = {core_cell_centre(core_cell(lowest.x, lowest.y - 1, lowest.z)),
                    core_vec3(0, -1, 0), DEEPEST_GROUND, 0};
    GameHit hit;
    return game_trace_cells(survey->site.terrain, &down, GAME_SOLID, &hit);
}

// Of something that was afloat. Empties that part, so that it does not fall.
static bool keep_widest(Survey *survey) {
    GameSpread widest = {0}, spread;
    GameCellSet *kept = NULL;
    for (int i = 0; i < survey->parts.count; i++) {
        if (!game_cell_set_measure(&survey->parts.at[i], &spread)) return false;
        if (!game_is_wider(spread, widest)) continue;
        widest = spread;
        kept = &survey->parts.at[i];
    }
    if (kept && !(is_speck(survey, kept) && has_ground_below(survey, widest.lowest)))
        game_cell_set_clear(kept);
    return true;
}

static bool judge_cut(Survey *survey, GamePieces *falling) {
    GamePieces *parts = &survey->parts;
    bool is_held = survey->is_supported;
    // An ordinary dig in something afloat cuts nothing off, and needs no look at the landscape.
    if (!is_held && parts->count == 1 && !is_speck(survey, parts->at)) return true;
    for (int i = 0; i < parts->count; i++) {
        bool is_island = false;
        if (!game_islands_hold(survey->site.islands, survey->site.terrain, &parts->at[i],
                               &is_island))
            return false;
        if (is_island) game_cell_set_clear(&parts->at[i]);
        is_held |= is_island;
    }
    if (!is_held && !keep_widest(survey)) return false;
    for (int i = 0; i < parts->count; i++)
        if (parts->at[i].count > 0 && !hand_over(&parts->at[i], falling)) return false;
    return true;
}

static bool gather_strays(Survey *survey, GameLeafCells suspects, GameCellSet *strays) {
    const GameCutSite *site = &survey->site;
    while (game_support_narrow(site->support, &suspects, &survey->judged)) {
        bool is_island = false;
        if (!take_piece(survey, &suspects) ||
            !game_islands_hold(site->islands, site->terrain, &survey->piece, &is_island) ||
            (!is_island && !game_cell_set_add_all(strays, &survey->piece)))
            return false;
    }
    return true;
}

// What touches a falling piece by an edge or a corner comes too, such as a tree's stray leaves. One
// round only: in a landscape of cells that touch by their edges, there would be no end.
static bool add_strays(Survey *survey, GameCellSet *piece) {
    GameCellSet strays = {0};
    bool has_memory = true;
    for (int i = 0; i < piece->count; i++)
        for (int direction = 0; direction < GAME_DIRECTIONS && has_memory; direction++)
            has_memory =
                gather_strays(survey, game_leaf_touching(piece->leaves[i], direction), &strays);
    has_memory = has_memory && game_cell_set_add_all(piece, &strays);
    game_cell_set_free(&strays);
    game_cell_set_sort(piece);
    return has_memory;
}

static bool survey_cuts(Survey *survey, GamePieces *falling) {
    for (int i = 0; i < survey->disturbed->count; i++)
        for (GameLeafCells left = survey->disturbed->leaves[i];
             (left.cells &= ~game_cell_set_leaf(&survey->followed, left.origin));)
            if (!follow_cut(survey, game_leaf_of(game_first_cell(left))) ||
                !judge_cut(survey, falling))
                return false;
    for (int i = 0; i < falling->count; i++)
        if (!add_strays(survey, &falling->at[i])) return false;
    return true;
}

bool game_find_falling(const GameCutSite *site, const GameCellSet *disturbed, GamePieces *falling) {
    Survey survey = {*site, .disturbed = disturbed};
    bool has_memory = survey_cuts(&survey, falling);
    game_cell_set_free(&survey.followed);
    game_cell_set_free(&survey.judged);
    game_cell_set_free(&survey.piece);
    free(survey.waiting.at);
    game_pieces_free(&survey.parts);
    return has_memory;
}
