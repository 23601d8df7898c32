// The table of backends.
#ifndef ENGINE_RENDERER_BACKENDS_H
#define ENGINE_RENDERER_BACKENDS_H
#include "render/backend.h"

const RenderBackend *engine_backend(int row); // NULL past either end. Row 0 is the default.
int engine_backend_count(void);
#endif
