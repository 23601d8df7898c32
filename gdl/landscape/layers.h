// Layers at coarse levels of detail.
//
// A cell that is sampled at its centre mostly misses a thin layer, so distant grass would turn to
// rock, and caves would break through their roofs. So the layers under a surface are counted in
// coarse cells. Those above it sink into it once a cell outgrows them, and cover.c paints them on.
#ifndef GDL_LANDSCAPE_LAYERS_H
#define GDL_LANDSCAPE_LAYERS_H
#include "gdl/landscape/reader.h"

// How many coarse cells lie over a layer at this depth. The first few layers get one each. Deeper
// ones soon sink below the block that holds the surface, which spares it the cost of their caves.
enum { GDL_MAX_CELLS_OVER_LAYER = 20 };
static inline double gdl_cells_over_layer(double depth) {
    return core_min_real(depth + 2 * core_max_real(depth - 4, 0), GDL_MAX_CELLS_OVER_LAYER);
}

// No layer sinks further than this, rounding included.
static inline double gdl_deepest_layer(int detail) {
    return detail ? (GDL_MAX_CELLS_OVER_LAYER << detail) + 1 : 0;
}

// Is the step's height a surface's plus another map, as for soil of varying depth?
static inline bool gdl_follows_surface(const GdlLandStep *step) {
    return step->layers && step->layers->field != step->field;
}

// Finds the surfaces by sampling the landscape. False when out of memory.
bool gdl_find_layers(GdlLandscape *landscape, GdlReader *reader);

// Where a threshold lies at a level of detail. It only ever moves one way as the detail coarsens.
static inline double gdl_layer_threshold(const GdlLayers *layers, double threshold, int detail) {
    if (!layers || detail == 0) return threshold;
    double side = 1 << detail, depth = (threshold - layers->surface) / layers->down;
    if (depth < 0) return !layers->is_volume && side >= layers->cover ? layers->surface : threshold;
    double counted = side * gdl_cells_over_layer(depth);
    return counted > depth ? layers->surface + counted * layers->down : threshold;
}

static inline GdlSpan gdl_layer_range(const GdlLandStep *step, int index, int detail) {
    return (GdlSpan){gdl_layer_threshold(step->layers, step->ranges[index].low, detail),
                     gdl_layer_threshold(step->layers, step->ranges[index].high, detail)};
}
#endif
