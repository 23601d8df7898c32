#ifndef RAYCAST_PATH_BACKEND_H
#define RAYCAST_PATH_BACKEND_H
#include "render/backend.h"

extern const RenderBackend path_backend;
#endif
