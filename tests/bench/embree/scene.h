// A surface as an Embree scene, in a hierarchy of high quality.
#ifndef TESTS_BENCH_EMBREE_SCENE_H
#define TESTS_BENCH_EMBREE_SCENE_H
#include "tests/bench/mesh.h"

#include <embree3/rtcore.h>

// Each rectangle is a quad, or else two triangles. The device has any error.
RTCScene bench_embree_scene(RTCDevice device, const BenchMesh *mesh, bool has_quads);
#endif
