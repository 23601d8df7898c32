// Meshes of all the land in view, and of only what shows, as backends.
#ifndef TRIANGLE_BACKENDS_H
#define TRIANGLE_BACKENDS_H
#include "render/backend.h"

extern const RenderBackend triangle_backend, triangle_hybrid_backend;
#endif
