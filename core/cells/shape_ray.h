// A ray against a shaped cell, in the plainest way.
//
// A piece's side that lies in a face of the cell is never tested: the ray is between such sides for
// just as long as the caller's walk says that it is in the cell. So no ray slips between two
// cells, however the walk rounds.
#ifndef CORE_CELLS_SHAPE_RAY_H
#define CORE_CELLS_SHAPE_RAY_H
#include "core/cells/material.h"

enum { CORE_NO_FACE = -1 };

// Times are in lengths of the direction, and never negative.
typedef struct {
    CoreVec3 origin; // From the cell's lowest corner. It need not be in the cell.
    CoreVec3 direction;
    double enter, leave; // The part of the ray that counts, which is all in the cell.
    int face;            // By which it enters then, or CORE_NO_FACE if it starts there.
    // Optional. Says which of the pieces' materials it goes through.
    bool (*passes)(const void *context, CoreMaterialId material);
    const void *context;
} CoreShapeRay;

typedef struct {
    double time;
    CoreVec3 normal;         // Of unit length, and against the ray. 0 if `is_inside`.
    int face;                // Whose tile shows here.
    double place[2];         // On that tile, from its left and from its top, each from 0 to 1.
    CoreMaterialId material; // The cell's, or that of a model's box.
    int piece;
    bool is_inside; // The ray starts in the piece.
} CoreShapeHit;

// For a caller with no walk of its own. False if the ray, up to `farthest`, misses the cell.
bool core_shape_ray(CoreCell cell, CoreVec3 origin, CoreVec3 direction, double farthest,
                    CoreShapeRay *ray);

// The first hit, but for the holes of cut-out tiles. The material must have a geometry. A ray that
// leaves a surface should start a little off it.
bool core_shape_hit(const CorePalette *palette, CoreMaterialId id, const CoreShapeRay *ray,
                    CoreShapeHit *hit);
// For a ray that is inside the pieces at `enter`: where it comes out of them, with the normal
// against the ray. False if it is still inside at `leave`.
bool core_shape_exit(const CorePalette *palette, CoreMaterialId id, const CoreShapeRay *ray,
                     CoreShapeHit *hit);

// Is there a hole at this place of the face's tile? Only for a material that `is_cut_out`.
bool core_shape_has_hole(const CorePalette *palette, CoreMaterialId id, int face,
                         const double place[2]);
#endif
