// Triangles from a mesher or from an exported file, and what can be measured of them.
#ifndef TESTS_SUPPORT_MESHES_H
#define TESTS_SUPPORT_MESHES_H
#include "core/math/cell.h"
#include "tests/support/testing.h"

#include <jansson.h>

// Starts as {0}.
typedef struct {
    CoreVec3 (*triangles)[3];
    size_t count;
    int capacity;
} TestMesh;

void test_mesh_add(TestMesh *mesh, CoreVec3 a, CoreVec3 b, CoreVec3 c);
void test_mesh_free(TestMesh *mesh);

double test_mesh_area(const TestMesh *mesh);
double test_mesh_volume(const TestMesh *mesh); // Negative if it is inside out.
void test_mesh_bounds(const TestMesh *mesh, CoreVec3 *low, CoreVec3 *high);
// Every edge has one triangle on each side, and no triangle is without area.
void test_mesh_assert_watertight(const TestMesh *mesh);
// As many edges run each way along every stretch of every line. It allows T-junctions.
bool test_mesh_is_closed(const TestMesh *mesh);

// Both give places in the world, by the origin that the file records.
TestMesh test_read_obj(const char *path);
TestMesh test_read_glb(const char *path);
json_t *test_read_glb_json(const char *path);
#endif
