#include "game/replica/guest/track.h"

// Beyond the interval: enough for one lost snapshot.
enum { SPARE_TICKS = GAME_ROUND_TICKS + 1, LONGEST_INTERVAL = 60, MOST_LAG = 90 };
#define CATCHING_UP 0.05  // The share of its lag that is made up in a tick,
#define MOST_HASTE 0.3    // and the most ticks.
#define JUMPING_SPEED 2.0 // In cells a tick.

void game_track_add(GameTrack *track, GameWaypoint waypoint, bool is_at_rest) {
    GameWaypoint *last = track->count ? &track->at[track->count - 1] : NULL;
    if (last && waypoint.clock < last->clock) return;
    if (!last) {
        track->interval = GAME_ROUND_TICKS;
        track->shown = waypoint.clock;
    } else if (waypoint.clock == last->clock) {
        track->count--;
    } else if (track->is_at_rest && track->shown >= last->clock) {
        // It stood there until not long ago.
        track->at[0] =
            (GameWaypoint){fmax(last->clock, waypoint.clock - track->interval), last->placement};
        track->count = 1;
        track->shown = track->at[0].clock - SPARE_TICKS;
    } else if (!is_at_rest) {
        track->interval +=
            (fmin(waypoint.clock - last->clock, LONGEST_INTERVAL) - track->interval) / 3;
    }
    if (track->count == GAME_TRACK_LENGTH)
        memmove(track->at, track->at + 1, (size_t)--track->count * sizeof *track->at);
    track->at[track->count++] = waypoint;
    track->is_at_rest = is_at_rest;
}

static GamePlacement mix(const GamePlacement *from, const GamePlacement *to, GameThingKey key,
                         double share) {
    GamePlacement mixed = {
        .position = core_vec3_add(
            from->position,
            core_vec3_scale(core_vec3_subtract(to->position, from->position), share))};
    double likeness = 0;
    for (int i = 0; i < 4; i++) likeness += from->turn[i] * to->turn[i];
    // A quaternion and its negative are one turn.
    const double sign = key < 0 && likeness < 0 ? -1 : 1;
    for (int i = 0; i < 4; i++) {
        const double gap = to->turn[i] - sign * from->turn[i];
        mixed.turn[i] = to->turn[i] - (1 - share) * (key < 0 ? gap : game_wrap_degrees(gap));
    }
    return mixed;
}

bool game_track_advance(GameTrack *track, GameThingKey key, double now, GamePlacement *placement) {
    const GameWaypoint *last = &track->at[track->count - 1];
    const double before = track->shown, lag = now - track->interval - SPARE_TICKS - before - 1;
    track->shown +=
        lag > MOST_LAG ? lag : 1 + core_clamp_real(lag * CATCHING_UP, -MOST_HASTE, MOST_HASTE);
    track->shown = fmin(track->shown, last->clock);
    const GameWaypoint *to = track->at;
    while (to < last && to->clock < track->shown) to++;
    *placement = to->placement;
    if (to == track->at || before >= last->clock) return false;
    const GameWaypoint *from = to - 1;
    const double ticks = to->clock - from->clock;
    const CoreVec3 way = core_vec3_subtract(to->placement.position, from->placement.position);
    if (core_vec3_length(way) > JUMPING_SPEED * ticks) return true;
    if (track->shown < to->clock)
        *placement =
            mix(&from->placement, &to->placement, key, (track->shown - from->clock) / ticks);
    return false;
}
