// How far the waves on liquids have moved by a picture's time. ripples_simd.c gives them a shape.
#ifndef RAYCAST_SHADE_WAVES_H
#define RAYCAST_SHADE_WAVES_H

// They repeat over so many cells, which keeps their phases exact all over the world.
enum { RAYCAST_WAVE_PERIOD = 512, RAYCAST_SWELLS = 2, RAYCAST_WAVES = 2 };

// How many fit in that period, along x and z, from the longest to the shortest. A swell is the
// whole texture of noise.
static const float raycast_swell_counts[RAYCAST_SWELLS][2] = {{-1, 3}, {11, 7}};
static const float raycast_wave_counts[RAYCAST_WAVES][2] = {{-170, 201}, {57, -383}};

typedef struct {
    float drifts[RAYCAST_SWELLS]; // In texels.
    float phases[RAYCAST_WAVES];  // From 0 to 1.
} RaycastWaves;

RaycastWaves raycast_waves_at(double ticks); // At sixty to a second.
#endif
