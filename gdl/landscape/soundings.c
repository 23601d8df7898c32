// Finds how deep a sea is over the columns of a coarse block. It works from the top down, so that
// a flooded cave under the bed does not count.
#include "gdl/landscape/canvas.h"

#include <string.h>

typedef struct {
    const GdlCanvas *canvas;
    int32_t level;
    GdlCellSet open; // The columns whose bed is not found yet have a bit for each sample.
    int32_t depths[GDL_COLUMNS]; // Down to here there is liquid.
} Sounder;

// Samples each open column so many times, 2^rise apart, and deepens it as far as liquid is found.
// The columns that meet their bed move to `ended`.
static void lower(Sounder *sounder, int samples, int rise, GdlCellSet *ended) {
    const GdlLandscape *landscape = sounder->canvas->reader->landscape;
    GdlCanvas probe;
    gdl_start_probe(sounder->canvas, 0, &probe);
    probe.rise = rise;
    GdlCellSet cells;
    for (int column = 0; column < GDL_COLUMNS; column++) {
        probe.floors[column] = sounder->level - sounder->depths[column] - (samples << rise);
        cells.columns[column] = (uint16_t)(sounder->open.columns[column] ? (1 << samples) - 1 : 0);
    }
    gdl_run_probe(&probe, &cells);
    for (int column = 0; column < GDL_COLUMNS; column++) {
        if (!cells.columns[column]) continue;
        int y = samples - 1;
        while (y >= 0 && landscape->palette->materials[gdl_canvas_get(&probe, column, y)].liquid)
            y--;
        sounder->depths[column] += (samples - 1 - y) << rise;
        sounder->open.columns[column] = y < 0;
        ended->columns[column] |= y >= 0;
    }
}

static bool has_any(const GdlCellSet *cells) {
    uint16_t any = 0;
    for (int column = 0; column < GDL_COLUMNS; column++) any |= cells->columns[column];
    return any != 0;
}

// False if no column has liquid just under the level.
static bool sound_under(const GdlCanvas *canvas, int32_t level, CoreSoundings *soundings) {
    // The strides add up to CORE_DEEPEST_SOUNDING. Most beds that show are shallow.
    static const struct {
        int samples, rise;
    } strides[] = {{1, 0}, {7, 0}, {6, 2}, {6, 3}, {16, 3}};
    Sounder sounder = {.canvas = canvas, .level = level};
    GdlCellSet exact = {0}, rough = {0};
    for (int column = 0; column < GDL_COLUMNS; column++) sounder.open.columns[column] = 1;
    for (size_t i = 0; i < CORE_COUNT(strides) && has_any(&sounder.open); i++) {
        lower(&sounder, strides[i].samples, strides[i].rise, strides[i].rise ? &rough : &exact);
        if (i == 0 && !has_any(&sounder.open)) return false;
    }
    const GdlCellSet bottomless = sounder.open;
    sounder.open = rough;
    if (has_any(&rough)) lower(&sounder, 7, 0, &exact);
    for (int column = 0; column < GDL_COLUMNS; column++)
        soundings->depths[column] =
            (uint8_t)(bottomless.columns[column] ? CORE_UNSOUNDED : sounder.depths[column]);
    return true;
}

void gdl_read_soundings(void *opened, CoreCell origin, int detail, CoreSoundings *soundings) {
    GdlReader *reader = opened;
    const GdlLandscape *landscape = reader->landscape;
    GdlCanvas canvas;
    gdl_start_canvas(reader, origin, detail, &canvas);
    memset(soundings, CORE_UNSOUNDED, sizeof *soundings);
    // The lowest of the seas that may lie over a bed in the block.
    int32_t lowest = canvas.cube.high.y + (2 << detail) + CORE_DEEPEST_SOUNDING;
    for (int i = 0; i < landscape->plane_count; i++) {
        const int32_t level = landscape->planes[i];
        if (level > origin.y && level < lowest && sound_under(&canvas, level, soundings))
            lowest = level;
    }
}
