#include "game/collapse/perches.h"

typedef struct {
    const GameCellSet *perched;
    GameSupport *support;
    GameBystanders bystanders;
    GameCellSet *disturbed;
    GameCellSet judged, piece, kept;
} Review;

bool game_is_beside(const GameCellSet *set, CoreCell cell) {
    for (int face = 0; face < GAME_FACES && set->cell_count > 0; face++)
        if (game_cell_set_has(set, game_cell_beyond(cell, face))) return true;
    return false;
}

static bool touches(const GameBody *body, GameLeafCells leaf) {
    if (game_cells_in_body(body, leaf.origin) & game_mask_grow(leaf.cells)) return true;
    for (int face = 0; face < GAME_FACES; face++) {
        GameLeafCells next = game_leaf_beyond(leaf, face);
        if (next.cells && game_cells_in_body(body, next.origin) & next.cells) return true;
    }
    return false;
}

static CoreVec3 middle_of(GameLeafCells leaf) {
    return core_cell_corner(core_cell_add(leaf.origin, core_cell(2, 2, 2)));
}

static GameLeafCells perched_part(const Review *review, GameLeafCells leaf) {
    leaf.cells &= game_cell_set_leaf(review->perched, leaf.origin);
    return leaf;
}

static bool is_piece_held(const Review *review) {
    const GameBystanders *bystanders = &review->bystanders;
    const double radius = 5; // Takes in each cell beside a leaf.
    for (int i = 0; i < review->piece.count; i++) {
        GameLeafCells leaf = perched_part(review, review->piece.leaves[i]);
        if (!leaf.cells) continue;
        GameBodies near = bystanders->find(bystanders->context, middle_of(leaf), radius);
        for (uint32_t at = 0; at < near.count; at++)
            if (game_stops_clumps(near.at[at]) && touches(near.at[at], leaf)) return true;
    }
    return false;
}

static bool review_leaf(Review *review, GameLeafCells leaf) {
    const GameBystanders *bystanders = &review->bystanders;
    GameCellSet *piece = &review->piece;
    if (bystanders->is_asleep && bystanders->is_asleep(bystanders->context, middle_of(leaf)))
        return game_cell_set_add(&review->kept, leaf);
    while (game_support_narrow(review->support, &leaf, &review->judged)) {
        if (!game_support_take_piece(review->support, &leaf, piece) ||
            !game_cell_set_add_all(&review->judged, piece))
            return false;
        game_cell_set_sort(piece); // Its order depends on what the search remembers.
        GameCellSet *fate = is_piece_held(review) ? &review->kept : review->disturbed;
        for (int i = 0; i < piece->count; i++)
            if (!game_cell_set_add(fate, perched_part(review, piece->leaves[i]))) return false;
    }
    return true;
}

bool game_review_perches(GameCellSet *perched, GameSupport *support, GameBystanders bystanders,
                         GameCellSet *disturbed) {
    Review review = {perched, support, bystanders, .disturbed = disturbed};
    bool has_memory = true;
    for (int i = 0; i < perched->count && has_memory; i++)
        has_memory = review_leaf(&review, perched->leaves[i]);
    game_cell_set_free(&review.judged);
    game_cell_set_free(&review.piece);
    game_cell_set_free(has_memory ? perched : &review.kept);
    if (has_memory) *perched = review.kept;
    return has_memory;
}
