// The bright parts of a panorama, such as its sun, which paths would seldom find by chance. They
// find the panorama only up to a cap, and aim at all that is above it.
#ifndef RAYCAST_PATH_LIGHT_HIGHLIGHTS_H
#define RAYCAST_PATH_LIGHT_HIGHLIGHTS_H
#include "render/options.h"

enum { PATH_HIGHLIGHTS = 1 << 14 };

typedef struct {
    float direction[3];
    float light[3]; // As a sun's, if it stood for all of them.
} PathHighlight;

// Starts as {0}, and its owner frees `at`.
typedef struct {
    PathHighlight *at; // NULL if nothing is above the cap.
    float cap;
    float on_ground[3]; // Their light on open, level ground.
} PathHighlights;

// False when out of memory.
bool path_find_highlights(PathHighlights *highlights, const RenderLighting *lighting);
#endif
