// The raycaster, and its cell-by-cell reference, as backends.
#ifndef RAYCAST_BACKENDS_BACKENDS_H
#define RAYCAST_BACKENDS_BACKENDS_H
#include "render/backend.h"

extern const RenderBackend raycast_backend, raycast_reference_backend;
#endif
