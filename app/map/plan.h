// The tiles that a map has, each with a stamp of all that decides its pixels. Every machine makes
// the same plan, and reads no cell to do so.
#ifndef APP_MAP_PLAN_H
#define APP_MAP_PLAN_H
#include "app/map/layout.h"
#include "core/base/error.h"

enum { APP_MOST_TILES = 1 << 20, APP_NO_NODE = -1 }; // Of level 0: hundreds of gigabytes.

typedef struct {
    AppTile tile;
    int quarters[4]; // Nodes, or APP_NO_NODE.
    // The tiles of level 0 that it covers, in an order that keeps neighbours together.
    int first, count;
    uint64_t stamp;
    bool is_stale; // For the plan's user.
} AppMapNode;

// Starts as {0}, and its owner frees `at`.
typedef struct {
    AppMapNode *at; // Each comes after its quarters.
    int count, capacity;
    int roots[4]; // Of the top level, or APP_NO_NODE.
    int top_level, finest_count;
    uint64_t look; // With the layout.
} AppMapPlan;

// `look` stands for whatever decides the pixels, but for the layout and the cells. Make the plan
// before drawing anything: then cells that another program saves meanwhile leave a stale stamp.
bool app_map_plan(AppMapPlan *plan, VxkWorld *world, const AppMapLayout *layout, uint64_t look,
                  CoreError *error);
// For a node that has just been drawn, after its quarters. If cells that it depends on have proved
// to be damaged, it gets a stamp that makes the next run draw it again.
bool app_map_review(AppMapPlan *plan, VxkWorld *world, const AppMapLayout *layout, int index,
                    CoreError *error);
bool app_map_plan_has(const AppMapPlan *plan, AppTile tile);
#endif
