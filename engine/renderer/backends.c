#include "engine/renderer/backends.h"

#include "raycast/backends/backends.h"
#include "raycast/path/backend.h"
#include "triangle/backends.h"

// Path tracers and references come last: the window offers the rows before them.
static const RenderBackend *const backends[] = {
    &raycast_backend, &triangle_backend,          &triangle_hybrid_backend,
    &path_backend,    &raycast_reference_backend,
};

int engine_backend_count(void) { return (int)CORE_COUNT(backends); }

const RenderBackend *engine_backend(int row) {
    return row >= 0 && row < engine_backend_count() ? backends[row] : NULL;
}
