// One picture for all the coats of some surfaces: a square of each colour, or a cut-out's tile.
#ifndef FORMATS_GLTF_ATLAS_H
#define FORMATS_GLTF_ATLAS_H
#include "formats/gltf/document.h"

// Starts with only its palette.
typedef struct {
    const CorePalette *palette;
    struct {
        FormatSurfaceCoat *at;
        int count, capacity;
    } coats;             // Sorted.
    int square, columns; // Both are powers of two.
    double most_glow;
    bool has_finish;     // Some coat is not matte.
    CoreBytes images[3]; // PNG files: the colours; the finish and the glow, where there are any.
    int image_count;
} GltfAtlas;

// Each is false when out of memory.
bool gltf_atlas_add(GltfAtlas *atlas, const FormatSurface *surface);
bool gltf_atlas_paint(GltfAtlas *atlas); // After all are added.
void gltf_atlas_free(GltfAtlas *atlas);

int gltf_atlas_find(const GltfAtlas *atlas, FormatSurfaceCoat coat);
// From a place on the coat's tile to one on the atlas.
void gltf_atlas_place(const GltfAtlas *atlas, int coat, const double on_tile[2], float place[2]);

// Engines sort what is blended and draw it last, so it cannot share the rest's material.
bool gltf_atlas_is_blended(const GltfAtlas *atlas, FormatSurfaceCoat coat);
json_t *gltf_atlas_describe_material(const GltfAtlas *atlas, bool is_blended);
#endif
