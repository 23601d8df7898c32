// The cameras and the light that a model's file has saved, in the model's own space.
#ifndef FORMATS_COMMON_VIEWS_H
#define FORMATS_COMMON_VIEWS_H
#include "core/base/error.h"
#include "core/math/maths.h"

#include <limits.h>

enum { FORMAT_MOST_VIEWS = 64 };

typedef struct {
    int number;
    char name[64];        // Printable, and perhaps empty.
    bool has_camera;      // Otherwise the model is framed as usual, with this `fov`.
    CoreVec3 eye, target; // Inside the world, and apart.
    double fov, ortho_height;
    const char *loss; // What we cannot show of it, as "its roll"; or NULL.
} FormatView;

// Every number is within what a VxkView allows.
typedef struct {
    FormatView of[FORMAT_MOST_VIEWS];
    int count;
    bool has_light;       // Otherwise the rest means nothing, but for `doubt`.
    VxkLighting lighting; // Its panorama, which may not be there, is the next.
    char panorama[PATH_MAX];
    double sun_azimuth, sun_elevation;
    double exposure, bloom;
    double blur;     // The lens's width over the distance that is in focus.
    CoreError doubt; // The first thing that could not be read, for whoever uses a view. Or empty.
} FormatViews;
#endif
