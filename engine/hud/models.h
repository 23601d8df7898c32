// A ray against a small model, in the plainest way.
#ifndef ENGINE_HUD_MODELS_H
#define ENGINE_HUD_MODELS_H
#include "core/cells/instance.h"
#include "core/cells/shape_ray.h"

typedef struct {
    CoreVec3 origin, direction;
    double farthest; // In lengths of the direction.
    bool passes_clear_cells;
} EngineModelRay;

// The hit's normal is in the world's axes.
bool engine_trace_model(const CorePalette *palette, const CoreInstance *instance,
                        const EngineModelRay *ray, CoreShapeHit *hit);
#endif
