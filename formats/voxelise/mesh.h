// A mesh as plain triangles, with every instance placed. All its colours are in sRGB.
#ifndef FORMATS_VOXELISE_MESH_H
#define FORMATS_VOXELISE_MESH_H
#include "core/image/image.h"

typedef enum { FORMAT_GLB, FORMAT_GLTF, FORMAT_OBJ, FORMAT_PLY, FORMAT_STL } FormatMeshKind;

enum {
    FORMAT_MOST_TRIANGLES = 1 << 23,
    FORMAT_MOST_LOOKS = 1 << 16,
    FORMAT_MOST_PICTURES = 1024,
    FORMAT_NO_PICTURE = -1,
};

typedef struct {
    float at[3];
    float uv[2]; // From the picture's left and from its bottom.
    uint8_t color[4];
} FormatCorner;

// Counter-clockwise from outside. A line or a point has its last corner twice.
typedef struct {
    FormatCorner corners[3];
    uint32_t look;
} FormatTriangle;

typedef enum { FORMAT_REPEATS, FORMAT_CLAMPS, FORMAT_MIRRORS } FormatWrap;

// A colour is multiplied by its picture's, and the first by the corners' too.
typedef struct {
    float color[4], emission[3];
    int32_t picture, emission_picture;
    int32_t wraps[2];
    float glow; // Of the emission.
    float shine;
    float least_alpha; // There is a hole where it is less.
    int32_t blends;    // Otherwise all the rest is opaque.
} FormatMeshLook;

// Starts as {0}.
typedef struct {
    struct {
        FormatTriangle *at;
        int count, capacity;
    } triangles;
    struct {
        FormatMeshLook *at;
        int count, capacity;
    } looks;
    struct {
        CoreImage *at; // {0} for one that could not be read.
        int count, capacity;
    } pictures;
} FormatMesh;
#endif
