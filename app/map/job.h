// Brings a folder's tiles up to date with a plan.
#ifndef APP_MAP_JOB_H
#define APP_MAP_JOB_H
#include "app/map/plan.h"

typedef struct {
    const char *folder;
    VxkWorld *world;
    VxkView view; // Of any tile, but for where its camera is.
    AppMapLayout layout;
    AppMapPlan plan;
    int threads;
    // It has its share of level 0, and the coarser tiles that cover nothing else. From 0.
    int part, part_count;
    bool redraws_all;
    int tile_count, drawn_count; // Results, of this part.
} AppMapJob;

// Finds the stale tiles, and changes nothing.
bool app_map_survey(AppMapJob *job, CoreError *error);
bool app_map_draw(AppMapJob *job, CoreError *error); // Those, and all that cover them.
#endif
