// Layers at coarse levels of detail.
//
// A cell that is sampled at its centre mostly misses a thin layer, so distant grass would turn to
// rock, and caves would break through their roofs. So the layers under a surface are counted in
// coarse cells. Those above it sink into it once a cell outgrows them, and cover.c paints them on.
#ifndef GDL_LANDSCAPE_LAYERS_H
#define GDL_LANDSCAPE_LAYERS_H
#include "gdl/landscape/reader.h"

// Deeper layers keep their true depth, as soon as that is more coarse cells than this.
enum { GDL_COUNTED_LAYERS = 8 };

// Finds the surfaces by sampling the landscape. False when out of memory.
bool gdl_find_layers(GdlLandscape *landscape, GdlReader *reader);

// Where a threshold lies at a level of detail. It only ever moves one way as the detail coarsens.
static inline double gdl_layer_threshold(const GdlLayers *layers, double threshold, int detail) {
    if (!layers || detail == 0) return threshold;
    double side = 1 << detail, depth = (threshold - layers->surface) / layers->down;
    if (depth < 0) return !layers->is_volume && side >= layers->cover ? layers->surface : threshold;
    double counted = side * gdl_lesser(depth, GDL_COUNTED_LAYERS);
    return counted > depth ? layers->surface + counted * layers->down : threshold;
}

static inline GdlSpan gdl_layer_range(const GdlStep *step, int index, int detail) {
    return (GdlSpan){gdl_layer_threshold(step->layers, step->ranges[index].low, detail),
                     gdl_layer_threshold(step->layers, step->ranges[index].high, detail)};
}
#endif
