// The meshes of objects' models. They are known by their cells, since a game may change a model or
// reuse its memory.
#ifndef TRIANGLE_STORE_MODELS_H
#define TRIANGLE_STORE_MODELS_H
#include "core/cells/grid.h"
#include "mesh/shapes.h"
#include "triangle/gl/texture.h"

typedef struct {
    uint64_t hash, last_frame;
    const CoreGrid *grid; // That had these cells in the last frame to use them.
    TriangleWords words;
    int facet_count, panel_count; // The facets come first.
} TriangleModel;

// Starts as {0}.
typedef struct {
    TriangleModel *all;
    size_t count;
    int capacity;
    uint64_t frame;
    MeshShapes shaped; // Scratch space.
} TriangleModels;

void triangle_models_start_frame(TriangleModels *models);
// Facets whose corners count cells. Valid until the next call. NULL when out of memory.
const TriangleModel *triangle_models_get(TriangleModels *models, const CorePalette *palette,
                                         const CoreGrid *grid);
void triangle_models_free(TriangleModels *models);
#endif
