// What lies behind and under the cells: haze, sky and ground.
#include "raycast/path/walk/arrival.h"
#include "raycast/shade/sky.h"

// Haze is daylight, and must not light up a cave. So it starts only beyond the size of a room.
#define HAZE_START 48.0f
#define HAZE_RAMP 128.0f
#define GROUND_LIFT 0x1p-10f

SIMD_INLINE void sky_seen(const PathFrame *frame, const PathArrival *arrival, Ints lanes,
                          RaycastColors *sky) {
    RaycastVec3 towards;
    PATH_EACH_AXIS (axis)
        towards.of[axis] = floats_select(lanes, arrival->direction[axis], floats(axis == 0));
    raycast_sky_colors(&frame->sky, &towards, 1, sky);
}

// How much of a background other than the sky each lane shows. Alpha has no colour, so what
// coloured glass lets by over that is the sky's light.
SIMD_INLINE Floats share_of_background(const PathFrame *frame, const PathArrival *arrival) {
    if (frame->options.view.background == RENDER_BACKGROUND_SKY) return floats(0);
    const Floats least =
        floats_min(floats_min(arrival->weight[0], arrival->weight[1]), arrival->weight[2]);
    const Ints shows = arrival->is_seen & ~path_has(arrival->chain, PATH_IS_MIRRORED) &
                       ints_equal(arrival->medium, ints(CORE_AIR));
    return raycast_where(shows, floats_min(least, floats(1)));
}

SIMD_INLINE void take_alpha(PathWorker *worker, const PathArrival *arrival, Ints lanes,
                            Floats share) {
    for (unsigned rest = ints_sign_bits(lanes); rest; rest &= rest - 1) {
        const int lane = __builtin_ctz(rest);
        worker->samples.alpha[arrival->state[lane] & (PATH_BATCH - 1)] *= 1 - share[lane];
    }
}

SIMD_INLINE void add_haze(const PathFrame *frame, PathArrival *arrival, Ints lanes,
                          Floats light[3]) {
    const Floats share = floats_clamp((arrival->travelled - HAZE_START) * (1 / HAZE_RAMP), 0, 1);
    RaycastColors color = {{light[0], light[1], light[2]}},
                  through = {{arrival->weight[0], arrival->weight[1], arrival->weight[2]}};
    raycast_pass_through_air(&frame->sky, arrival->direction,
                             raycast_where(lanes, arrival->time * share), &color, &through);
    path_choose(lanes, color.of, light);
    path_choose(lanes, through.of, arrival->weight);
}

void path_see_through_air(PathWorker *worker, PathArrival *arrival) {
    const PathFrame *frame = worker->frame;
    const Ints at_thing = arrival->is_seen & (arrival->at_cell | arrival->at_object) &
                          ints_equal(arrival->medium, ints(CORE_AIR));
    const Ints leaves = arrival->is_seen & ~(arrival->at_cell | arrival->at_object |
                                             arrival->at_ground | arrival->in_medium);
    const Floats faded = floats_select(
        leaves, floats(1), raycast_where(at_thing, raycast_fade(&frame->sky, arrival->time)));
    const Floats hidden = share_of_background(frame, arrival);
    const Ints fades = path_is_positive(faded),
               shows_sky = fades & floats_less(hidden, path_brightest(arrival->weight));
    Floats light[3] = {floats(0), floats(0), floats(0)};
    take_alpha(worker, arrival, fades & path_is_positive(hidden), faded * hidden);
    if (path_any(shows_sky)) {
        RaycastColors sky;
        sky_seen(frame, arrival, fades, &sky);
        PATH_EACH_AXIS (channel)
            light[channel] = raycast_where(shows_sky, (arrival->weight[channel] - hidden) * faded *
                                                          sky.of[channel]);
    }
    PATH_EACH_AXIS (channel) arrival->weight[channel] *= 1.0f - faded;
    const Ints is_hazy = frame->sky.haze_density > 0 ? at_thing : ints(0);
    if (path_any(is_hazy)) add_haze(frame, arrival, is_hazy, light);
    if (path_any(fades | is_hazy)) path_deposit(worker, fades | is_hazy, arrival->state, light);
}

// A ground that is not painted shows the backdrop, dimmed by the share of light that it lacks. A
// path counts only what it lacks, so that far from the model there is no noise at all.
void path_touch_ground(PathWorker *worker, PathArrival *arrival) {
    const PathFrame *frame = worker->frame;
    const PathGround *ground = &frame->ground;
    const Ints lanes = arrival->at_ground;
    const PathDice dice = path_dice(worker, arrival->first);
    const Floats hidden = raycast_where(lanes, share_of_background(frame, arrival));
    const Ints is_alpha = floats_less(path_roll(&dice, PATH_CHOICE), hidden);
    PATH_EACH_AXIS (channel)
        arrival->weight[channel] = floats_select(
            is_alpha, floats(1), (arrival->weight[channel] - hidden) / (1.0f - hidden));
    const Ints is_backdrop = ground->kind == RENDER_SHADOW_GROUND ? lanes & ~is_alpha : ints(0);
    Floats place[3], normal[3], albedo[3];
    PATH_EACH_AXIS (axis) {
        place[axis] = axis == 1 ? floats(ground->height + GROUND_LIFT)
                                : arrival->origin[axis] + arrival->time * arrival->direction[axis];
        normal[axis] = floats(axis == 1);
        albedo[axis] = floats_select(is_alpha, floats(-ground->inverse_light[axis]),
                                     floats(ground->albedo[axis]));
    }
    if (path_any(is_backdrop)) {
        RaycastColors sky;
        sky_seen(frame, arrival, is_backdrop, &sky);
        PATH_EACH_AXIS (channel) {
            albedo[channel] = floats_select(
                is_backdrop, sky.of[channel] * ground->inverse_light[channel], albedo[channel]);
            sky.of[channel] *= arrival->weight[channel];
        }
        path_deposit(worker, is_backdrop, arrival->state, sky.of);
    }
    take_alpha(worker, arrival, is_alpha, floats(1));
    path_choose(lanes, place, arrival->contact.place);
    path_choose(lanes, normal, arrival->contact.normal);
    path_choose(lanes, normal, arrival->bumped);
    path_choose(lanes, albedo, arrival->albedo);
    arrival->state |= (is_alpha | is_backdrop) & PATH_CATCHES_SHADOW;
    arrival->plane = ints_select(lanes, ints(-1) + is_alpha, arrival->plane);
}
