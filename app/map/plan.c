#include "app/map/plan.h"

#include "app/map/footprint.h"
#include "core/base/list.h"

#include <stdlib.h>
#include <xxhash.h>

enum {
    UNFINISHED = 0, // A stamp that no plan asks for.
    FINEST_COLUMN_LEVEL = 4,
    MOST_COLUMNS_ACROSS = 32, // A footprint.
    REMEMBERED_SIDE = 256,    // Columns.
};

// Neighbouring tiles depend on many of the same square columns of the world.
typedef struct {
    int32_t x, z;
    uint64_t stamp; // 0 if it is all air.
    bool is_known;
} Column;

typedef struct {
    AppMapPlan *plan;
    VxkWorld *world;
    const AppMapLayout *layout;
    uint64_t look;
    int column_level;
    Column *columns;
    CoreError *error;
} Planner;

static bool fingerprint(Planner *planner, CoreBox box, uint64_t *print) {
    const VxkBox asked = {{box.low.x, box.low.y, box.low.z}, {box.high.x, box.high.y, box.high.z}};
    *print = 0;
    return core_box_is_empty(box) ||
           vxk_world_fingerprint(planner->world, asked, print, planner->error);
}

static CoreBox column_box(const Planner *planner, int32_t x, int32_t z) {
    const int32_t side = 1 << planner->column_level;
    return core_box_intersect((CoreBox){core_cell(x * side, CORE_WORLD_MIN, z * side),
                                        core_cell((x + 1) * side, INT32_MAX, (z + 1) * side)},
                              planner->layout->cut);
}

static const Column *find_column(Planner *planner, int32_t x, int32_t z) {
    Column *column = &planner->columns[(uint32_t)x % REMEMBERED_SIDE +
                                       (uint32_t)z % REMEMBERED_SIDE * REMEMBERED_SIDE];
    if (column->is_known && column->x == x && column->z == z) return column;
    const CoreBox box = column_box(planner, x, z);
    uint64_t print;
    if (!fingerprint(planner, box, &print)) return NULL;
    // With the box, so that a wider cut changes only the tiles near the old one's edge.
    *column = (Column){x, z, print ? XXH3_64bits_withSeed(&box, sizeof box, print) | 1 : 0, true};
    return column;
}

// 0 if they are all air.
static bool stamp_columns(Planner *planner, const AppFootprint *footprint, uint64_t *stamp) {
    const CoreBox bounds = app_footprint_bounds(footprint, planner->layout->extent);
    const int level = planner->column_level;
    *stamp = 0;
    if (core_box_is_empty(bounds)) return true;
    for (int32_t z = bounds.low.z >> level; z <= (bounds.high.z - 1) >> level; z++)
        for (int32_t x = bounds.low.x >> level; x <= (bounds.high.x - 1) >> level; x++) {
            if (!app_footprint_overlaps(footprint, column_box(planner, x, z))) continue;
            const Column *column = find_column(planner, x, z);
            if (!column) return false;
            if (column->stamp) *stamp = core_mix64(*stamp + column->stamp) | 1;
        }
    return true;
}

static bool plan_finest(Planner *planner, const AppFootprint *seen, AppMapNode *node) {
    uint64_t stamp;
    if (!stamp_columns(planner, seen, &stamp)) return false;
    if (!stamp) return true;
    if (++planner->plan->finest_count > APP_MOST_TILES)
        return core_fail(planner->error,
                         "the map would have over %d tiles: give a smaller --box or --scale",
                         APP_MOST_TILES);
    const AppFootprint felt = app_footprint_felt(planner->layout, node->tile);
    return stamp_columns(planner, &felt, &node->stamp);
}

static uint64_t seal(const Planner *planner, AppTile tile, uint64_t stamp) {
    return XXH3_64bits_withSeed(&tile, sizeof tile, core_mix64(stamp) + planner->look);
}

static bool plan_tile(Planner *planner, AppTile tile, int *index) {
    AppMapPlan *plan = planner->plan;
    const AppFootprint seen = app_footprint_seen(planner->layout, tile);
    AppMapNode node = {
        tile, {APP_NO_NODE, APP_NO_NODE, APP_NO_NODE, APP_NO_NODE}, .first = plan->finest_count};
    uint64_t print;
    *index = APP_NO_NODE;
    if (!app_footprint_overlaps(&seen, planner->layout->extent)) return true;
    if (!fingerprint(planner, app_footprint_bounds(&seen, planner->layout->extent), &print))
        return false;
    if (!print) return true;
    if (tile.level == 0 && !plan_finest(planner, &seen, &node)) return false;
    for (int i = 0; tile.level > 0 && i < 4; i++) {
        if (!plan_tile(planner, app_tile_quarter(tile, i), &node.quarters[i])) return false;
        if (node.quarters[i] != APP_NO_NODE) node.stamp += plan->at[node.quarters[i]].stamp;
    }
    node.count = plan->finest_count - node.first;
    if (node.count == 0) return true;
    node.stamp = seal(planner, tile, node.stamp);
    *index = plan->count;
    return CORE_APPEND(*plan, node) || core_fail_out_of_memory(planner->error);
}

static uint64_t hash_layout(const AppMapLayout *layout, uint64_t seed) {
    const CoreVec3 vectors[] = {layout->forward, layout->right, layout->sun,
                                core_vec3(layout->scale, layout->floor, layout->ceiling)};
    return XXH3_64bits_withSeed(vectors, sizeof vectors, seed);
}

static int column_level_for(const AppMapLayout *layout) {
    const AppFootprint felt = app_footprint_felt(layout, (AppTile){0});
    const double side =
        fmax(APP_TILE_SIDE / 2.0 / layout->scale, app_footprint_width(&felt) / MOST_COLUMNS_ACROSS);
    int level = FINEST_COLUMN_LEVEL;
    while (1 << level < side) level++;
    return level;
}

static Planner start_planner(AppMapPlan *plan, VxkWorld *world, const AppMapLayout *layout,
                             CoreError *error) {
    return (Planner){plan,
                     world,
                     layout,
                     plan->look,
                     column_level_for(layout),
                     calloc((size_t)REMEMBERED_SIDE * REMEMBERED_SIDE, sizeof(Column)),
                     error};
}

bool app_map_review(AppMapPlan *plan, VxkWorld *world, const AppMapLayout *layout, int index,
                    CoreError *error) {
    AppMapNode *node = &plan->at[index];
    if (node->tile.level > 0) {
        for (int i = 0; i < 4; i++)
            if (node->quarters[i] != APP_NO_NODE && plan->at[node->quarters[i]].stamp == UNFINISHED)
                node->stamp = UNFINISHED;
        return true;
    }
    Planner planner = start_planner(plan, world, layout, error);
    if (!planner.columns) return core_fail_out_of_memory(error);
    const AppFootprint felt = app_footprint_felt(layout, node->tile);
    uint64_t stamp;
    const bool is_stamped = stamp_columns(&planner, &felt, &stamp);
    if (seal(&planner, node->tile, stamp) != node->stamp) node->stamp = UNFINISHED;
    free(planner.columns);
    return is_stamped;
}

bool app_map_plan(AppMapPlan *plan, VxkWorld *world, const AppMapLayout *layout, uint64_t look,
                  CoreError *error) {
    plan->look = hash_layout(layout, look);
    Planner planner = start_planner(plan, world, layout, error);
    if (!planner.columns) return core_fail_out_of_memory(error);
    // No wider than a tile, the map lies in at most two each way.
    const AppMapRectangle outline = app_map_outline(layout);
    double side = APP_TILE_SIDE;
    while (side < fmax(outline.right - outline.left, outline.bottom - outline.top))
        side = ldexp(APP_TILE_SIDE, ++plan->top_level);
    bool is_planned = true;
    for (int i = 0; i < 4 && is_planned; i++)
        is_planned =
            plan_tile(&planner,
                      (AppTile){plan->top_level, (int32_t)floor(outline.left / side) + (i & 1),
                                (int32_t)floor(outline.top / side) + (i >> 1)},
                      &plan->roots[i]);
    free(planner.columns);
    return is_planned;
}

static bool is_among(const AppMapPlan *plan, const int nodes[4], AppTile tile) {
    for (int i = 0; i < 4; i++) {
        if (nodes[i] == APP_NO_NODE) continue;
        const AppMapNode *node = &plan->at[nodes[i]];
        const int finer = node->tile.level - tile.level;
        if (finer >= 0 && tile.x >> finer == node->tile.x && tile.y >> finer == node->tile.y)
            return finer == 0 || is_among(plan, node->quarters, tile);
    }
    return false;
}

bool app_map_plan_has(const AppMapPlan *plan, AppTile tile) {
    return tile.level >= 0 && is_among(plan, plan->roots, tile);
}
