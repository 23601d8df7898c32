// Samples the columns of a block at full detail, at heights of their own.
#include "gdl/landscape/canvas.h"

void gdl_start_probe(const GdlCanvas *canvas, int32_t floor, GdlCanvas *probe) {
    *probe = (GdlCanvas){.reader = canvas->reader,
                         .box = canvas->box,
                         .is_probe = true,
                         .block = &canvas->reader->probe};
    for (int column = 0; column < GDL_COLUMNS; column++) probe->floors[column] = floor;
}

void gdl_run_probe(GdlCanvas *probe, const GdlCellSet *cells) {
    int32_t low = INT32_MAX, high = INT32_MIN;
    for (int column = 0; column < GDL_COLUMNS; column++) {
        low = core_min(low, probe->floors[column]);
        high = core_max(high, probe->floors[column]);
    }
    probe->box.low.y = low;
    probe->box.high.y = high + ((CORE_BLOCK_SIDE - 1) << probe->rise) + 1;
    const GdlLandscape *landscape = probe->reader->landscape;
    CORE_SIMD_PICK(landscape->simd, gdl_paint)(probe, landscape->root, cells);
}
