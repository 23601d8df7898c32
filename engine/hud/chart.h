// The land round a place, seen from above. It is surveyed in tiles, which are kept until the place
// moves on or an edit touches them.
#ifndef ENGINE_HUD_CHART_H
#define ENGINE_HUD_CHART_H
#include "core/cells/source.h"

enum {
    ENGINE_CHART_TILES = 16, // A side. They wrap round.
    ENGINE_CHART_SIDE = ENGINE_CHART_TILES * CORE_BLOCK_SIDE,
    ENGINE_CHART_REACH = ENGINE_CHART_SIDE / 2 - CORE_BLOCK_SIDE / 2 - 2, // In its texels.
};

typedef struct {
    int detail;         // A texel is a column of cells of this level of detail.
    int32_t top, depth; // Cells count from below `top`, for so many down.
    bool is_cut;        // What reaches the top is a wall, and is drawn dark.
} EngineChartSlice;

typedef struct {
    int32_t x, z; // In tiles.
    bool is_known, is_stale;
} EngineChartTile;

// Starts as {0}. Texel (x, z) is at x + ENGINE_CHART_SIDE z, both wrapped.
typedef struct {
    const void *source;
    uint64_t changes_seen;
    EngineChartSlice slice;
    EngineChartTile tiles[ENGINE_CHART_TILES * ENGINE_CHART_TILES];
    uint32_t colors[ENGINE_CHART_SIDE * ENGINE_CHART_SIDE]; // Alpha is 0 where nothing is known.
    uint32_t shaded[ENGINE_CHART_SIDE * ENGINE_CHART_SIDE];
    int32_t heights[ENGINE_CHART_SIDE * ENGINE_CHART_SIDE];
    uint64_t surveys; // Of tiles, since it was new.
} EngineChart;

void engine_chart_forget(EngineChart *chart);
// Surveys at most `most_tiles` of those within `reach` texels of the centre, nearest first.
void engine_chart_update(EngineChart *chart, const CoreSource *source, EngineChartSlice slice,
                         CoreVec3 centre, double reach, int most_tiles);

static inline int engine_chart_index(int64_t x, int64_t z) {
    return (int)(x & (ENGINE_CHART_SIDE - 1)) +
           ENGINE_CHART_SIDE * (int)(z & (ENGINE_CHART_SIDE - 1));
}
#endif
