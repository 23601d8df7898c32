// Where the sun and the moon stand, and which of them casts the shadows.
#ifndef RENDER_DAYLIGHT_H
#define RENDER_DAYLIGHT_H
#include "render/options.h"

// Below this the sun gives no direct light, and the full moon opposite to it takes over.
#define RENDER_DUSK_ELEVATION (-3.0)

bool render_is_moonlit(const RenderScene *scene);
CoreVec3 render_daylight_direction(const RenderScene *scene); // Towards the sun or the moon.

// What a cell gets of the light from all round, given svo_sky_light. An exhibit has no dark
// corners.
static inline float render_daylight_share(const RenderScene *scene, float sky) {
    return scene->is_model ? 1 : 1 - (1 - (float)scene->ambient) * (1 - sky);
}

// The level of detail of the cells round a thing, where a pixel spans so many.
static inline int render_detail_at(const RenderView *view, double span) {
    int detail = 0;
    while (detail < CORE_MAX_DETAIL && span * view->lod >= 2 << detail) detail++;
    return detail;
}

// A moving sun would make all cached light wrong in every frame. So shadows move in small steps,
// and patches of the world take each step in turn, by their phase.
enum { RENDER_PHASES = 32 };

typedef struct {
    CoreVec3 directions[2]; // Of the last step, and of the next.
    int phases_ahead;       // Those below this have taken the next.
} RenderShadows;

RenderShadows render_shadows_for(const RenderScene *scene);

// Of the cell at (x, y, z) in cells of its level of detail, as unsigned words or vectors of them.
// Only their lowest six bits count, which up to this level are the same from any anchor of the face
// cache. Coarser cells all have phase 0.
enum { RENDER_MOST_PHASED_DETAIL = 10 };
#define RENDER_PHASE_AT(x, y, z)                                                                   \
    ((((x) >> 3 & 7) + ((z)&24) + 13 * ((y) >> 3 & 7)) & (RENDER_PHASES - 1))

static inline int render_phase(uint32_t x, uint32_t y, uint32_t z, int detail) {
    return detail > RENDER_MOST_PHASED_DETAIL ? 0 : (int)RENDER_PHASE_AT(x, y, z);
}

static inline bool render_is_ahead(const RenderShadows *shadows, CoreCell cell, int detail) {
    return render_phase((uint32_t)(cell.x >> detail), (uint32_t)(cell.y >> detail),
                        (uint32_t)(cell.z >> detail), detail) < shadows->phases_ahead;
}
#endif
