// One level's pages in a world, as a store for the edit layer.
#ifndef SVO_WORLD_LAYER_H
#define SVO_WORLD_LAYER_H
#include "svo/edits/pages.h"
#include "svo/world/world.h"

typedef struct SvoWorldLayer SvoWorldLayer;

// A copy of the world's materials as last seen, which is freed with free(). NULL when out of
// memory.
CoreMaterial *svo_world_copy_materials(SvoWorld *world, int *count);

// Matches the world's materials to the palette: a named one by its name, whatever it now looks
// like, and a bare colour by its look. Those that the palette lacks are added as last seen.
// The world and the palette must outlive the layer. NULL on failure.
SvoWorldLayer *svo_world_layer_open(SvoWorld *world, const char *name, CorePalette *palette,
                                    CoreError *error);
void svo_world_layer_close(SvoWorldLayer *layer); // Accepts NULL.

// Whether two layers of one world hold the same level.
bool svo_world_layer_is_same(const SvoWorldLayer *a, const SvoWorldLayer *b);

SvoPageStore svo_world_layer_store(SvoWorldLayer *layer);
#endif
