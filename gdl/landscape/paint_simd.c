#include "core/simd/simd.h"
#include "gdl/landscape/canvas.h"
#include "gdl/landscape/imported.h"
#include "gdl/landscape/layers.h"
#include "gdl/landscape/shapes.h"

#define EACH_COLUMN(column) for (int(column) = 0; (column) < GDL_COLUMNS; (column)++)

// Bit y is set if any of the cells is at height y.
static unsigned used_heights(const GdlCellSet *cells) {
    uint16_t any = 0;
    EACH_COLUMN(column) any |= cells->columns[column];
    return any;
}

static void remove_cells(GdlCellSet *restrict cells, const GdlCellSet *restrict removed) {
    EACH_COLUMN(column) cells->columns[column] &= (uint16_t)~removed->columns[column];
}

static void fill_layer(CoreMaterialId *restrict layer, const GdlCellSet *restrict cells,
                       uint16_t bit, CoreMaterialId material) {
    EACH_COLUMN(column) {
        CoreMaterialId before = layer[column];
        layer[column] = cells->columns[column] & bit ? material : before;
    }
}

static void paint_material(GdlCanvas *restrict canvas, CoreMaterialId material,
                           const GdlCellSet *restrict cells) {
    for (unsigned left = used_heights(cells); left; left &= left - 1) {
        ptrdiff_t y = __builtin_ctz(left);
        fill_layer(canvas->block->cells + GDL_COLUMNS * y, cells, (uint16_t)(1 << y), material);
    }
    EACH_COLUMN(column) canvas->solid.columns[column] |= cells->columns[column];
}

// The cells whose samples are under their column's height + offset.
static void find_below(const GdlCanvas *restrict canvas, const double *restrict heights,
                       double offset, GdlCellSet *restrict below) {
    int32_t ceilings[GDL_COLUMNS], bits[GDL_COLUMNS];
    // As gdl_ceiling, in pieces that the compiler turns into vector code.
    double held[GDL_COLUMNS], low = canvas->box.low.y, high = canvas->box.high.y;
    EACH_COLUMN(column)
    held[column] = core_min_real(core_max_real(heights[column] + offset, low), high);
    EACH_COLUMN(column) {
        int32_t truncated = (int32_t)held[column];
        ceilings[column] = truncated + (held[column] > truncated ? 1 : 0);
    }
    int rise = canvas->rise, round_up = (1 << rise) - 1;
    for (int first = 0; first < GDL_COLUMNS; first += SIMD_LANES) {
        Ints floor = ints_load(&canvas->floors[first]), ceiling = ints_load(&ceilings[first]);
        Ints top = ints_min(ints_max(ceiling, floor), floor + (CORE_BLOCK_SIDE << rise));
        ints_store(&bits[first], ints_low_bits((top - floor + round_up) >> rise));
    }
    EACH_COLUMN(column) below->columns[column] = (uint16_t)bits[column];
}

// Not inlined, so that steps recurse without its arrays on the stack.
__attribute__((noinline)) static void find_below_step(const GdlCanvas *canvas,
                                                      const GdlLandStep *step, GdlCellSet *below) {
    bool follows = canvas->detail > 0 && gdl_follows_surface(step);
    double offset = gdl_layer_threshold(step->layers, step->offset, canvas->detail);
    bool is_all = step->field->span.low + offset > canvas->box.high.y - 1;
    if (!follows && (is_all || step->field->span.high + offset <= canvas->box.low.y)) {
        memset(below, is_all ? UINT8_MAX : 0, sizeof *below);
        return;
    }
    const double *heights = SIMD_NAME(gdl_values)(canvas->reader, step->field, NULL);
    if (!follows) {
        find_below(canvas, heights, offset, below);
        return;
    }
    const double *surface = SIMD_NAME(gdl_values)(canvas->reader, step->layers->field, NULL);
    double sunk[GDL_COLUMNS];
    EACH_COLUMN(column) {
        double height = heights[column] + step->offset;
        double depth = core_max_real(surface[column] + step->layers->surface - height, 0);
        double counted = gdl_cells_over_layer(depth) * (1 << canvas->detail);
        sunk[column] = height - core_max_real(counted - depth, 0);
    }
    find_below(canvas, sunk, 0, below);
}

static void find_in_box(const GdlCanvas *canvas, CoreBox box, GdlCellSet *inside) {
    static const double level[GDL_COLUMNS] = {0};
    GdlCellSet under;
    find_below(canvas, level, box.high.y, inside);
    find_below(canvas, level, box.low.y, &under);
    remove_cells(inside, &under);
    EACH_COLUMN(column) {
        CoreCell cell = gdl_canvas_sample(canvas, column, 0);
        cell.y = box.low.y;
        if (!core_box_contains(box, cell)) inside->columns[column] = 0;
    }
}

static void find_in_shape(const GdlCanvas *canvas, const GdlLandStep *step, const GdlCellSet *cells,
                          GdlCellSet *inside) {
    find_in_box(canvas, step->box, inside);
    if (step->kind == GDL_STEP_BOX || gdl_sphere_covers(step, canvas->box)) return;
    EACH_COLUMN(column) {
        for (unsigned left = inside->columns[column] & cells->columns[column]; left;
             left &= left - 1) {
            int y = __builtin_ctz(left);
            if (!gdl_sphere_holds(step, core_cell_corner(gdl_canvas_sample(canvas, column, y))))
                inside->columns[column] ^= (uint16_t)(1 << y);
        }
    }
}

static void find_in_range(const double *restrict values, GdlSpan range,
                          GdlCellSet *restrict inside) {
    int64_t holds[GDL_COLUMNS];
    EACH_COLUMN(column) holds[column] = gdl_span_holds(range, values[column]) ? -1 : 0;
    EACH_COLUMN(column) inside->columns[column] = (uint16_t)holds[column];
}

static void find_in_layer(const uint8_t *restrict branches, uint8_t branch, uint16_t bit,
                          GdlCellSet *restrict chosen) {
    EACH_COLUMN(column) chosen->columns[column] |= bit & (uint16_t) - (branches[column] == branch);
}

static void find_in_branch(const uint8_t *branches, uint8_t branch, unsigned heights,
                           GdlCellSet *chosen) {
    *chosen = (GdlCellSet){0};
    for (; heights; heights &= heights - 1) {
        ptrdiff_t y = __builtin_ctz(heights);
        find_in_layer(branches + GDL_COLUMNS * y, branch, (uint16_t)(1 << y), chosen);
    }
}

// Moves the chosen cells out of `left`, and into the branch.
static void paint_chosen(GdlCanvas *canvas, const GdlLandStep *branch, GdlCellSet *restrict chosen,
                         GdlCellSet *restrict left) {
    EACH_COLUMN(column) {
        chosen->columns[column] &= left->columns[column];
        left->columns[column] ^= chosen->columns[column];
    }
    SIMD_NAME(gdl_paint)(canvas, branch, chosen);
}

// Not inlined, so that other steps recurse without its table on the stack.
__attribute__((noinline)) static void paint_volume(GdlCanvas *canvas, const GdlLandStep *step,
                                                   GdlCellSet *left) {
    uint8_t branches[CORE_BLOCK_CELLS];
    SIMD_NAME(gdl_choose_in_volume)(canvas, step, left, branches);
    for (int i = 0; i < step->branch_count - 1; i++) {
        GdlCellSet chosen;
        find_in_branch(branches, (uint8_t)i, used_heights(left), &chosen);
        paint_chosen(canvas, step->branches[i], &chosen, left);
    }
}

static void paint_model(GdlCanvas *canvas, const GdlLandStep *step, const GdlCellSet *cells) {
    if (!core_box_overlaps(step->box, canvas->box)) return;
    EACH_COLUMN(column) {
        for (unsigned left = cells->columns[column]; left; left &= left - 1) {
            int y = __builtin_ctz(left);
            gdl_canvas_put(canvas, column, y,
                           gdl_model_at(step, gdl_canvas_sample(canvas, column, y)));
        }
    }
}

static void paint_image(GdlCanvas *canvas, const GdlLandStep *step, const GdlCellSet *cells) {
    EACH_COLUMN(column) {
        CoreCell sample = gdl_canvas_sample(canvas, column, 0);
        sample.y = 0;
        const CoreMaterialId material = gdl_color_image_at(step, sample);
        for (unsigned left = cells->columns[column]; left; left &= left - 1)
            gdl_canvas_put(canvas, column, __builtin_ctz(left), material);
    }
}

// Paints every branch but the last, and leaves the cells that fall to that one.
static void paint_first_branches(GdlCanvas *canvas, const GdlLandStep *step, GdlCellSet *left) {
    for (int i = 0; i < step->branch_count - 1; i++) {
        GdlCellSet chosen;
        if (step->kind == GDL_STEP_OVER) {
            SIMD_NAME(gdl_paint)(canvas, step->branches[i], left);
            remove_cells(left, &canvas->solid);
            continue;
        }
        if (step->kind == GDL_STEP_HEIGHT)
            find_below_step(canvas, step, &chosen);
        else if (step->kind == GDL_STEP_AREA)
            find_in_range(SIMD_NAME(gdl_values)(canvas->reader, step->field, NULL), step->ranges[i],
                          &chosen);
        else if (!core_box_overlaps(step->box, canvas->box))
            continue;
        else
            find_in_shape(canvas, step, left, &chosen);
        paint_chosen(canvas, step->branches[i], &chosen, left);
    }
}

void SIMD_NAME(gdl_paint)(GdlCanvas *canvas, const GdlLandStep *step, const GdlCellSet *cells) {
    if (step->is_air || !used_heights(cells)) return;
    if (step->kind == GDL_STEP_MATERIAL) {
        paint_material(canvas, step->material, cells);
    } else if (step->kind == GDL_STEP_MODEL) {
        paint_model(canvas, step, cells);
    } else if (step->kind == GDL_STEP_IMPORTED) {
        gdl_paint_imported(canvas, step, cells);
    } else if (step->kind == GDL_STEP_IMAGE) {
        paint_image(canvas, step, cells);
    } else if (step->kind == GDL_STEP_SCATTER) {
        gdl_paint_scatter(canvas, step->scatter, cells);
    } else {
        GdlCellSet left = *cells;
        if (step->kind == GDL_STEP_VOLUME)
            paint_volume(canvas, step, &left);
        else
            paint_first_branches(canvas, step, &left);
        SIMD_NAME(gdl_paint)(canvas, step->branches[step->branch_count - 1], &left);
    }
}
