// The glare round what is brighter than white.
#ifndef RAYCAST_PATH_PICTURE_BLOOM_H
#define RAYCAST_PATH_PICTURE_BLOOM_H
#include <stdbool.h>

// Spreads a share of the light above 1 over the picture, and keeps its sum but for what passes the
// edges. `planes` are red, green, blue and alpha, one after another. False when out of memory.
bool path_bloom(float *planes, int width, int height, float share);
#endif
