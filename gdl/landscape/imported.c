#include "gdl/landscape/imported.h"

enum { WIDEST_LEVEL = CORE_WORLD_LEVEL - 1, FINDS_LAMPS = -1 };

static void *reader_of(GdlReader *reader, const GdlLandStep *step) {
    return reader->imported[step->imported->index];
}

// The part of a box that lies in `held`, which is of the source's cells, in the source's place.
static CoreBox enter(const GdlLandStep *step, CoreBox box, CoreBox held) {
    for (int axis = 0; axis < 3; axis++) {
        const double low = held.low.at[axis], high = held.high.at[axis],
                     shift = step->position.at[axis];
        box.low.at[axis] = (int32_t)core_clamp_real(box.low.at[axis] - shift, low, high);
        box.high.at[axis] = (int32_t)core_clamp_real(box.high.at[axis] - shift, low, high);
    }
    return box;
}

// The other way, for the part that lies in `within`.
static CoreBox leave(const GdlLandStep *step, CoreBox box, CoreBox within) {
    const GdlLandStep back = {.position = core_vec3_scale(step->position, -1)};
    return core_box_is_empty(box) ? (CoreBox){0} : enter(&back, box, within);
}

// The canvas's samples that lie in one block of the source. `box` is theirs, in the canvas's place.
static void paint_part(GdlCanvas *canvas, const GdlLandStep *step, const GdlCellSet *cells,
                       CoreCell origin, CoreBox box) {
    const int detail = canvas->detail, spare = (1 << detail) - 1;
    CoreBox range;
    for (int axis = 0; axis < 3; axis++) {
        range.low.at[axis] = (box.low.at[axis] - canvas->box.low.at[axis] + spare) >> detail;
        range.high.at[axis] = (box.high.at[axis] - canvas->box.low.at[axis] + spare) >> detail;
    }
    if (core_box_is_empty(range)) return;
    const CoreCell first = gdl_imported_cell(
        step,
        gdl_canvas_sample(canvas, core_block_index(range.low.x, 0, range.low.z), range.low.y));
    const int shift =
        core_block_index_of(core_cell(first.x >> detail, first.y >> detail, first.z >> detail)) -
        core_block_index(range.low.x, range.low.y, range.low.z);
    const unsigned heights = (1U << range.high.y) - (1U << range.low.y);
    CoreBlock block;
    step->imported->source.type->block(reader_of(canvas->reader, step), origin, detail, &block);
    for (int z = range.low.z; z < range.high.z; z++)
        for (int x = range.low.x; x < range.high.x; x++) {
            const int column = core_block_index(x, 0, z);
            for (unsigned left = cells->columns[column] & heights; left; left &= left - 1) {
                const int y = __builtin_ctz(left);
                gdl_canvas_put(canvas, column, y, block.cells[core_block_index(x, y, z) + shift]);
            }
        }
}

static void paint_probe(GdlCanvas *probe, const GdlLandStep *step, const GdlCellSet *cells) {
    for (int column = 0; column < GDL_COLUMNS; column++)
        for (unsigned left = cells->columns[column]; left; left &= left - 1) {
            const int y = __builtin_ctz(left);
            gdl_canvas_put(
                probe, column, y,
                gdl_imported_at(probe->reader, step, gdl_canvas_sample(probe, column, y)));
        }
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH_CUBE(origin, box, level)                                                              \
    for (CoreCell first = core_cell_align((box).low, level), origin = first;                       \
         origin.y < (box).high.y; origin.y += 1 << (level))                                        \
        for (origin.z = first.z; origin.z < (box).high.z; origin.z += 1 << (level))                \
            for (origin.x = first.x; origin.x < (box).high.x; origin.x += 1 << (level))
// NOLINTEND(bugprone-macro-parentheses)

void gdl_paint_imported(GdlCanvas *canvas, const GdlLandStep *step, const GdlCellSet *cells) {
    if (canvas->is_probe) {
        paint_probe(canvas, step, cells);
        return;
    }
    const int level = CORE_BLOCK_LEVEL + canvas->detail;
    const CoreBox own =
        enter(step, canvas->box, core_box_align(step->imported->source.extent, canvas->detail));
    if (core_box_is_empty(own)) return;
    EACH_CUBE(origin, own, level)
    paint_part(canvas, step, cells, origin, leave(step, core_box_cube(origin, level), canvas->box));
}

// Asks about the smallest cubes of which two span the box along each axis.
static CoreBox bound(GdlReader *reader, const GdlLandStep *step, CoreBox box, int coarsest) {
    const CoreSource *source = &step->imported->source;
    const int detail = core_max(coarsest, 0);
    const CoreBox own = enter(step, box, core_box_align(source->extent, detail));
    if (core_box_is_empty(own)) return (CoreBox){0};
    int level = CORE_BLOCK_LEVEL + detail;
    for (int axis = 0; axis < 3; axis++)
        while (level < WIDEST_LEVEL && (int64_t)own.high.at[axis] - own.low.at[axis] > 1 << level)
            level++;
    CoreBox found = {0};
    EACH_CUBE(origin, own, level) {
        void *source_reader = reader_of(reader, step);
        const CoreBox part = coarsest == FINDS_LAMPS
                                 ? source->find_lamps(source_reader, origin, level)
                                 : source->type->bound(source_reader, origin, level, detail).box;
        if (!core_box_is_empty(part))
            found = core_box_join(found, core_box_intersect(core_box_align(part, detail), own));
    }
    return leave(step, found, box);
}

CoreBox gdl_imported_bound(GdlReader *reader, const GdlLandStep *step, CoreBox box, int coarsest) {
    return bound(reader, step, box, coarsest);
}

CoreBox gdl_imported_lamps(GdlReader *reader, const GdlLandStep *step, CoreBox box) {
    return bound(reader, step, box, step->imported->source.find_lamps ? FINDS_LAMPS : 0);
}
