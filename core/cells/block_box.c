#include "core/cells/block_box.h"

enum { COLUMNS = CORE_BLOCK_SIDE * CORE_BLOCK_SIDE };

CoreBox core_block_box(const CoreMaterialId cells[CORE_BLOCK_CELLS]) {
    CoreMaterialId columns[COLUMNS] = {0};
    uint32_t occupied[3] = {0}; // A bit for each slice that has a solid cell.
    for (int y = 0; y < CORE_BLOCK_SIDE; y++) {
        const CoreMaterialId *layer = &cells[core_block_index(0, y, 0)];
        CoreMaterialId any = 0;
        for (int column = 0; column < COLUMNS; column++) {
            columns[column] |= layer[column];
            any |= layer[column];
        }
        occupied[1] |= (uint32_t)(any != 0) << y;
    }
    for (int column = 0; column < COLUMNS; column++) {
        occupied[0] |= (uint32_t)(columns[column] != 0) << column % CORE_BLOCK_SIDE;
        occupied[2] |= (uint32_t)(columns[column] != 0) << column / CORE_BLOCK_SIDE;
    }
    CoreBox box = {0};
    for (int axis = 0; axis < 3 && occupied[axis]; axis++) {
        box.low.at[axis] = __builtin_ctz(occupied[axis]);
        box.high.at[axis] = 32 - __builtin_clz(occupied[axis]);
    }
    return box;
}
