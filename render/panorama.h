// Where the texels of a RenderLighting's panorama lie in the sky.
#ifndef RENDER_PANORAMA_H
#define RENDER_PANORAMA_H
#include "render/options.h"

// A unit vector. `x` runs from 0 to the panorama's width and `y` from 0, straight up, to its
// height, so the first texel's middle is at (0.5, 0.5).
CoreVec3 render_panorama_direction(const RenderLighting *lighting, double x, double y);
// The light on open, level ground, over pi, at a strength of 1. It reads half of the texels.
void render_panorama_skylight(const CoreImage *panorama, float skylight[3]);
#endif
