#include "app/map/footprint.h"

// How far daylight and lamplight spread round corners, in the cells that are drawn, and some more.
#define LIGHT_REACH 24.0
#define HAIR 1e-3 // Shapes that only touch do not overlap.

static void sweep_both_ways(AppFootprint *footprint, CoreVec3 way) {
    if (fabs(way.x) + fabs(way.z) > HAIR) footprint->halves[footprint->count++] = way;
}

static void sweep(AppFootprint *footprint, CoreVec3 way) {
    const CoreVec3 half = core_vec3_scale(way, 0.5);
    footprint->centre = core_vec3_add(footprint->centre, half);
    sweep_both_ways(footprint, half);
}

static AppFootprint seen_between(const AppMapLayout *layout, AppTile tile, double low,
                                 double high) {
    const double side = ldexp(APP_TILE_SIDE, tile.level), x = tile.x * side, y = tile.y * side;
    const CoreVec3 corner = app_map_point(layout, x, y, high);
    AppFootprint footprint = {.centre = corner};
    sweep(&footprint, core_vec3_subtract(app_map_point(layout, x + side, y, high), corner));
    sweep(&footprint, core_vec3_subtract(app_map_point(layout, x, y + side, high), corner));
    sweep(&footprint, core_vec3_subtract(app_map_point(layout, x, y, low), corner));
    return footprint;
}

AppFootprint app_footprint_seen(const AppMapLayout *layout, AppTile tile) {
    return seen_between(layout, tile, layout->extent.low.y, layout->extent.high.y);
}

AppFootprint app_footprint_felt(const AppMapLayout *layout, AppTile tile) {
    const double height = layout->ceiling - layout->floor;
    // Over the ground plan, a ray that water sends back up goes on as if it had gone through.
    AppFootprint footprint = seen_between(layout, tile, layout->floor - height, layout->ceiling);
    const double rise = fmax(fabs(layout->sun.y), height / layout->distance);
    (layout->sun.y > 0 ? sweep : sweep_both_ways)(&footprint,
                                                  core_vec3_scale(layout->sun, height / rise));
    const double reach = LIGHT_REACH * (layout->scale < 1 ? 2 / layout->scale : 1);
    sweep_both_ways(&footprint, core_vec3(reach, 0, 0));
    sweep_both_ways(&footprint, core_vec3(0, 0, reach));
    return footprint;
}

static double reach_along(const AppFootprint *footprint, double x, double z) {
    double reach = 0;
    for (int i = 0; i < footprint->count; i++)
        reach += fabs(x * footprint->halves[i].x + z * footprint->halves[i].z);
    return reach;
}

double app_footprint_width(const AppFootprint *footprint) {
    return 2 * fmax(reach_along(footprint, 1, 0), reach_along(footprint, 0, 1));
}

CoreBox app_footprint_bounds(const AppFootprint *footprint, CoreBox within) {
    CoreBox bounds = within;
    for (int axis = 0; axis < 3; axis += 2) {
        const double centre = footprint->centre.at[axis],
                     reach = reach_along(footprint, axis == 0, axis == 2) - HAIR,
                     low = within.low.at[axis], high = within.high.at[axis];
        bounds.low.at[axis] = (int32_t)core_clamp_real(floor(centre - reach), low, high);
        bounds.high.at[axis] = (int32_t)core_clamp_real(ceil(centre + reach), low, high);
    }
    return bounds;
}

// Two convex shapes that are apart have a gap along the normal of an edge.
bool app_footprint_overlaps(const AppFootprint *footprint, CoreBox columns) {
    if (core_box_is_empty(app_footprint_bounds(footprint, columns))) return false;
    const double half_x = ((double)columns.high.x - columns.low.x) / 2,
                 half_z = ((double)columns.high.z - columns.low.z) / 2,
                 off_x = columns.low.x + half_x - footprint->centre.x,
                 off_z = columns.low.z + half_z - footprint->centre.z;
    for (int i = 0; i < footprint->count; i++) {
        const double x = footprint->halves[i].z, z = -footprint->halves[i].x;
        if (fabs(x * off_x + z * off_z) >
            reach_along(footprint, x, z) + fabs(x) * half_x + fabs(z) * half_z)
            return false;
    }
    return true;
}
