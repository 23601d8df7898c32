// What a Goxel file says. It points into the file's bytes.
#ifndef FORMATS_GOXEL_DOCUMENT_H
#define FORMATS_GOXEL_DOCUMENT_H
#include "formats/common/model.h"

enum { FORMAT_GOX_PLACEMENT_BYTES = 20, FORMAT_GOX_MOST_LAYERS = 4096 };

// A point goes to origin + x axes[0] + y axes[1] + z axes[2].
typedef struct {
    CoreVec3 axes[3], origin;
} FormatGoxMatrix;

typedef enum {
    FORMAT_GOX_STORED,
    FORMAT_GOX_CUBE,
    FORMAT_GOX_SPHERE,
    FORMAT_GOX_CYLINDER,
} FormatGoxShape;

typedef struct {
    size_t offset;             // In the file.
    const uint8_t *placements; // Each is a block's index and corner, and a zero, in 4 bytes each.
    uint32_t placement_count;
    FormatGoxShape shape;
    uint8_t color[4];       // Of the shape.
    FormatGoxMatrix matrix; // From a shape between -1 and 1, or from the layer that it clones.
    uint32_t id, base_id;   // The second is 0 unless it is a clone.
    uint32_t material;      // Perhaps past the last, and then it has none.
    bool is_hidden;
} FormatGoxLayer;

typedef struct {
    float color[4], emission[3], metallic, roughness;
} FormatGoxMaterial;

// Starts as {0}.
typedef struct {
    uint32_t version;
    bool has_box;
    FormatGoxMatrix box; // Shapes are cut to it.
    struct {
        CoreBytes *at; // Each a PNG of 64x64 that holds 16x16x16 cells.
        int count, capacity;
    } blocks;
    struct {
        FormatGoxLayer *at;
        int count, capacity;
    } layers;
    struct {
        FormatGoxMaterial *at;
        int count, capacity;
    } materials;
} FormatGoxDocument;

bool format_gox_probe(CoreBytes start);
// Free it even after a failure.
bool format_gox_document_read(FormatGoxDocument *document, const FormatInput *input,
                              CoreError *error);
void format_gox_document_free(FormatGoxDocument *document);
#endif
