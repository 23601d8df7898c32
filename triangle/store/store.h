// The meshes on the GPU. It is a cache: any may be dropped, and those unused the longest go first.
#ifndef TRIANGLE_STORE_STORE_H
#define TRIANGLE_STORE_STORE_H
#include "triangle/gl/texture.h"
#include "triangle/store/pack.h"

typedef struct TriangleMesh TriangleMesh;
struct TriangleMesh {
    TriangleOrder has;   // The parts that are meshed and still true.
    TriangleWords words; // {0} if it has nothing to draw, and then there are no `parts`.
    uint64_t clear_materials, bare_materials, last_frame;
    size_t bytes;
    TriangleMesh *older, *newer, *next_in_bucket;
    TrianglePart parts[];
};

enum { TRIANGLE_STORE_BUCKETS = 1 << 14 };

// Starts as {.budget = ...}.
typedef struct {
    size_t budget, bytes;
    uint64_t frame, changes_seen;
    bool is_crowded; // This frame has dropped a mesh that it used.
    TriangleMesh *oldest, *newest;
    TriangleMesh *buckets[TRIANGLE_STORE_BUCKETS];
} TriangleStore;

void triangle_store_clear(TriangleStore *store);
// Forgets the parts that the source's changes touch. `changes` may be NULL.
void triangle_store_start_frame(TriangleStore *store, const CoreChanges *changes);
// Forgets the light of the parts in and round a box, as if it had changed.
void triangle_store_forget_light(TriangleStore *store, CoreBox box);

// A mesh that has all that is ordered, valid until the next is added. If there is none, this cuts
// the order down to the parts that are lacking.
const TriangleMesh *triangle_store_find(TriangleStore *store, TriangleOrder *order);
// Joins the pack to the other parts of its chunk.
bool triangle_store_add(TriangleStore *store, const TriangleOrder *order, const TrianglePack *pack,
                        CoreError *error);
#endif
