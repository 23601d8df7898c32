// The views that have names. Each says where the camera stands, and north is -Z.
#include "core/math/maths.h"
#include "include/voxkiln.h"

#define ISOMETRIC 35.264389682754654 // Along a cube's diagonal: its three axes look equally long.

bool vxk_named_view(int index, VxkNamedView *view) {
    static const VxkNamedView views[] = {
        {"isometric", 135, ISOMETRIC},
        {"isometric-se", 135, ISOMETRIC},
        {"isometric-sw", 225, ISOMETRIC},
        {"isometric-nw", 315, ISOMETRIC},
        {"isometric-ne", 45, ISOMETRIC},
        {"dimetric", 135, 30}, // Edges rise by one pixel in two, as in pixel art.
        {"top", 180, 90},
        {"bottom", 180, -90},
        {"front", 180, 0},
        {"back", 0, 0},
        {"left", 270, 0},
        {"right", 90, 0},
    };
    if (!view || index < 0 || index >= (int)CORE_COUNT(views)) return false;
    *view = views[index];
    return true;
}
