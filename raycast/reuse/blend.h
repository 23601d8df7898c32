// Fills a picture from one fresh pixel in four and the last picture.
#ifndef RAYCAST_REUSE_BLEND_H
#define RAYCAST_REUSE_BLEND_H
#include "raycast/frame/part.h"

// A block of the picture is one vector of fresh pixels. Those reach one block beyond every side.
enum { RAYCAST_BLOCK_WIDTH = 8, RAYCAST_BLOCK_HEIGHT = 4 };

// A block that needs more showed something else in the last picture. Each channel is clamped alone,
// so that thing's hue would stay behind wherever the fresh pixels vary, as on a texture.
enum { RAYCAST_MOST_BLOCK_CORRECTION = 20 * RAYCAST_BLOCK_WIDTH * RAYCAST_BLOCK_HEIGHT };

typedef struct {
    const CoreImage *fresh;
    const RaycastTileDepths *depths; // Of its tiles.
    int phase_x, phase_y;            // 0 or 1: the picture's first column and row that are fresh.
    const CoreCamera *camera, *last_camera;
    const CoreImage *last; // NULL if there is none.
    CoreImage *picture;
} RaycastBlend;

// Each old pixel is kept within the colours of the two or four fresh ones that it lies between; any
// more would make combs of edges. Fills one row of tiles, and gives the sum of each one's
// corrections.
void raycast_blend_row_portable(const RaycastBlend *blend, int row, uint32_t *corrections);
void raycast_blend_row_avx2(const RaycastBlend *blend, int row, uint32_t *corrections);
#endif
