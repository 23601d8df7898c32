#include "gdl/landscape/canvas.h"

void gdl_start_canvas(GdlReader *reader, CoreCell origin, int detail, GdlCanvas *canvas) {
    int32_t half = (1 << detail) / 2, across = ((CORE_BLOCK_SIDE - 1) << detail) + 1;
    CoreCell first = core_cell(origin.x + half, origin.y + half, origin.z + half);
    gdl_reader_move(reader, (GdlFootprint){first.x, first.z, detail});
    *canvas =
        (GdlCanvas){.reader = reader,
                    .rise = detail,
                    .detail = detail,
                    .box = {first, core_cell(first.x + across, first.y + across, first.z + across)},
                    .cube = core_box_cube(origin, CORE_BLOCK_LEVEL + detail)};
    for (int column = 0; column < GDL_COLUMNS; column++) canvas->floors[column] = first.y;
}

void gdl_read_block(GdlReader *reader, const GdlLandStep *step, CoreCell origin, int detail,
                    CoreBlock *block) {
    GdlCanvas canvas;
    gdl_start_canvas(reader, origin, detail, &canvas);
    canvas.block = block;
    GdlCellSet all;
    memset(&all, UINT8_MAX, sizeof all);
    memset(block, 0, sizeof *block);
    CORE_SIMD_PICK(reader->landscape->simd, gdl_paint)(&canvas, step, &all);
    if (detail == 0) return;
    gdl_paint_cover(&canvas);
    gdl_paint_walls(&canvas);
}
