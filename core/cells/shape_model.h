// A small model as the shape of a cell.
#ifndef CORE_CELLS_SHAPE_MODEL_H
#define CORE_CELLS_SHAPE_MODEL_H
#include "core/cells/grid.h"

// The model's longest side spans the cell, and it stands in the middle of the floor. Its cells of
// the material `own`, if that is not air, are of whatever has the shape. Fails if it is empty, or
// passes CORE_MAX_SHAPE_SIDE or CORE_MAX_PIECES. Freed with free().
CoreGeometry *core_geometry_from_model(const CoreGrid *model, CoreMaterialId own, CoreError *error);
#endif
