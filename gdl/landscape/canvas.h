// Paints a block. Each step splits a set of cells among its branches, so that a map is evaluated
// only if some cell reaches it.
#ifndef GDL_LANDSCAPE_CANVAS_H
#define GDL_LANDSCAPE_CANVAS_H
#include "gdl/landscape/reader.h"

// Bit y of column x + 16 z stands for cell (x, y, z).
typedef struct {
    _Alignas(32) uint16_t columns[GDL_COLUMNS];
} GdlCellSet;

// The highest cell of a scatter's things in each column. Its material is air if there is none.
typedef struct {
    const GdlScatter *scatter;
    int32_t y[GDL_COLUMNS];
    CoreMaterialId materials[GDL_COLUMNS];
} GdlCrowns;

// The cells of a column are sampled from its floor up, 2^rise apart. A block has one floor for all
// its columns. A probe has a floor for each, and sees the landscape at full detail.
typedef struct {
    GdlReader *reader; // Its footprint gives the columns.
    _Alignas(32) int32_t floors[GDL_COLUMNS];
    int rise;
    int detail;   // Of the layers.
    CoreBox box;  // Holds the samples.
    CoreBox cube; // Holds a block's whole cells.
    bool is_probe;
    const GdlCrowns *crowns; // All that a probe sees of any scatter. May be NULL.
    GdlCellSet solid;
    CoreBlock *block;
} GdlCanvas;

static inline CoreCell gdl_canvas_sample(const GdlCanvas *canvas, int column, int y) {
    GdlFootprint footprint = canvas->reader->footprint;
    return core_cell(footprint.x + (column % CORE_BLOCK_SIDE << footprint.detail),
                     canvas->floors[column] + (y << canvas->rise),
                     footprint.z + (column / CORE_BLOCK_SIDE << footprint.detail));
}
static inline bool gdl_canvas_is_solid(const GdlCanvas *canvas, int column, int y) {
    return canvas->solid.columns[column] >> y & 1;
}
static inline CoreMaterialId gdl_canvas_get(const GdlCanvas *canvas, int column, int y) {
    return gdl_canvas_is_solid(canvas, column, y) ? canvas->block->cells[column + GDL_COLUMNS * y]
                                                  : CORE_AIR;
}
static inline void gdl_canvas_put(GdlCanvas *canvas, int column, int y, CoreMaterialId material) {
    if (material == CORE_AIR) return;
    canvas->block->cells[column + GDL_COLUMNS * y] = material;
    canvas->solid.columns[column] |= (uint16_t)(1 << y);
}

// block.c. The origin need not be aligned at full detail.
void gdl_start_canvas(GdlReader *reader, CoreCell origin, int detail, GdlCanvas *canvas);
void gdl_read_block(GdlReader *reader, const GdlLandStep *step, CoreCell origin, int detail,
                    CoreBlock *block);

// probe.c. It takes the canvas's columns, and paints into the reader's spare block.
void gdl_start_probe(const GdlCanvas *canvas, int32_t floor, GdlCanvas *probe);
void gdl_run_probe(GdlCanvas *probe, const GdlCellSet *cells);

// soundings.c
bool gdl_has_liquid(const GdlLandscape *landscape);
CoreSounder gdl_read_soundings;

// walls.c: restores to a coarse block the thin walls of boxes and models.
void gdl_paint_walls(GdlCanvas *canvas);

// cover.c: restores to a coarse block the thin surfaces that its samples missed.
void gdl_paint_cover(GdlCanvas *canvas);

// paint_simd.c. Paints those of the cells, none of them solid yet, that the step makes solid.
typedef void GdlPaintKernel(GdlCanvas *canvas, const GdlLandStep *step, const GdlCellSet *cells);
GdlPaintKernel gdl_paint_portable, gdl_paint_avx2;

// volume_simd.c. Finds the branch that each of the cells takes, by its index in the block.
typedef void GdlVolumeKernel(const GdlCanvas *canvas, const GdlLandStep *step,
                             const GdlCellSet *cells, uint8_t branches[CORE_BLOCK_CELLS]);
GdlVolumeKernel gdl_choose_in_volume_portable, gdl_choose_in_volume_avx2;

// paint_scatter.c
void gdl_paint_scatter(GdlCanvas *canvas, const GdlScatter *scatter, const GdlCellSet *cells);
// False if no thing comes near the canvas.
bool gdl_find_crowns(const GdlCanvas *canvas, const GdlScatter *scatter, GdlCrowns *crowns);
#endif
