#include "svo/edits/list.h"

#include "core/base/list.h"

#include <stdlib.h>

enum { DOT_STEP = 8, HEAP_OVERHEAD = 16 };

static size_t dot_room(int count) { return (size_t)(count + DOT_STEP - 1) / DOT_STEP * DOT_STEP; }

bool svo_list_allocate(SvoList *list, int piece_count, int dot_count) {
    *list = (SvoList){.piece_count = (uint16_t)piece_count, .dot_count = (uint16_t)dot_count};
    if (piece_count) list->pieces = malloc((size_t)piece_count * sizeof *list->pieces);
    if (dot_count) list->dots = malloc(dot_room(dot_count) * sizeof *list->dots);
    if ((!piece_count || list->pieces) && (!dot_count || list->dots)) return true;
    svo_list_free(list);
    return false;
}

void svo_list_free(SvoList *list) {
    free(list->pieces);
    free(list->dots);
    *list = (SvoList){0};
}

size_t svo_list_bytes(const SvoList *list) {
    return (list->pieces ? HEAP_OVERHEAD + list->piece_count * sizeof *list->pieces : 0) +
           (list->dots ? HEAP_OVERHEAD + dot_room(list->dot_count) * sizeof *list->dots : 0);
}

// Gives spare room back. An array that cannot shrink is still good.
static void *shrink(void *array, size_t size) {
    if (size == 0) {
        free(array);
        return NULL;
    }
    void *smaller = realloc(array, size);
    return smaller ? smaller : array;
}

static bool is_dot_before(const void *dot, const void *cell) {
    return core_cell_compare(((const SvoDot *)dot)->cell, *(const CoreCell *)cell) < 0;
}

// The first dot that does not come before the cell.
static int find_dot(const SvoList *list, CoreCell cell) {
    return (int)core_lower_bound(list->dots, list->dot_count, sizeof *list->dots, &cell,
                                 is_dot_before);
}

static bool has_dot_at(const SvoList *list, int index, CoreCell cell) {
    return index < list->dot_count && core_cell_equal(list->dots[index].cell, cell);
}

static SvoState state_under_dots(const SvoList *list, CoreCell cell) {
    for (int i = 0; i < list->piece_count; i++)
        if (core_box_contains(list->pieces[i].box, cell)) return list->pieces[i].state;
    return SVO_UNTOUCHED;
}

SvoState svo_list_get(const SvoList *list, CoreCell cell) {
    int index = find_dot(list, cell);
    return has_dot_at(list, index, cell) ? list->dots[index].state : state_under_dots(list, cell);
}

static void remove_dots(SvoList *list, CoreBox box) {
    uint16_t kept = 0;
    for (int i = 0; i < list->dot_count; i++)
        if (!core_box_contains(box, list->dots[i].cell)) list->dots[kept++] = list->dots[i];
    if (dot_room(kept) != dot_room(list->dot_count))
        list->dots = shrink(list->dots, dot_room(kept) * sizeof *list->dots);
    list->dot_count = kept;
}

bool svo_list_set(SvoList *list, CoreCell cell, SvoState state) {
    if (state == state_under_dots(list, cell)) {
        remove_dots(list, core_box_cube(cell, 0));
        return true;
    }
    int index = find_dot(list, cell);
    if (!has_dot_at(list, index, cell)) {
        if (list->dot_count % DOT_STEP == 0) {
            SvoDot *dots = realloc(list->dots, dot_room(list->dot_count + 1) * sizeof *dots);
            if (!dots) return false;
            list->dots = dots;
        }
        memmove(list->dots + index + 1, list->dots + index,
                (size_t)(list->dot_count - index) * sizeof *list->dots);
        list->dot_count++;
    }
    list->dots[index] = (SvoDot){cell, state};
    return true;
}

static bool make_one_box(CoreBox a, CoreBox b) {
    int alike = 0, touching = 0;
    for (int axis = 0; axis < 3; axis++) {
        alike += a.low.at[axis] == b.low.at[axis] && a.high.at[axis] == b.high.at[axis];
        touching += a.low.at[axis] == b.high.at[axis] || a.high.at[axis] == b.low.at[axis];
    }
    return alike == 2 && touching == 1;
}

int svo_add_piece(SvoPiece *pieces, int count, SvoPiece piece) {
    for (int i = count - 1; i >= 0; i--) {
        if (pieces[i].state != piece.state || !make_one_box(pieces[i].box, piece.box)) continue;
        piece.box = core_box_join(piece.box, pieces[i].box);
        pieces[i] = pieces[--count];
        i = count; // The larger box may now join one that was passed.
    }
    pieces[count] = piece;
    return count + 1;
}

// Adds the up to six boxes that are left of a piece around a hole in it.
static int add_remains(SvoPiece *pieces, int count, SvoPiece piece, CoreBox hole) {
    for (int axis = 0; axis < 3; axis++) {
        SvoPiece below = piece, above = piece;
        if (piece.box.low.at[axis] < hole.low.at[axis]) {
            below.box.high.at[axis] = piece.box.low.at[axis] = hole.low.at[axis];
            count = svo_add_piece(pieces, count, below);
        }
        if (piece.box.high.at[axis] > hole.high.at[axis]) {
            above.box.low.at[axis] = piece.box.high.at[axis] = hole.high.at[axis];
            count = svo_add_piece(pieces, count, above);
        }
    }
    return count;
}

static bool fill_under_dots(SvoList *list, SvoPiece piece, int piece_limit, CoreError *error) {
    size_t cut = 0;
    for (int i = 0; i < list->piece_count; i++)
        cut += core_box_overlaps(list->pieces[i].box, piece.box);
    if (!cut && piece.state == SVO_UNTOUCHED) return true;
    SvoPiece *pieces = malloc((list->piece_count + 5 * cut + 1) * sizeof *pieces);
    if (!pieces) return core_fail_out_of_memory(error);
    int count = 0;
    for (int i = 0; i < list->piece_count; i++)
        if (!core_box_overlaps(list->pieces[i].box, piece.box)) pieces[count++] = list->pieces[i];
    for (int i = 0; i < list->piece_count; i++)
        if (core_box_overlaps(list->pieces[i].box, piece.box))
            count = add_remains(pieces, count, list->pieces[i], piece.box);
    if (piece.state != SVO_UNTOUCHED) count = svo_add_piece(pieces, count, piece);
    if (count > piece_limit && count > list->piece_count) {
        free(pieces);
        return core_fail(error, "more than %d huge boxes and parts of boxes would lie side by side",
                         piece_limit);
    }
    free(list->pieces);
    list->pieces = shrink(pieces, (size_t)count * sizeof *pieces);
    list->piece_count = (uint16_t)count;
    return true;
}

bool svo_list_fill(SvoList *list, SvoPiece piece, int piece_limit, CoreError *error) {
    if (!fill_under_dots(list, piece, piece_limit, error)) return false;
    remove_dots(list, piece.box);
    return true;
}

bool svo_list_clip(const SvoList *list, CoreBox box, SvoList *part) {
    int pieces = 0, dots = 0;
    for (int i = 0; i < list->piece_count; i++)
        pieces += core_box_overlaps(list->pieces[i].box, box);
    for (int i = 0; i < list->dot_count; i++) dots += core_box_contains(box, list->dots[i].cell);
    if (!svo_list_allocate(part, pieces, dots)) return false;
    for (int from = 0, to = 0; to < pieces; from++) {
        SvoPiece piece = list->pieces[from];
        piece.box = core_box_intersect(piece.box, box);
        if (!core_box_is_empty(piece.box)) part->pieces[to++] = piece;
    }
    for (int from = 0, to = 0; to < dots; from++)
        if (core_box_contains(box, list->dots[from].cell)) part->dots[to++] = list->dots[from];
    return true;
}

// Visits a piece's cells from `first` up to `end`, in the dots' order: the rest of a row, the rest
// of a layer, whole layers, the start of a layer and the start of a row.
static void visit_between(SvoPiece piece, CoreCell first, CoreCell end, SvoVisit *visit,
                          void *context) {
    CoreCell low = piece.box.low, high = piece.box.high;
    bool is_one_layer = first.y == end.y, is_one_row = is_one_layer && first.z == end.z;
    CoreBox parts[] = {
        {first, core_cell(is_one_row ? end.x : high.x, first.y + 1, first.z + 1)},
        {core_cell(low.x, end.y, end.z), core_cell(end.x, end.y + 1, end.z + 1)},
        {core_cell(low.x, first.y, first.z + 1),
         core_cell(high.x, first.y + 1, is_one_layer ? end.z : high.z)},
        {core_cell(low.x, first.y + 1, low.z), core_cell(high.x, end.y, high.z)},
        {core_cell(low.x, end.y, low.z), core_cell(high.x, end.y + 1, end.z)},
    };
    int count = is_one_row ? 1 : is_one_layer ? 3 : 5;
    for (int i = 0; i < count; i++)
        if (!core_box_is_empty(parts[i])) visit(context, parts[i], piece.state);
}

static void visit_piece(const SvoList *list, SvoPiece piece, SvoVisit *visit, void *context) {
    CoreCell next = piece.box.low;
    for (int i = find_dot(list, next); i < list->dot_count; i++) {
        CoreCell dot = list->dots[i].cell;
        if (dot.y >= piece.box.high.y) break;
        if (!core_box_contains(piece.box, dot)) continue;
        visit_between(piece, next, dot, visit, context);
        next = core_cell(dot.x + 1, dot.y, dot.z);
    }
    CoreCell end = core_cell(piece.box.low.x, piece.box.high.y, piece.box.low.z);
    if (core_cell_equal(next, piece.box.low))
        visit(context, piece.box, piece.state);
    else
        visit_between(piece, next, end, visit, context);
}

void svo_list_visit(const SvoList *list, CoreBox within, SvoVisit *visit, void *context) {
    for (int i = 0; i < list->piece_count; i++) {
        SvoPiece piece = {core_box_intersect(list->pieces[i].box, within), list->pieces[i].state};
        if (!core_box_is_empty(piece.box)) visit_piece(list, piece, visit, context);
    }
    for (int i = find_dot(list, within.low); i < list->dot_count; i++) {
        SvoDot dot = list->dots[i];
        if (dot.cell.y >= within.high.y) break;
        if (core_box_contains(within, dot.cell))
            visit(context, core_box_cube(dot.cell, 0), dot.state);
    }
}
