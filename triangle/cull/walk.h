// Finds what a tile of a view may see, by walking the tree front to back as far as its bricks.
//
// With occlusion, each brick that an open pixel's ray may meet is listed, and its opaque cells then
// close the pixels that they cover. A node with no open pixel in its outline is skipped, unbuilt.
// Outlines are padded and occluders shrunk, so nothing that the rasteriser would show is ever left
// out.
#ifndef TRIANGLE_CULL_WALK_H
#define TRIANGLE_CULL_WALK_H
#include "triangle/cull/coverage.h"
#include "triangle/cull/sights.h"

enum { TRIANGLE_WALK_WIDTH = 256, TRIANGLE_WALK_HEIGHT = 128 };

// The pixels of the eye's view in which a mirror may show.
typedef struct {
    TriangleMirror mirror;
    TriangleCoverage pixels;
} TriangleGlimpse;

typedef struct {
    const TriangleLayout *layout;
    const TriangleView *view;
    TriangleCoverage *coverage;
    bool has_occlusion; // Without it, this is frustum culling of whole chunks.
    bool is_smooth;
    CoreSimd simd;
    TriangleGlimpse *glimpses; // With occlusion, the walk opens their pixels.
    int glimpse_count;
    size_t most_sights;
} TriangleSearch;

// Adds to `sights`. False if they grow too many. If the reader starves, the tile can be walked
// again, since what it found until then stays true.
bool triangle_walk_tile(const TriangleSearch *search, SvoReader *reader, TriangleArea tile,
                        TriangleSights *sights);
#endif
