// Shaped materials, and worlds full of them.
#ifndef TESTS_SUPPORT_SHAPES_H
#define TESTS_SUPPORT_SHAPES_H
#include "tests/support/worlds.h"

// `pose` is as it follows a name: "" or ":east:flipped". A model is a table with a red cloth.
CoreMaterialId test_shaped(CorePalette *palette, CoreMaterial look, CoreShapeKind kind,
                           const char *pose);
// Any shape but a cube, in any pose, in one of a few colours.
CoreMaterialId test_random_shaped(TestRandom *random, CorePalette *palette);
// Puts those, and clear, shiny, glowing and cut-out ones, in this share of the cells that are not
// air.
void test_world_add_shapes(TestWorld *world, TestRandom *random, double share);

// By the definition of a piece. Sheets hold nothing.
bool test_geometry_holds(const CoreGeometry *geometry, CoreVec3 point);
// Is anything left of the flat convex polygon, once it is clipped to the box and the planes?
bool test_polygon_meets(const CoreVec3 *corners, int count, CoreVec3 low, CoreVec3 high,
                        const CorePlane *planes, int plane_count);
#endif
