// The ways in which a frame is drawn. See reuse.h.
#ifndef RAYCAST_REUSE_DRAWING_H
#define RAYCAST_REUSE_DRAWING_H

enum { RAYCAST_RESTING_SAMPLES = 3 };

typedef enum { RAYCAST_DRAW_WHOLE, RAYCAST_DRAW_QUARTER, RAYCAST_DRAW_RESTING } RaycastDrawing;
#endif
