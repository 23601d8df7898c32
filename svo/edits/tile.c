#include "svo/edits/tile.h"

enum { FEW_PIECES = 6, FEW_DOTS = 16 };

void svo_tile_fill(SvoTile *tile, CoreBox box, SvoState state) {
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++)
            for (int32_t x = box.low.x; x < box.high.x; x++)
                tile->states[svo_tile_index(core_cell(x, y, z))] = state;
}

// Visits the runs of equal cells along x.
void svo_tile_visit(const SvoTile *tile, CoreBox within, SvoVisit *visit, void *context) {
    int32_t low = within.low.x, width = within.high.x - low;
    for (int32_t y = within.low.y; y < within.high.y; y++)
        for (int32_t z = within.low.z; z < within.high.z; z++) {
            const SvoState *row = &tile->states[svo_tile_index(core_cell(low, y, z))];
            for (int32_t start = 0, end = 0; start < width; start = end) {
                while (end < width && row[end] == row[start]) end++;
                CoreBox run = {core_cell(low + start, y, z), core_cell(low + end, y + 1, z + 1)};
                if (row[start] != SVO_UNTOUCHED) visit(context, run, row[start]);
            }
        }
}

void svo_tile_from_list(SvoTile *tile, const SvoList *list) {
    svo_tile_clear(tile);
    for (int i = 0; i < list->piece_count; i++)
        svo_tile_fill(tile, list->pieces[i].box, list->pieces[i].state);
    for (int i = 0; i < list->dot_count; i++)
        tile->states[svo_tile_index(list->dots[i].cell)] = list->dots[i].state;
}

typedef struct {
    SvoPiece pieces[FEW_PIECES + 1];
    SvoDot dots[FEW_DOTS + 1];
    int piece_count, dot_count;
} Gathering;

static bool is_too_much(const Gathering *found) {
    return found->piece_count > FEW_PIECES || found->dot_count > FEW_DOTS;
}

static void gather(void *context, CoreBox run, SvoState state) {
    Gathering *found = context;
    if (is_too_much(found)) return;
    if (run.high.x - run.low.x == 1)
        found->dots[found->dot_count++] = (SvoDot){run.low, state};
    else
        found->piece_count =
            svo_add_piece(found->pieces, found->piece_count, (SvoPiece){run, state});
}

bool svo_tile_to_list(const SvoTile *tile, CoreBox cube, SvoList *list) {
    Gathering found = {0};
    for (CoreBox layer = cube; layer.low.y < cube.high.y; layer.low.y++) {
        layer.high.y = layer.low.y + 1;
        svo_tile_visit(tile, layer, gather, &found);
        if (is_too_much(&found)) return false;
    }
    if (!svo_list_allocate(list, found.piece_count, found.dot_count)) return false;
    for (int i = 0; i < found.piece_count; i++) list->pieces[i] = found.pieces[i];
    for (int i = 0; i < found.dot_count; i++) list->dots[i] = found.dots[i];
    return true;
}
