// The edits over the base, as a source.
#include "svo/edits/edits.h"
#include "svo/edits/internal.h"
#include "svo/edits/traces.h"

#include <stdlib.h>

// What is known so far of one coarse cell.
typedef struct {
    uint64_t dug;
    CoreCell top; // Of the placed cells, if its state says that there are any.
} Tally;

typedef struct {
    SvoEdits *edits;
    void *base;
    SvoBookmark last_read;
    bool is_alone; // It holds the lock alone, and so may page.

    // The question, and the answers of the four kinds.
    SvoCube cube;
    int detail;
    CoreBox column; // Its floor rises to just over the highest dug cell.
    SvoState state;
    SvoSummary summary;
    bool has_states; // Or else the block is untouched, and the arrays are not yet cleared.
    SvoState states[CORE_BLOCK_CELLS];
    Tally tallies[CORE_BLOCK_CELLS];
} Reader;

static void *open_reader(const void *self) {
    Reader *reader = malloc(sizeof *reader);
    if (!reader) return NULL;
    reader->edits = (SvoEdits *)self;
    reader->last_read = (SvoBookmark){0};
    reader->base = reader->edits->base.type->open_reader(reader->edits->base.self);
    if (reader->base) return reader;
    free(reader);
    return NULL;
}

static void close_reader(void *self) {
    Reader *reader = self;
    reader->edits->base.type->close_reader(reader->base);
    free(reader);
}

static void note_fault(SvoEdits *edits, const CoreError *error) {
    if (!edits->has_fault) edits->fault = *error;
    edits->has_fault = true;
}

bool svo_edits_check(const SvoEdits *edits, CoreError *error) {
    if (edits->has_fault) *error = edits->fault;
    return !edits->has_fault;
}

// Loads a stored node. False if the reader must first hold the lock alone. A node that is still
// stored afterwards is damaged, and reads as untouched.
static bool reach(Reader *reader, SvoEditNode *node, SvoCube cube) {
    if (node->kind == SVO_NODE_FORK) svo_fork_use(node->fork);
    if (node->kind != SVO_NODE_STORED) return true;
    if (!reader->is_alone) return false;
    SvoLayer *layer = &reader->edits->layer;
    CoreError error;
    if (!svo_layer_load(layer, node, cube, &error)) note_fault(reader->edits, &error);
    // A page that cannot be written stays, and the next flush reports it.
    svo_layer_make_room(layer, cube.origin, &error);
    return true;
}

// The node of the reader's cube, or the leaf that holds it. NULL where `reach` gives false.
static SvoEditNode *descend(Reader *reader, SvoCube *cube) {
    const SvoLayer *layer = &reader->edits->layer;
    const SvoFork *start = svo_layer_start(layer, reader->last_read, svo_cube_box(reader->cube));
    SvoEditNode *node = start->owner;
    for (*cube = start->cube; cube->level > reader->cube.level;) {
        if (!reach(reader, node, *cube)) return NULL;
        if (node->kind != SVO_NODE_FORK) break;
        if (svo_is_page_level(cube->level))
            reader->last_read = (SvoBookmark){node->fork, layer->epoch};
        int octant = svo_cube_octant(*cube, reader->cube.origin);
        node = &node->fork->children[octant];
        *cube = svo_cube_child(*cube, octant);
    }
    return node;
}

typedef bool Query(Reader *reader, SvoEditNode *node, SvoCube cube);

static bool try_query(Reader *reader, Query *query) {
    SvoCube cube;
    SvoEditNode *node = descend(reader, &cube);
    reader->has_states = false;
    return node && query(reader, node, cube);
}

// False if the cube is far from every edit, and nothing was asked.
static bool ask(Reader *reader, SvoCube cube, Query *query) {
    SvoEdits *edits = reader->edits;
    if (!core_box_overlaps(svo_cube_box(cube), edits->reach)) return false;
    reader->cube = cube;
    reader->is_alone = false;
    core_shared_lock_read(&edits->lock);
    bool is_answered = edits->is_ready && try_query(reader, query);
    core_shared_lock_release(&edits->lock);
    if (is_answered) return true;

    reader->is_alone = true;
    core_shared_lock_write(&edits->lock);
    CoreError error;
    if (!edits->is_ready && !svo_edits_make_ready(edits, &error)) note_fault(edits, &error);
    try_query(reader, query);
    core_shared_lock_release(&edits->lock);
    return true;
}

static bool find_state(Reader *reader, SvoEditNode *node, SvoCube cube) {
    (void)cube;
    reader->state =
        node->kind == SVO_NODE_STORED ? SVO_UNTOUCHED : svo_node_get(node, reader->cube.origin);
    return true;
}

static CoreMaterialId read_cell(void *self, CoreCell cell) {
    Reader *reader = self;
    if (core_box_contains(reader->edits->reach, cell) &&
        ask(reader, (SvoCube){0, cell}, find_state) && reader->state != SVO_UNTOUCHED)
        return reader->state;
    return reader->edits->base.type->cell(reader->base, cell);
}

static void start_states(Reader *reader) {
    if (reader->has_states) return;
    reader->has_states = true;
    for (int i = 0; i < CORE_BLOCK_CELLS; i++) reader->states[i] = SVO_UNTOUCHED;
    if (reader->detail) memset(reader->tallies, 0, sizeof reader->tallies);
}

static int index_of(const Reader *reader, CoreCell cell) {
    CoreCell origin = reader->cube.origin;
    return core_block_index((cell.x - origin.x) >> reader->detail,
                            (cell.y - origin.y) >> reader->detail,
                            (cell.z - origin.z) >> reader->detail);
}

// A coarse cell takes the material of its top placed cell, so that nothing built is too thin to
// see. With none placed it is air once half of it is dug, so that a small hole stays unseen.
static void tally_placed(Reader *reader, CoreCell top, CoreMaterialId material) {
    int index = index_of(reader, top);
    SvoState *state = &reader->states[index];
    if (*state == SVO_UNTOUCHED || *state == CORE_AIR ||
        svo_is_above(top, reader->tallies[index].top)) {
        *state = material;
        reader->tallies[index].top = top;
    }
}

static void tally_dug(Reader *reader, CoreCell cell, SvoCount count) {
    int index = index_of(reader, cell);
    uint64_t dug = reader->tallies[index].dug += (uint64_t)count;
    if (reader->states[index] == SVO_UNTOUCHED && 2 * dug >= UINT64_C(1) << 3 * reader->detail)
        reader->states[index] = CORE_AIR;
}

static void add_coarse_box(void *self, CoreBox box, SvoState state) {
    Reader *reader = self;
    start_states(reader);
    int32_t side = 1 << reader->detail;
    CoreCell low = core_cell_align(box.low, reader->detail);
    for (int32_t y = low.y; y < box.high.y; y += side)
        for (int32_t z = low.z; z < box.high.z; z += side)
            for (int32_t x = low.x; x < box.high.x; x += side) {
                CoreBox cell = core_box_cube(core_cell(x, y, z), reader->detail);
                CoreBox part = core_box_intersect(box, cell);
                if (state == CORE_AIR)
                    tally_dug(reader, part.low, svo_count_cells(part));
                else
                    tally_placed(reader, svo_top_of(part), state);
            }
}

static void add_fine_box(void *self, CoreBox box, SvoState state) {
    Reader *reader = self;
    start_states(reader);
    for (int32_t y = box.low.y; y < box.high.y; y++)
        for (int32_t z = box.low.z; z < box.high.z; z++) {
            SvoState *row = &reader->states[index_of(reader, core_cell(box.low.x, y, z))];
            for (int32_t x = 0; x < box.high.x - box.low.x; x++) row[x] = state;
        }
}

static bool find_states(Reader *reader, SvoEditNode *node, SvoCube cube) {
    const SvoSummary *summary = &node->summary;
    CoreBox edited = core_box_intersect(summary->edited_box, svo_cube_box(reader->cube));
    if (core_box_is_empty(edited)) return true;
    if (cube.level == reader->detail) {
        start_states(reader);
        if (summary->placed) tally_placed(reader, summary->top, summary->material);
        tally_dug(reader, cube.origin, summary->dug);
        return true;
    }
    if (!reach(reader, node, cube)) return false;
    if (node->kind == SVO_NODE_FORK) {
        for (int octant = 0; octant < 8; octant++)
            if (!find_states(reader, &node->fork->children[octant], svo_cube_child(cube, octant)))
                return false;
    } else if (node->kind != SVO_NODE_STORED) {
        svo_node_visit(node, edited, reader->detail ? add_coarse_box : add_fine_box, reader);
    }
    return true;
}

static bool find_summary(Reader *reader, SvoEditNode *node, SvoCube cube) {
    CoreBox edited = core_box_intersect(node->summary.edited_box, svo_cube_box(reader->cube));
    if (cube.level == reader->cube.level || core_box_equal(edited, node->summary.edited_box))
        reader->summary = node->summary;
    else if (core_box_is_empty(edited) || node->kind == SVO_NODE_STORED)
        reader->summary = (SvoSummary){0};
    else
        reader->summary = svo_node_sum_up(node, edited, NULL);
    return true;
}

static void raise_floor(void *self, CoreBox box, SvoState state) {
    CoreBox *column = &((Reader *)self)->column;
    if (state == CORE_AIR) column->low.y = core_max(column->low.y, box.high.y);
}

static bool find_top_dug(Reader *reader, SvoEditNode *node, SvoCube cube) {
    const CoreBox edited = core_box_intersect(node->summary.edited_box, reader->column);
    if (!node->summary.dug || core_box_is_empty(edited)) return true;
    if (!reach(reader, node, cube)) return false;
    if (node->kind == SVO_NODE_FORK) {
        for (int octant = 7; octant >= 0; octant--)
            if (!find_top_dug(reader, &node->fork->children[octant], svo_cube_child(cube, octant)))
                return false;
    } else if (node->kind != SVO_NODE_STORED) {
        svo_node_visit(node, edited, raise_floor, reader);
    }
    return true;
}

// A block's cube, and the one above it if that is in the world.
typedef struct {
    SvoCube cubes[2];
    int count;
} Stack;

// The height just over the highest dug cell of a column, or its floor if it has none.
static int32_t end_of_digging(Reader *reader, const Stack *stack, CoreBox column) {
    reader->column = column;
    for (int i = stack->count - 1; i >= 0; i--)
        if (!core_box_is_empty(core_box_intersect(reader->column, svo_cube_box(stack->cubes[i]))))
            ask(reader, stack->cubes[i], find_top_dug);
    return reader->column.low.y;
}

// Holds all that is dug in the stack.
static CoreBox bound_digging(Reader *reader, const Stack *stack) {
    CoreBox dug = {0};
    for (int i = 0; i < stack->count; i++)
        if (ask(reader, stack->cubes[i], find_summary) && reader->summary.dug)
            dug = core_box_join(dug, reader->summary.edited_box);
    return dug;
}

// `foot` is the low corner of the column's lowest cell, and `cells` points to that cell.
static void wipe_column(Reader *reader, const Stack *stack, CoreCell foot, CoreMaterialId *cells) {
    const int detail = reader->detail, layer = core_block_index(0, 1, 0);
    const int32_t side = 1 << detail, x = foot.x + side / 2, z = foot.z + side / 2;
    CoreBox column = {core_cell(x, foot.y, z), core_cell(x + 1, foot.y, z + 1)};
    column.high.y += (CORE_BLOCK_SIDE + CORE_COVER_CELLS) * side;
    const int32_t end = end_of_digging(reader, stack, column);
    for (int y = 0; y < CORE_BLOCK_SIDE && foot.y + y * side < end; y++, cells += layer) {
        if (*cells == CORE_AIR) continue;
        const bool is_top = y == CORE_BLOCK_SIDE - 1 || cells[layer] == CORE_AIR;
        column.low.y = foot.y + y * side;
        column.high.y = column.low.y + (1 + is_top * CORE_COVER_CELLS) * side;
        const SvoPlumbLine line = {.read_base = reader->edits->base.type->cell,
                                   .read_edited = read_cell,
                                   .base = reader->base,
                                   .edited = reader,
                                   .centre = core_cell(x, column.low.y + side / 2, z),
                                   .detail = detail,
                                   .top_dug = end_of_digging(reader, stack, column) - 1};
        const int index = core_block_index_of(core_cell(x >> detail, y, z >> detail));
        if (line.top_dug >= column.low.y && reader->states[index] == SVO_UNTOUCHED)
            *cells = svo_wipe_trace(&line, *cells);
    }
}

// `block` is the base's.
static void wipe_traces(Reader *reader, CoreCell origin, bool is_edited, CoreBlock *block) {
    const int detail = reader->detail, level = CORE_BLOCK_LEVEL + detail;
    const CoreCell above = core_cell(origin.x, origin.y + (1 << level), origin.z);
    const Stack stack = {{{level, origin}, {level, above}}, 1 + (above.y <= CORE_WORLD_MAX)};
    const CoreBox dug = bound_digging(reader, &stack);
    if (core_box_is_empty(dug) || dug.low.y >= above.y + (CORE_COVER_CELLS << detail)) return;
    if (!is_edited) start_states(reader);
    for (int z = (dug.low.z - origin.z) >> detail; origin.z + (z << detail) < dug.high.z; z++)
        for (int x = (dug.low.x - origin.x) >> detail; origin.x + (x << detail) < dug.high.x; x++)
            wipe_column(reader, &stack,
                        core_cell_add(origin, core_cell(x << detail, 0, z << detail)),
                        &block->cells[core_block_index(x, 0, z)]);
}

static void read_block(void *self, CoreCell origin, int detail, CoreBlock *block) {
    Reader *reader = self;
    reader->detail = detail;
    bool is_edited = ask(reader, (SvoCube){CORE_BLOCK_LEVEL + detail, origin}, find_states) &&
                     reader->has_states;
    bool needs_base = !is_edited;
    for (int i = 0; !needs_base && i < CORE_BLOCK_CELLS; i++)
        needs_base = reader->states[i] == SVO_UNTOUCHED;
    if (needs_base) reader->edits->base.type->block(reader->base, origin, detail, block);
    if (needs_base && detail > 0) wipe_traces(reader, origin, is_edited, block);
    for (int i = 0; is_edited && i < CORE_BLOCK_CELLS; i++)
        if (reader->states[i] != SVO_UNTOUCHED) block->cells[i] = reader->states[i];
}

// What is left of a box when a hole takes off whole sides of it.
static CoreBox trim(CoreBox box, CoreBox hole) {
    CoreBox cut = core_box_intersect(box, hole);
    if (core_box_is_empty(cut)) return box;
    if (core_box_equal(cut, box)) return (CoreBox){0};
    for (int axis = 0; axis < 3; axis++) {
        CoreBox lower = box, upper = box;
        lower.high.at[axis] = cut.high.at[axis];
        upper.low.at[axis] = cut.low.at[axis];
        if (core_box_equal(cut, lower)) box.low.at[axis] = cut.high.at[axis];
        if (core_box_equal(cut, upper)) box.high.at[axis] = cut.low.at[axis];
    }
    return box;
}

// The coarse cells that lie wholly in the box.
static CoreBox align_inward(CoreBox box, int level) {
    CoreBox ends = core_box_align((CoreBox){box.high, box.low}, level);
    return (CoreBox){ends.high, ends.low};
}

// A box round the base's cells that the edits leave in sight.
static CoreBox bound_base(Reader *reader, int coarsest) {
    const SvoSummary *summary = &reader->summary;
    SvoCube cube = reader->cube;
    SvoCount edited = summary->placed + summary->dug;
    if (edited == svo_count_cells(svo_cube_box(cube))) return (CoreBox){0};
    CoreBound base =
        reader->edits->base.type->bound(reader->base, cube.origin, cube.level, coarsest);
    if (core_box_is_empty(base.box)) return (CoreBox){0};
    if (base.fill != CORE_AIR) base.box = core_box_align(base.box, coarsest);
    if (edited != svo_count_cells(summary->edited_box)) return base.box;
    return trim(base.box, align_inward(summary->edited_box, coarsest));
}

// A filled box is drawn at its true size from any distance, so rays would miss a slender one.
static bool is_slender(CoreBox box, int coarsest) {
    int thin_sides = 0;
    for (int axis = 0; axis < 3; axis++)
        thin_sides += box.high.at[axis] - box.low.at[axis] < 1 << coarsest;
    return thin_sides > 1;
}

static CoreBound bound(void *self, CoreCell origin, int level, int coarsest) {
    Reader *reader = self;
    const SvoSummary *summary = &reader->summary;
    if (!ask(reader, (SvoCube){level, origin}, find_summary) || svo_summary_is_empty(summary))
        return reader->edits->base.type->bound(reader->base, origin, level, coarsest);
    CoreBox base = bound_base(reader, coarsest), placed = summary->placed_box;
    if (!summary->placed) return (CoreBound){.box = base};
    if (!summary->is_mixed && summary->placed == svo_count_cells(placed) &&
        !is_slender(placed, coarsest) && core_box_equal(core_box_join(placed, base), placed))
        return (CoreBound){placed, summary->material};
    return (CoreBound){.box = core_box_join(base, core_box_align(placed, coarsest))};
}

static void sound(void *self, CoreCell origin, int detail, CoreSoundings *soundings) {
    const Reader *reader = self;
    reader->edits->base.sound(reader->base, origin, detail, soundings);
}

static CoreBox find_lamps(void *self, CoreCell origin, int level) {
    Reader *reader = self;
    const CoreSource *base = &reader->edits->base;
    const CoreBox lamps =
        base->find_lamps ? base->find_lamps(reader->base, origin, level) : (CoreBox){0};
    const SvoSummary *summary = &reader->summary;
    const bool may_glow =
        ask(reader, (SvoCube){level, origin}, find_summary) && summary->placed &&
        (summary->is_mixed || core_palette_get(base->palette, summary->material)->glow > 0);
    return may_glow ? core_box_join(lamps, summary->placed_box) : lamps;
}

CoreSource svo_edits_source(SvoEdits *edits) {
    static const CoreSourceType type = {open_reader, close_reader, read_cell, read_block, bound};
    return (CoreSource){&type,
                        edits,
                        edits->base.palette,
                        core_box_world(),
                        &edits->changes,
                        edits->base.sound ? sound : NULL,
                        .find_lamps = find_lamps,
                        .has_veins = edits->base.has_veins || !edits->base.find_lamps};
}
