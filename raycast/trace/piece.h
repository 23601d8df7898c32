// Which part of a shaped cell a ray has hit, in one word. It is 0 for a cube.
#ifndef RAYCAST_TRACE_PIECE_H
#define RAYCAST_TRACE_PIECE_H
#include "core/cells/material.h"

// From its lowest bit: 1 or 2 for a plane of the piece, or 0 for a side of its box; whether the
// piece is more than a box of the cell's material; its number; and the cell's id.
enum { RAYCAST_PIECE_PLANE = 3, RAYCAST_ODD_PIECE = 4, RAYCAST_PIECE_SHIFT = 3 };
_Static_assert(CORE_MAX_PIECES << RAYCAST_PIECE_SHIFT <= 1 << 16, "the id needs the upper half");

static inline int32_t raycast_piece_word(CoreMaterialId id, int number, const CorePiece *piece) {
    const uint32_t odd = piece->plane_count || piece->material ? RAYCAST_ODD_PIECE : 0;
    return (int32_t)((uint32_t)id << 16 | (uint32_t)number << RAYCAST_PIECE_SHIFT | odd);
}

typedef struct {
    const CoreGeometry *geometry;
    const CorePiece *piece;
    const CorePlane *plane;  // NULL on a side of its box.
    CoreMaterialId material; // The cell's, or that of a model's box.
} RaycastPiece;

static inline RaycastPiece raycast_read_piece(const CorePalette *palette, int32_t word) {
    const CoreMaterialId id = (CoreMaterialId)((uint32_t)word >> 16);
    const CoreGeometry *geometry = palette->variants[id].geometry;
    const CorePiece *piece = &geometry->pieces[(word & 0xffff) >> RAYCAST_PIECE_SHIFT];
    const int plane = word & RAYCAST_PIECE_PLANE;
    return (RaycastPiece){geometry, piece, plane ? &piece->planes[plane - 1] : NULL,
                          piece->material ? piece->material : id};
}

// A plane's normal against a direction. It is not of unit length.
static inline CoreVec3 raycast_normal_against(const CorePlane *plane, const float direction[3]) {
    const CoreVec3 normal = core_vec3(plane->normal[0], plane->normal[1], plane->normal[2]);
    const double along = core_vec3_dot(normal, core_vec3(direction[0], direction[1], direction[2]));
    return along > 0 ? core_vec3_scale(normal, -1) : normal;
}

// Has it parts, or holes, that are much smaller than a cell? A few rays may all miss them.
static inline bool raycast_shape_is_fine(const CorePalette *palette, CoreMaterialId id) {
    const CoreVariant *variant = &palette->variants[id];
    return variant->is_cut_out || palette->materials[id].shape.kind == CORE_SHAPE_MODEL ||
           (!variant->geometry->covers && variant->geometry->volume < 0.3f);
}
#endif
