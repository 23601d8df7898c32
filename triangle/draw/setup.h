// What a triangle renderer is made from.
#ifndef TRIANGLE_DRAW_SETUP_H
#define TRIANGLE_DRAW_SETUP_H
#include "core/cells/density.h"
#include "render/options.h"
#include "svo/tree/tree.h"
#include "triangle/gl/context.h"

typedef struct {
    SvoTree *tree;  // Must outlive the renderer.
    size_t budget;  // The most bytes that the meshes of chunks may take.
    bool must_fit;  // Fail if a picture's meshes exceed it, and do not draw them in turns.
    bool is_hybrid; // Mesh and draw only the parts that show, and not all of a chunk's land.
    bool is_plain;  // The slow reference: leave out only what lies outside a view's frustum.
    bool is_smooth;
    CoreDensity density; // For smooth surfaces.
} TriangleSetup;
#endif
