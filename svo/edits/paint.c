#include "svo/edits/paint.h"

enum {
    // Splitting separates boxes that have a corner in the cube. Those that cross it from side to
    // side would only be copied into the children, down to the lowest level and all along them.
    CROWDED_CORNERS = 32,
    // In a cube this small that copying is bearable, and is better than a long list.
    SMALL_LEVEL = 10,
    CROWDED_SMALL_PIECES = 128,
};

typedef struct {
    CoreBox box;
    SvoState state;
    const SvoTile *stencil; // In place of the state, if not NULL.
    SvoState *old;          // Of a single cell. May be NULL.
} Stroke;

static bool is_crowded(const SvoList *list, SvoCube cube) {
    if (list->dot_count == SVO_MAX_LIST_DOTS) return true;
    if (list->piece_count <= CROWDED_CORNERS) return false;
    if (cube.level <= SMALL_LEVEL && list->piece_count > CROWDED_SMALL_PIECES) return true;
    int cornered = 0;
    int32_t side = svo_cube_box(cube).high.x - cube.origin.x;
    for (int i = 0; i < list->piece_count; i++) {
        CoreCell low = list->pieces[i].box.low, high = list->pieces[i].box.high;
        cornered += high.x - low.x < side && high.y - low.y < side && high.z - low.z < side;
    }
    return cornered > CROWDED_CORNERS;
}

static bool record(const SvoPainter *painter, CoreBox box, SvoState state) {
    return svo_journal_push(painter->journal, box, state, painter->error);
}

// The journal is painted back from the top: first a clearing, then pieces, then dots.
static bool record_list(const SvoPainter *painter, const SvoList *list, CoreBox box) {
    for (int i = 0; i < list->dot_count; i++) {
        SvoDot dot = list->dots[i];
        if (core_box_contains(box, dot.cell) &&
            !record(painter, core_box_cube(dot.cell, 0), dot.state))
            return false;
    }
    SvoCount covered = 0;
    SvoJournalSize under_pieces = painter->journal->size;
    for (int i = 0; i < list->piece_count; i++) {
        CoreBox part = core_box_intersect(list->pieces[i].box, box);
        if (core_box_is_empty(part)) continue;
        if (!record(painter, part, list->pieces[i].state)) return false;
        covered += svo_count_cells(part);
    }
    bool is_one_piece = painter->journal->size.records == under_pieces.records + 1;
    return (is_one_piece && covered == svo_count_cells(box)) || record(painter, box, SVO_UNTOUCHED);
}

static bool is_painted(const Stroke *stroke, int index) {
    return !stroke->stencil || stroke->stencil->states[index] != SVO_UNTOUCHED;
}

// Records runs along x, of just the cells that the stroke paints.
static bool record_tile(const SvoPainter *painter, const SvoTile *tile, const Stroke *stroke,
                        CoreBox box) {
    int32_t low = box.low.x, width = box.high.x - low;
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++) {
            int row = svo_tile_index(core_cell(low, y, z));
            for (int32_t start = 0, end = 1; start < width; start = end++) {
                if (!is_painted(stroke, row + start)) continue;
                SvoState old = tile->states[row + start];
                while (end < width && is_painted(stroke, row + end) &&
                       tile->states[row + end] == old)
                    end++;
                CoreBox run = {core_cell(low + start, y, z), core_cell(low + end, y + 1, z + 1)};
                if (!record(painter, run, old)) return false;
            }
        }
    return true;
}

static bool paint_tile(const SvoPainter *painter, SvoTile *tile, const Stroke *stroke,
                       CoreBox box) {
    if (painter->journal && !record_tile(painter, tile, stroke, box)) return false;
    if (!stroke->stencil)
        svo_tile_fill(tile, box, stroke->state);
    else
        for (int i = 0; i < SVO_TILE_CELLS; i++)
            if (is_painted(stroke, i)) tile->states[i] = stroke->stencil->states[i];
    return true;
}

static bool paint_list(const SvoPainter *painter, SvoList *list, CoreBox box, SvoState state) {
    bool is_cell = svo_count_cells(box) == 1;
    if (painter->journal && !(is_cell ? record(painter, box, svo_list_get(list, box.low))
                                      : record_list(painter, list, box)))
        return false;
    int limit = painter->is_restoring ? SVO_MAX_LIST_PIECES : SVO_MAX_ADJACENT_BOXES;
    painter->layer->bytes -= svo_list_bytes(list);
    bool ok = is_cell && state != SVO_UNTOUCHED
                  ? svo_list_set(list, box.low, state) || core_fail_out_of_memory(painter->error)
                  : svo_list_fill(list, (SvoPiece){box, state}, limit, painter->error);
    painter->layer->bytes += svo_list_bytes(list);
    return ok;
}

static bool make_room(const SvoPainter *painter, CoreCell focus) {
    return svo_layer_make_room(painter->layer, focus, painter->error) || painter->is_rolling_back;
}

// Loads or splits the node as the stroke needs, and marks it as changed.
static bool prepare(const SvoPainter *painter, SvoEditNode *node, SvoCube cube,
                    const Stroke *stroke) {
    if (node->kind == SVO_NODE_STORED &&
        !(make_room(painter, cube.origin) &&
          svo_layer_load(painter->layer, node, cube, painter->error)))
        return false;
    node->is_untidy = true;
    if (node->kind == SVO_NODE_LIST && (stroke->stencil || is_crowded(&node->list, cube)) &&
        !svo_node_split(painter->layer, node, cube))
        return core_fail_out_of_memory(painter->error);
    if (node->kind == SVO_NODE_FORK) {
        node->fork->is_dirty = true;
        svo_fork_use(node->fork);
        if (svo_is_page_level(cube.level))
            painter->layer->last_edit = (SvoBookmark){node->fork, painter->layer->epoch};
    }
    return true;
}

static bool paint(const SvoPainter *painter, SvoEditNode *node, SvoCube cube,
                  const Stroke *stroke) {
    CoreCell high = stroke->box.high, last_cell = core_cell(high.x - 1, high.y - 1, high.z - 1);
    for (;;) {
        if (!prepare(painter, node, cube, stroke)) return false;
        if (node->kind != SVO_NODE_FORK) break;
        int first = svo_cube_octant(cube, stroke->box.low), last = svo_cube_octant(cube, last_cell);
        for (int octant = first; octant < last; octant++)
            if ((octant & first) == first && (octant | last) == last &&
                !paint(painter, &node->fork->children[octant], svo_cube_child(cube, octant),
                       stroke))
                return false;
        node = &node->fork->children[last];
        cube = svo_cube_child(cube, last);
    }
    if (!make_room(painter, cube.origin)) return false;
    CoreBox box = core_box_intersect(stroke->box, svo_cube_box(cube));
    if (stroke->old) *stroke->old = svo_node_get(node, box.low);
    return node->kind == SVO_NODE_TILE ? paint_tile(painter, node->tile, stroke, box)
                                       : paint_list(painter, &node->list, box, stroke->state);
}

static bool paint_world(const SvoPainter *painter, Stroke stroke) {
    const SvoFork *start = svo_layer_start(painter->layer, painter->layer->last_edit, stroke.box);
    return paint(painter, start->owner, start->cube, &stroke);
}

bool svo_paint_box(const SvoPainter *painter, CoreBox box, SvoState state) {
    return core_box_is_empty(box) || paint_world(painter, (Stroke){.box = box, .state = state});
}

bool svo_paint_tile(const SvoPainter *painter, CoreCell origin, const SvoTile *stencil) {
    return paint_world(painter,
                       (Stroke){.box = core_box_cube(origin, SVO_TILE_LEVEL), .stencil = stencil});
}

bool svo_paint_swap(const SvoPainter *painter, CoreCell cell, SvoState *state) {
    SvoState old = SVO_UNTOUCHED;
    if (!paint_world(painter,
                     (Stroke){.box = core_box_cube(cell, 0), .state = *state, .old = &old}))
        return false;
    *state = old;
    return true;
}
