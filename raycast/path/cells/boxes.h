// Finds the empty boxes of a zone's bricks.
#ifndef RAYCAST_PATH_CELLS_BOXES_H
#define RAYCAST_PATH_CELLS_BOXES_H
#include "raycast/path/cells/brick.h"

size_t path_box_scratch_words(CoreCell size);
// The bricks have their cells, and no boxes yet. The result does not depend on `threads`.
void path_find_boxes(PathBrick *bricks, CoreCell size, uint32_t *scratch, int threads);
#endif
