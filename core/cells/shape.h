// The shapes that a cell can have, and the convex pieces that each is made of.
#ifndef CORE_CELLS_SHAPE_H
#define CORE_CELLS_SHAPE_H
#include "core/cells/pose.h"
#include "core/math/cell.h"

// Saves hold these numbers.
typedef enum {
    CORE_SHAPE_NONE,
    CORE_SHAPE_CUBE, // The same, but it has a front: its tiles turn with what it is part of.
    CORE_SHAPE_SLAB,
    CORE_SHAPE_LAYER,
    CORE_SHAPE_STAIR,       // High to the north.
    CORE_SHAPE_INNER_STAIR, // High to the north and to the west.
    CORE_SHAPE_OUTER_STAIR, // High in the north-west.
    CORE_SHAPE_RAMP,
    CORE_SHAPE_INNER_RAMP,
    CORE_SHAPE_OUTER_RAMP,
    CORE_SHAPE_POST,
    CORE_SHAPE_TORCH,
    CORE_SHAPE_CROSS,
    CORE_SHAPE_FENCE,
    CORE_SHAPE_WALL,
    CORE_SHAPE_PANE,
    CORE_SHAPE_MODEL,
    CORE_SHAPE_COUNT,
} CoreShapeKind;

extern const char *const core_shape_names[CORE_SHAPE_COUNT + 1]; // Ends in NULL. The first is "".

typedef struct {
    uint8_t kind;      // A CoreShapeKind.
    uint8_t thickness; // Of a layer or a post, in sixteenths, or 0 for the usual.
} CoreShape;

// Does it look different when it is turned, while upright?
static inline bool core_shape_has_front(CoreShapeKind kind) {
    return kind == CORE_SHAPE_CUBE || kind == CORE_SHAPE_MODEL ||
           (kind >= CORE_SHAPE_STAIR && kind <= CORE_SHAPE_OUTER_RAMP);
}
// Does it reach out to its neighbours? Bit t of its joins is the way that turn t faces.
static inline bool core_shape_joins(CoreShapeKind kind) {
    return kind >= CORE_SHAPE_FENCE && kind <= CORE_SHAPE_PANE;
}
enum { CORE_JOININGS = 1 << CORE_TURNS };

// Every coordinate is from the cell's lowest corner, and a multiple of 1 / CORE_SHAPE_LATTICE.
enum { CORE_SHAPE_LATTICE = 128 };
enum { CORE_MAX_SHAPE_SIDE = 32, CORE_MAX_PIECES = 512 }; // A ray tests each piece.

// Inside is where normal . point <= offset. The normal is not of unit length.
typedef struct {
    float normal[3], offset;
} CorePlane;

// What is in the box and inside every plane.
typedef struct {
    float low[3], high[3];
    CorePlane planes[2];
    uint8_t plane_count;
    bool is_sheet;     // It is just the part of its one plane that is in the box, with two sides.
    uint16_t material; // Whose looks a model's box has. 0 for the cell's own.
} CorePiece;

typedef struct {
    float low[3], high[3];   // Round all the pieces.
    float shift[3], lean[3]; // Tiles are projected as if a point were at point + shift + y lean.
    float volume;            // Of the pieces' boxes, but half for one that slopes.
    uint8_t covers;          // Bit f is set if the pieces fill all of face f of the cell.
    bool has_slopes;         // Some piece has a plane.
    bool has_own_materials;  // Some piece has one.
    int count;               // At least 1.
    CorePiece pieces[];      // Only those of an inner ramp overlap.
} CoreGeometry;

// Each is freed with free(), and is NULL when out of memory.
// For any shape that is not a model, and that does not fill its cell.
CoreGeometry *core_geometry_create(CoreShape shape, CorePose pose, unsigned joins);
CoreGeometry *core_geometry_posed(const CoreGeometry *upright, CorePose pose);
CoreGeometry *core_geometry_from_pieces(const CorePiece *pieces, int count);

// A pose's height makes a layer of any shape.
static inline CoreShape core_shape_in_pose(CoreShape shape, CorePose pose) {
    return pose.height ? (CoreShape){CORE_SHAPE_LAYER, pose.height} : shape;
}
static inline bool core_shape_is_cube(CoreShape shape) {
    return shape.kind <= CORE_SHAPE_CUBE || shape.thickness == CORE_FULL_HEIGHT;
}

// Where a point lies on the tile of a face, from its left and from its top, each from 0 to 1.
void core_geometry_tile_place(const CoreGeometry *geometry, int face, CoreVec3 point,
                              double place[2]);
// The face whose tile a plane shows: the nearest, and the top or bottom if that is as near.
int core_plane_face(const CorePlane *plane);
#endif
