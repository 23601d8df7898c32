#include "app/map/layout.h"

#define HEIGHT_STEP 32.0
#define LOWEST_SUN 0.02 // The sine of its elevation. Shadows are no longer than they are then.

static CoreVec3 vector_from(VxkVec3 v) { return core_vec3(v.x, v.y, v.z); }

// How much lower the bottom edge of a tile's rays starts than their middle.
static double tilt_of(const AppMapLayout *layout) {
    return APP_TILE_SIDE / 2.0 / layout->scale * layout->up.y;
}

AppMapLayout app_map_layout(const VxkView *view, CoreBox extent, double scale) {
    const CoreBox cut = app_box_from(view->box);
    double step = HEIGHT_STEP;
    while (step < 2 / scale) step *= 2; // No coarse cell may reach above the ceiling.
    AppMapLayout layout = {.forward = vector_from(view->camera.forward),
                           .right = vector_from(view->camera.right),
                           .up = vector_from(view->camera.up),
                           .scale = scale,
                           .extent = extent,
                           .cut = core_box_is_empty(cut) ? core_box_world() : cut,
                           .floor = floor(extent.low.y / step) * step,
                           .ceiling = ceil(extent.high.y / step) * step,
                           .sun = core_vec3_from_angles(view->sun_azimuth, view->sun_elevation)};
    const double height = layout.ceiling - layout.floor + 2;
    layout.distance = fmin(fmax(2 * (height + tilt_of(&layout)) / -layout.forward.y,
                                height / fmax(fabs(layout.sun.y), LOWEST_SUN)),
                           VXK_MAX_DISTANCE);
    return layout;
}

AppMapRectangle app_map_outline(const AppMapLayout *layout) {
    const CoreCell low = layout->extent.low, high = layout->extent.high;
    AppMapRectangle outline = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int corner = 0; corner < 8; corner++) {
        const CoreVec3 point = core_vec3(corner & 1 ? high.x : low.x, corner & 2 ? high.y : low.y,
                                         corner & 4 ? high.z : low.z);
        const double x = core_vec3_dot(point, layout->right) * layout->scale,
                     y = -core_vec3_dot(point, layout->up) * layout->scale;
        outline = (AppMapRectangle){fmin(outline.left, x), fmin(outline.top, y),
                                    fmax(outline.right, x), fmax(outline.bottom, y)};
    }
    return outline;
}

CoreVec3 app_map_point(const AppMapLayout *layout, double x, double y, double height) {
    const CoreVec3 on_ray = core_vec3_subtract(core_vec3_scale(layout->right, x / layout->scale),
                                               core_vec3_scale(layout->up, y / layout->scale));
    return core_vec3_add(on_ray,
                         core_vec3_scale(layout->forward, (height - on_ray.y) / layout->forward.y));
}

CoreVec3 app_tile_eye(const AppMapLayout *layout, AppTile tile) {
    return app_map_point(layout, (tile.x + 0.5) * APP_TILE_SIDE, (tile.y + 0.5) * APP_TILE_SIDE,
                         layout->ceiling + tilt_of(layout) + 1);
}
