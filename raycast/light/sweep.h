// Drops from a table the faces whose light some changed boxes may have made wrong.
#ifndef RAYCAST_LIGHT_SWEEP_H
#define RAYCAST_LIGHT_SWEEP_H
#include "raycast/light/face_table.h"

// More changes than this are joined, as each box costs a test an entry.
enum { RAYCAST_SWEPT_BOXES = 4 };

typedef struct {
    float low[RAYCAST_SWEPT_BOXES][3], high[RAYCAST_SWEPT_BOXES][3]; // From the cache's anchor.
    int count;
    float inverse_suns[2][3]; // As in RenderShadows.
    float spread;             // How much a box grows for each cell of distance from a face.
} RaycastChanged;

// The lines all take the sun of this index. No other thread may use them meanwhile.
typedef void RaycastSweep(RaycastTableLine *lines, size_t count, const RaycastChanged *changed,
                          int sun);
RaycastSweep raycast_sweep_portable, raycast_sweep_avx2, raycast_sweep_avx512;
#endif
