// Makes a model of a file that is read all at once: create, set the cells, and finish.
#ifndef FORMATS_COMMON_CELLS_H
#define FORMATS_COMMON_CELLS_H
#include "formats/common/model.h"

enum {
    FORMAT_MOST_BLOCKS = 1 << 17, // Of 16x16x16 that hold cells: a gigabyte.
    FORMAT_MOST_CELLS = 1 << 29,
};

typedef struct FormatCells FormatCells;

// All of these name the input in their errors. It must last until the cells are finished.
FormatCells *format_cells_create(const FormatInput *input, CoreError *error); // NULL on failure.

// Adds to the cells that the file asks for, overlaps and all, and fails past the limit. A reader
// that asks before it sets any refuses a huge file at once.
bool format_cells_plan(FormatCells *cells, double count, CoreError *error);

// A later cell replaces an earlier one, even if it is air. Fails outside the world and past the
// limit. Neighbours in a row are quickest.
bool format_cells_set(FormatCells *cells, int64_t x, int64_t y, int64_t z, CoreMaterialId material,
                      CoreError *error);
// The block that holds a cell of the world, laid out as a CoreBlock, to fill in. NULL on failure.
CoreMaterialId *format_cells_block(FormatCells *cells, CoreCell cell, CoreError *error);

bool format_cells_material(FormatCells *cells, const CoreMaterial *material, CoreMaterialId *id,
                           CoreError *error);
// The matte material of 0xRRGGBB.
bool format_cells_color(FormatCells *cells, uint32_t color, CoreMaterialId *id, CoreError *error);

// Gives the model; or if they are not whole, destroys the cells and gives NULL. Accepts NULL.
FormatModel *format_cells_finish(FormatCells *cells, bool is_whole);
#endif
