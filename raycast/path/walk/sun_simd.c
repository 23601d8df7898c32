// Aims at light from far away: the sun, and a panorama's highlights. Paths never find these by
// chance.
#include "raycast/path/walk/lobes.h"
#include "raycast/path/walk/random.h"
#include "raycast/path/walk/stages.h"

#define BOUNCED_ALPHA 0.6f // The sun's reflection is blurred where the eye does not see it.
#define BOUNCED_BRIGHTEST 1.0f

// `light` comes as for a face that looks straight at it.
SIMD_INLINE void aim_far(PathWorker *worker, int first, const PathVertex *vertex, Ints lanes,
                         Floats least_alpha, Ints state, const Floats direction[3],
                         Floats light[3]) {
    const PathFrame *frame = worker->frame;
    const Ints is_indirect =
        path_has(vertex->state, PATH_SETTLED) | ints(-(frame->purpose != PATH_FOR_PICTURE));
    if (!frame->options.view.is_unbiased)
        least_alpha = floats_select(is_indirect, floats(BOUNCED_ALPHA), least_alpha);
    const Floats share =
        PATH_PI * path_density(vertex, floats_max(vertex->alpha, least_alpha), direction);
    lanes &= path_is_positive(share);
    // Shadow rays do not bend, so inside glass they would bring light from where none can come.
    if (path_any(vertex->is_clear))
        lanes &= ~(vertex->is_clear &
                   ints_less(ints(CORE_AIR), ints_load(&worker->paths.rays.medium[first])));
    if (frame->ground.kind == RENDER_PAINTED_GROUND) lanes &= path_is_positive(direction[1]);
    if (!path_any(lanes)) return;
    PATH_EACH_AXIS (channel)
        light[channel] *= share * floats_load(&worker->paths.weight[channel][first]);
    if (!vertex->is_plain) {
        path_clamp(frame, vertex->is_glossy, PATH_BRIGHTEST, light);
        path_clamp(frame, vertex->is_glossy & is_indirect, BOUNCED_BRIGHTEST, light);
        lanes &=
            ~vertex->is_glossy | floats_less(floats(1e-6f * frame->white), path_brightest(light));
    }
    path_ask_shadow(worker, first, lanes, state, vertex->place, direction, floats(INFINITY), light);
    const Ints catches = lanes & path_has(vertex->state, PATH_CATCHES_SHADOW);
    if (!path_any(catches)) return;
    PATH_EACH_AXIS (channel) light[channel] = -light[channel];
    path_deposit(worker, catches, state, light);
}

void path_aim_at_sun(PathWorker *worker) {
    const PathSun sun = worker->frame->sun;
    PATH_EACH_VECTOR (first, worker->count) {
        PathVertex vertex;
        path_load_vertex(worker, first, &vertex);
        const PathDice dice = path_dice(worker, first);
        const Floats drop = path_roll(&dice, PATH_SUN_U) * sun.cap;
        Floats x, y, direction[3], light[3];
        path_on_circle(path_roll(&dice, PATH_SUN_V), drop * (2.0f - drop), &x, &y);
        PATH_EACH_AXIS (axis) {
            direction[axis] =
                x * sun.axes[0][axis] + y * sun.axes[1][axis] + (1.0f - drop) * sun.axes[2][axis];
            light[axis] = floats(sun.light[axis]);
        }
        aim_far(worker, first, &vertex, vertex.live, floats(sun.least_alpha), vertex.state,
                direction, light);
    }
    worker->sun_rays += (uint64_t)worker->shadows.count;
    path_cast_shadows(worker, false, false);
}

// A mirror that the eye sees shows the whole panorama, so it does not aim.
void path_aim_at_highlights(PathWorker *worker) {
    const PathHighlight *highlights = worker->frame->highlights.at;
    PATH_EACH_VECTOR (first, worker->count) {
        PathVertex vertex;
        path_load_vertex(worker, first, &vertex);
        const PathDice dice = path_dice(worker, first);
        const Ints at = ints_truncate(path_roll(&dice, worker->frame->sun.shines ? PATH_HIGHLIGHT
                                                                                 : PATH_SUN_U) *
                                      (float)PATH_HIGHLIGHTS) *
                        (int32_t)(sizeof *highlights / sizeof(float));
        Floats direction[3], light[3];
        PATH_EACH_AXIS (axis) {
            direction[axis] = (Floats)ints_gather(&highlights->direction[axis], &at);
            light[axis] = (Floats)ints_gather(&highlights->light[axis], &at);
        }
        aim_far(worker, first, &vertex, path_has(vertex.state, PATH_HAS_BOUNCED),
                floats(PATH_LEAST_ROUGH_ALPHA), vertex.state, direction, light);
    }
    path_cast_shadows(worker, false, false);
}
