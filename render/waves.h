// How far the waves on liquids have moved by a picture's time. waves_simd.c gives them a shape.
#ifndef RENDER_WAVES_H
#define RENDER_WAVES_H

// They repeat over so many cells, which keeps their phases exact all over the world.
enum { RENDER_WAVE_PERIOD = 512, RENDER_SWELLS = 2, RENDER_WAVES = 2 };

// How many fit in that period, along x and z, from the longest to the shortest. A swell is the
// whole texture of noise.
static const float render_swell_counts[RENDER_SWELLS][2] = {{-1, 3}, {11, 7}};
static const float render_wave_counts[RENDER_WAVES][2] = {{-170, 201}, {57, -383}};

typedef struct {
    float drifts[RENDER_SWELLS]; // In texels.
    float phases[RENDER_WAVES];  // From 0 to 1.
} RenderWaves;

RenderWaves render_waves_at(double ticks); // At sixty to a second.
#endif
