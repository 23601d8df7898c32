// Which cell each pixel of a tile shows, for the page to name. A page that is opened from a file
// may read no pixels and no data, but only run scripts, so that is what this makes.
//
// A ray's count is x + y + z of the cell that it hits, with each negated if the ray goes down that
// axis, or left out if it does not move along it. That rises by one with each cell on the ray's
// way, so the page can find the cell again; and it is the same all over a cell, so it packs well.
#ifndef APP_MAP_POINTING_H
#define APP_MAP_POINTING_H
#include "app/map/layout.h"
#include "core/base/bytes.h"

// Rays along a tile's side: one a pixel, or one a cell where cells are squares of whole pixels.
int app_pointing_side(const AppMapLayout *layout);

// A call of `voxkilnCells`, as text. `depths` are from app_tile_eye. {0} when out of memory.
CoreBytes app_pointing_script(const AppMapLayout *layout, AppTile tile, const float *depths);
#endif
