// Finds how deep a sea is over the columns of a coarse block. It works from the top down, so that
// a flooded cave under the bed does not count.
#include "gdl/landscape/canvas.h"

#include <string.h>

#define EACH_COLUMN(column) for (int(column) = 0; (column) < GDL_COLUMNS; (column)++)

typedef struct {
    const GdlCanvas *canvas;
    int32_t level;
    CoreMaterialId liquid;       // The sea's, once it is known.
    int32_t depths[GDL_COLUMNS]; // Down to here there is liquid.
} Sounder;

static bool has_any(const GdlCellSet *cells) {
    uint16_t any = 0;
    EACH_COLUMN(column) any |= cells->columns[column];
    return any != 0;
}

static CoreMaterialId find_liquid(const GdlCanvas *probe, int y) {
    const CoreMaterial *materials = probe->reader->landscape->palette->materials;
    EACH_COLUMN(column) {
        const CoreMaterialId material = gdl_canvas_get(probe, column, y);
        if (materials[material].liquid) return material;
    }
    return CORE_AIR;
}

// Samples each open column so many times, 2^rise apart, and deepens it as far as the liquid goes.
// A column is open while its bit 0 is set, and closes at its bed.
static void lower(Sounder *restrict sounder, int samples, int rise, GdlCellSet *restrict open) {
    if (!has_any(open)) return;
    GdlCanvas probe;
    gdl_start_probe(sounder->canvas, 0, &probe);
    probe.rise = rise;
    GdlCellSet cells;
    EACH_COLUMN(column) {
        probe.floors[column] = sounder->level - sounder->depths[column] - (samples << rise);
        cells.columns[column] = (uint16_t)(open->columns[column] * ((1 << samples) - 1));
    }
    gdl_run_probe(&probe, &cells);
    if (sounder->liquid == CORE_AIR) sounder->liquid = find_liquid(&probe, samples - 1);
    uint16_t steps[GDL_COLUMNS] = {0};
    for (ptrdiff_t y = samples - 1; y >= 0; y--) {
        const CoreMaterialId *layer = probe.block->cells + GDL_COLUMNS * y,
                             liquid = sounder->liquid;
        const uint16_t bit = (uint16_t)(1 << y);
        EACH_COLUMN(column) {
            open->columns[column] &=
                (uint16_t)(((probe.solid.columns[column] & bit) != 0) & (layer[column] == liquid));
            steps[column] += open->columns[column];
        }
    }
    EACH_COLUMN(column) sounder->depths[column] += steps[column] << rise;
}

// False if no column has liquid just under the level.
static bool sound_under(const GdlCanvas *canvas, int32_t level, CoreSoundings *soundings) {
    Sounder sounder = {.canvas = canvas, .level = level};
    GdlCellSet open, rough;
    EACH_COLUMN(column) open.columns[column] = 1;
    // Samples in the ground are the dearest, so it goes a little at a time, to
    // CORE_DEEPEST_SOUNDING.
    lower(&sounder, 8, 0, &open);
    if (sounder.liquid == CORE_AIR) return false;
    rough = open;
    static const int strides[] = {2, 2, 5, 16};
    for (size_t i = 0; i < CORE_COUNT(strides); i++) lower(&sounder, strides[i], 3, &open);
    EACH_COLUMN(column) rough.columns[column] ^= open.columns[column];
    lower(&sounder, 7, 0, &rough);
    EACH_COLUMN(column)
    soundings->depths[column] =
        (uint8_t)(open.columns[column] ? CORE_UNSOUNDED : sounder.depths[column]);
    return true;
}

static bool is_liquid(const GdlLandscape *landscape, const GdlLandStep *step) {
    return step->kind == GDL_STEP_MATERIAL && step->material != CORE_AIR &&
           landscape->palette->materials[step->material].liquid;
}

bool gdl_has_liquid(const GdlLandscape *landscape) {
    for (int i = 0; i < landscape->steps.count; i++)
        if (is_liquid(landscape, landscape->steps.items[i])) return true;
    return false;
}

// Keeps the lowest of the seas that may lie over a bed in the block.
static void try_level(const GdlCanvas *canvas, int32_t level, int32_t *lowest,
                      CoreSoundings *soundings) {
    if (level > canvas->cube.low.y && level < *lowest && sound_under(canvas, level, soundings))
        *lowest = level;
}

void gdl_read_soundings(void *opened, CoreCell origin, int detail, CoreSoundings *soundings) {
    GdlReader *reader = opened;
    const GdlLandscape *landscape = reader->landscape;
    GdlCanvas canvas;
    gdl_start_canvas(reader, origin, detail, &canvas);
    memset(soundings, CORE_UNSOUNDED, sizeof *soundings);
    int32_t lowest = canvas.cube.high.y + (2 << detail) + CORE_DEEPEST_SOUNDING;
    CoreBox over = canvas.cube;
    over.high.y = lowest;
    for (int i = 0; i < landscape->plane_count; i++)
        try_level(&canvas, landscape->planes[i], &lowest, soundings);
    for (int i = 0; i < landscape->steps.count; i++) {
        const GdlLandStep *pool = landscape->steps.items[i];
        if (pool->kind == GDL_STEP_BOX && is_liquid(landscape, pool->branches[0]) &&
            core_box_overlaps(pool->box, over))
            try_level(&canvas, pool->box.high.y, &lowest, soundings);
    }
}
