// What a triangle renderer is made from, and what it reports of a picture.
#ifndef TRIANGLE_DRAW_SETUP_H
#define TRIANGLE_DRAW_SETUP_H
#include "core/cells/density.h"
#include "render/options.h"
#include "svo/tree/tree.h"
#include "triangle/gl/api.h"

typedef struct {
    SvoTree *tree;        // Must outlive the renderer.
    const TriangleGl *gl; // Likewise. Its context must be current in every call.
    size_t budget;        // The most bytes that the meshes of chunks may take.
    bool must_fit;        // Fail if a picture's meshes exceed it, and do not draw them in turns.
    bool is_hybrid;       // Mesh and draw only the parts that show, and not all of a chunk's land.
    bool is_plain;        // The slow reference: leave out only what lies outside a view's frustum.
    bool is_smooth;
    CoreDensity density; // For smooth surfaces.
} TriangleSetup;

typedef struct {
    uint64_t chunks, triangles;           // Drawn for the eye, counting each sample.
    uint64_t other_triangles;             // For the sun, mirrors and further layers of glass.
    uint64_t chunks_meshed, parts_meshed; // A chunk counts if any of its parts does.
    size_t mesh_bytes;
    const char *gl_renderer; // See triangle_gl_renderer.
    int threads;
    bool has_ripples; // It shows water, which moves with time.
    bool over_budget; // The picture failed, and coarser cells might save it.
} TriangleStats;
#endif
