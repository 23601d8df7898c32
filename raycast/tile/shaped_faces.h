// What lighting needs to know of hits on shaped cells. Such a hit takes the cached light of the
// face of its cell that it looks most towards.
#ifndef RAYCAST_TILE_SHAPED_FACES_H
#define RAYCAST_TILE_SHAPED_FACES_H
#include "raycast/frame/frame.h"
#include "raycast/light/faces.h"

// For a surface that was placed as if on a cube. `within` is the hit from its cell's corner.
#define raycast_place_on_shapes SIMD_NAME(raycast_place_on_shapes)
void raycast_place_on_shapes(const RaycastFrame *frame, const RaycastRays *rays, Ints pieces,
                             const Floats within[3], RaycastSurface *surface);

// Puts the materials of models' boxes in place of their cells', once the light is found.
#define raycast_color_pieces SIMD_NAME(raycast_color_pieces)
void raycast_color_pieces(const RaycastFrame *frame, const RaycastLanes *found,
                          RaycastSurface surfaces[RAYCAST_VECTORS]);

// Where rays to the sun start from a shaped face, so as to tell whether a shadow crosses it. Gives
// their number, which is 0 if no few can tell.
enum { RAYCAST_MOST_FACE_RAYS = 36 };
#define raycast_sample_shape SIMD_NAME(raycast_sample_shape)
int raycast_sample_shape(const CorePalette *palette, const RaycastFace *face,
                         RaycastOrigin origins[RAYCAST_MOST_FACE_RAYS]);
#endif
