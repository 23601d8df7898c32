// Where a map's tiles lie in the world. Their grid starts from the world's origin, so no tile moves
// when a world grows.
#ifndef APP_MAP_LAYOUT_H
#define APP_MAP_LAYOUT_H
#include "core/math/cell.h"
#include "include/voxkiln.h"

enum { APP_TILE_SIDE = 512, APP_TILE_PIXELS = APP_TILE_SIDE * APP_TILE_SIDE };

// Level 0 is the finest, and a tile of each further level covers four of the one before.
typedef struct {
    int32_t level, x, y; // Rightwards and downwards.
} AppTile;

// Bit 0 of a quarter chooses the right half, and bit 1 the lower.
static inline AppTile app_tile_quarter(AppTile tile, int quarter) {
    return (AppTile){tile.level - 1, 2 * tile.x + (quarter & 1), 2 * tile.y + (quarter >> 1)};
}

typedef struct {
    CoreVec3 forward, right, up; // Of the camera, which looks down.
    double scale;                // Pixels to a cell's side, at level 0.
    CoreBox extent;              // Holds all that is drawn.
    CoreBox cut;                 // What the user has cut the world down to, or all of it.
    double floor, ceiling;       // Round the extent, loosely, so that few edits move a camera.
    CoreVec3 sun;                // Towards it. At night the moon is opposite.
    double distance;             // How far rays go, the sun's too.
} AppMapLayout;

// `view` gives the camera's axes, the sun and the box. `extent` is not empty.
AppMapLayout app_map_layout(const VxkView *view, CoreBox extent, double scale);

typedef struct {
    double left, top, right, bottom;
} AppMapRectangle;

AppMapRectangle app_map_outline(const AppMapLayout *layout); // Of the extent, in level 0's pixels.
// The point at this height that is seen at so many of those pixels from the origin.
CoreVec3 app_map_point(const AppMapLayout *layout, double x, double y, double height);
// The camera of a tile of level 0, all of whose rays start above the ceiling.
CoreVec3 app_tile_eye(const AppMapLayout *layout, AppTile tile);

static inline CoreBox app_box_from(VxkBox box) {
    return (CoreBox){core_cell(box.low.x, box.low.y, box.low.z),
                     core_cell(box.high.x, box.high.y, box.high.z)};
}
#endif
