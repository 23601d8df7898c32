// The surface of a bounded source, greedily merged into rectangles, whatever their materials.
#ifndef TESTS_BENCH_MESH_H
#define TESTS_BENCH_MESH_H
#include "core/cells/source.h"

typedef struct {
    float corners[4][3]; // In order around it.
} BenchQuad;

typedef struct {
    CoreCell origin; // Corners are relative to it, so that floats hold them exactly.
    BenchQuad *quads;
    size_t count, capacity;
} BenchMesh;

// The mesh starts as {0}. The caller frees `quads`, even after a failure.
bool bench_mesh_build(BenchMesh *mesh, const CoreSource *source, CoreError *error);
#endif
