// From the end of each ray to the path's next vertex: what it has come to, the light that it finds
// there, the lobe that it takes, and whether it goes on.
#include "raycast/path/walk/arrival.h"
#include "raycast/path/walk/lobes.h"

#define FARTHEST_GROUND 1e6f
#define IGNORED_BRIGHTEST 0.5f // For lamps whose light is too faint to aim at.
#define SECTION_LIGHT 0.6f     // Of the sky's, on a cell that a parallel view cuts open.
#define BOUNCED_ALPHA 0.25f    // Metal blurs what it throws on other things, or that would sparkle.
#define TEXEL_SHINE 0.3f       // At full gloss.
#define CRISP_PIXELS 5.0f      // Narrower cells are filtered with those at about their distance.
#define USUAL_PATCH 4.0f       // In cells of its level of detail. A short ray takes a smaller one.
#define PATCHES_AWAY 1.5f      // A nearer patch would show its edges.
enum { TRAPPED_PATH = 20 };
enum { LONG_PATH = 64 }; // From here on, even a path that loses nothing may end.

SIMD_INLINE void load_paths(const PathWorker *worker, int first, int count, PathArrival *arrival) {
    const PathStates *paths = &worker->paths;
    const bool has_clear = worker->frame->finishes->has_clear;
    arrival->first = first;
    arrival->live = path_lanes_before(first, count);
    arrival->state = ints_load(&paths->state[first]) & PATH_LASTING_STATE;
    arrival->is_seen = arrival->live & ~path_has(arrival->state, PATH_HAS_BOUNCED);
    arrival->medium =
        has_clear ? arrival->live & ints_load(&paths->rays.medium[first]) : ints(CORE_AIR);
    arrival->chain = ints_load(&paths->chain[first]);
    PATH_LOAD(paths->rays.origin, first, arrival->origin);
    PATH_LOAD(paths->rays.direction, first, arrival->direction);
    PATH_LOAD(paths->weight, first, arrival->weight);
}

// Finds the first of the hit, the ground and the end of a free flight.
SIMD_INLINE void find_end(const PathWorker *worker, PathArrival *arrival) {
    const PathFrame *frame = worker->frame;
    const int first = arrival->first;
    const float range = frame->purpose == PATH_FOR_PICTURE ? (float)frame->options.view.distance
                                                           : frame->survey_range;
    Floats time = raycast_key_times(ints_load(&worker->hits.key[first]));
    Ints hits = arrival->live & floats_less(time, floats(worker->depth == 0 ? range : INFINITY));
    time = floats_select(hits, floats_max(time, floats(0)), floats(INFINITY));
    arrival->at_ground = arrival->in_medium = ints(0);
    if (frame->ground.kind != RENDER_NO_GROUND) {
        const Floats height = arrival->origin[1] - frame->ground.height;
        const Floats landing = height / -arrival->direction[1];
        const Ints may_land =
            frame->ground.kind == RENDER_PAINTED_GROUND ? arrival->live : arrival->is_seen;
        arrival->at_ground = may_land & path_is_positive(floats_min(height, landing)) &
                             floats_less(landing, floats_min(time, floats(FARTHEST_GROUND)));
        time = floats_select(arrival->at_ground, landing, time);
    }
    if (path_any(-arrival->medium)) {
        const Floats flight = floats_load(&worker->paths.rays.limit[first]);
        arrival->in_medium = ints_less(ints(CORE_AIR), arrival->medium) & floats_less(flight, time);
        arrival->at_ground &= ~arrival->in_medium;
        time = floats_select(arrival->in_medium, flight, time);
    }
    hits &= ~(arrival->at_ground | arrival->in_medium);
    arrival->at_object =
        frame->objects.count ? hits & ~(ints_load(&worker->objects_met[first]) >> 31) : ints(0);
    arrival->at_cell = hits & ~arrival->at_object;
    arrival->time = raycast_where(hits | arrival->at_ground | arrival->in_medium, time);
    arrival->travelled = floats_load(&worker->paths.travelled[first]) + arrival->time;
}

SIMD_INLINE void absorb(const PathFrame *frame, PathArrival *arrival) {
    const Ints places = path_finish_places(arrival->medium);
    PATH_EACH_AXIS (channel)
        arrival->weight[channel] *=
            path_decay(arrival->time * PATH_FINISH_CHANNEL(frame, places, absorption, channel));
}

// A parallel view may start inside cells. It goes on through clear ones, and shows the others flat.
static void cut_open(PathWorker *worker, PathArrival *arrival, Ints lanes) {
    const PathFrame *frame = worker->frame;
    Floats light[3];
    PATH_EACH_AXIS (channel)
        light[channel] = arrival->albedo[channel] * (SECTION_LIGHT * frame->sky.skylight[channel]);
    if (frame->camera.is_parallel) path_deposit(worker, lanes, arrival->state, light);
    arrival->live &= ~lanes;
}

SIMD_INLINE void paint(const PathFrame *frame, PathArrival *arrival) {
    const Ints is_top = ints_equal(arrival->contact.face, ints(CORE_TOP_FACE));
    const Ints at = 4 * arrival->material + (is_top & 2);
    Ints words[2];
    ints_gather_pairs(frame->finishes->paints, &at, &words[0], &words[1]);
    PATH_EACH_AXIS (channel)
        arrival->albedo[channel] =
            floats_from_ints(words[channel / 2] >> 16 * (channel % 2) & PATH_MOST_ALBEDO) *
            (1.0f / PATH_MOST_ALBEDO);
    arrival->traits = (arrival->at_cell | arrival->at_object) & (Ints)((Uints)words[1] >> 16);
}

// Small cells would each be a plane of their own, too small to filter.
SIMD_INLINE Ints name_plane(const PathFrame *frame, const PathArrival *arrival) {
    const PathContact *contact = &arrival->contact;
    // Pieces lie on a finer lattice.
    const Floats height = frame->has_shapes
                              ? 16.0f * raycast_dot(contact->normal, contact->place)
                              : raycast_along_axis(contact->face >> 1, contact->place);
    const Floats span = path_pixel_span(frame, arrival) * CRISP_PIXELS;
    const Ints is_crisp = floats_less(span, contact->size) | ints(-frame->options.scene.is_model);
    return ints_select(is_crisp, ints_round(floats_clamp(height, -0x1p30f, 0x1p30f)),
                       ints(0x5bd1e995));
}

SIMD_INLINE void touch_things(PathWorker *worker, PathArrival *arrival) {
    const PathFrame *frame = worker->frame;
    const Ints lanes = arrival->at_cell | arrival->at_object;
    PathContact *contact = &arrival->contact;
    path_touch_cell(worker, arrival->first, arrival->origin, arrival->direction, arrival->time,
                    contact);
    arrival->material = lanes & ints_load(&worker->hits.material[arrival->first]) & 0xffff;
    arrival->plane = name_plane(frame, arrival);
    arrival->emits = false;
    arrival->cover = arrival->gloss = floats(0);
    const bool has_objects = path_any(arrival->at_object);
    if (!has_objects) paint(frame, arrival);
    const int seen_traits = PATH_MOST_VARIATION | PATH_IS_TEXTURED | PATH_IS_LIQUID;
    const bool has_details =
        has_objects || (frame->options.scene.heat && frame->options.scene.heat->count > 0) ||
        path_any(
            path_has(arrival->traits & ((arrival->is_seen & seen_traits) | PATH_GLOWS), 0xffff) |
            (arrival->is_seen & -arrival->medium));
    PathCellFrame cell;
    if (has_details) {
        cell.flash = floats(0);
        PATH_EACH_AXIS (side) {
            const Floats low = floats_from_ints(ints_load(&worker->hits.low[side][arrival->first]));
            cell.within[side] = (contact->place[side] - low) / contact->size;
            PATH_EACH_AXIS (axis) cell.axes[side][axis] = floats(side == axis);
        }
    }
    if (has_objects) {
        path_touch_objects(worker, arrival, &cell);
        paint(frame, arrival);
    }
    PATH_EACH_AXIS (axis) arrival->bumped[axis] = contact->normal[axis];
    if (has_details) path_add_details(worker, arrival, &cell);
}

static PathZoneName zone_hit(const PathWorker *worker, const PathArrival *arrival, int lane) {
    const int index = arrival->first + lane,
              detail = worker->hits.material[index] >> PATH_DETAIL_SHIFT;
    const CoreCell low = core_cell(worker->hits.low[0][index], worker->hits.low[1][index],
                                   worker->hits.low[2][index]);
    return (PathZoneName){
        core_cell_align(core_cell_add(low, worker->frame->map->anchor), PATH_ZONE_LEVEL + detail),
        detail};
}

static void note_zones(PathWorker *worker, const PathArrival *arrival) {
    for (unsigned rest = ints_sign_bits(arrival->at_cell); rest; rest &= rest - 1)
        worker->lacks_memory |=
            !path_zone_set_add(&worker->zones_met, zone_hit(worker, arrival, __builtin_ctz(rest)));
}

// The lanes at a lamp that can be aimed at.
SIMD_INLINE Ints find_listed(const PathWorker *worker, const PathArrival *arrival) {
    const PathFrame *frame = worker->frame;
    if (frame->lamps.count == 0) return ints(0);
    Ints lanes = arrival->at_cell & path_has(arrival->traits, PATH_GLOWS);
    if (frame->has_shapes)
        lanes &= ~arrival->contact.on_piece |
                 path_has(ints_load(&worker->shapes.surface[arrival->first]), PATH_ON_LISTED_PIECE);
    if (path_map_is_whole(frame->map)) return lanes;
    for (unsigned rest = ints_sign_bits(lanes); rest; rest &= rest - 1) {
        const int lane = __builtin_ctz(rest);
        lanes[lane] = -path_zone_set_has(&frame->lamps.zones, zone_hit(worker, arrival, lane));
    }
    return lanes;
}

static void add_glow(PathWorker *worker, const PathArrival *arrival) {
    const PathFrame *frame = worker->frame;
    const Ints is_listed = find_listed(worker, arrival),
               places = path_finish_places(arrival->material);
    const Ints was_aimed_at =
        is_listed & path_is_positive(floats_load(&worker->paths.rivalry[arrival->first]));
    const Floats share =
        floats_select(was_aimed_at,
                      path_share_of_chance(floats_load(&worker->paths.rivalry[arrival->first]),
                                           floats_load(&worker->paths.blur[arrival->first]),
                                           arrival->travelled * arrival->travelled,
                                           PATH_FINISH(frame, places, brightness)),
                      floats(1));
    Floats light[3];
    PATH_EACH_AXIS (channel)
        light[channel] = arrival->weight[channel] * arrival->emission[channel] * share;
    path_clamp(frame, ~was_aimed_at & ~arrival->is_seen, PATH_BRIGHTEST, light);
    if (worker->ignores_lamps)
        path_clamp(frame, is_listed & ~arrival->is_seen, IGNORED_BRIGHTEST, light);
    path_deposit(worker,
                 (arrival->at_cell | arrival->at_object) & path_is_positive(path_brightest(light)),
                 arrival->state, light);
}

// What the eye sees scatter in a liquid is lit as a level flake. That gives a sea its colour in one
// bounce, where true scattering would take dozens.
static void touch_medium(const PathFrame *frame, PathArrival *arrival, Ints *lobe) {
    const Ints lanes = arrival->in_medium, places = path_finish_places(arrival->medium);
    const Ints is_flake =
        arrival->is_seen & path_has((Ints)PATH_FINISH(frame, places, traits), PATH_IS_LIQUID);
    Floats place[3], up[3], body[3];
    PATH_EACH_AXIS (axis) {
        place[axis] = arrival->origin[axis] + arrival->time * arrival->direction[axis];
        up[axis] = floats(axis == 1);
        body[axis] = PATH_FINISH_CHANNEL(frame, places, body, axis);
    }
    path_choose(lanes, place, arrival->contact.place);
    path_choose(lanes, up, arrival->contact.normal);
    path_choose(lanes, up, arrival->bumped);
    path_choose(lanes, body, arrival->albedo);
    *lobe = ints_select(lanes & ~is_flake, ints(PATH_CLOUD), *lobe);
    arrival->plane = ints_select(lanes, ints(-3), arrival->plane);
}

// Sets the lobe and its alpha, and makes the albedo that of the lobe. Objects are opaque.
static void choose_lobe(const PathFrame *frame, PathArrival *arrival, Floats roll, Ints *lobe,
                        Floats *alpha) {
    const Ints lanes = arrival->at_cell | arrival->at_object;
    const Ints places = path_finish_places(arrival->material),
               here = path_finish_places(arrival->medium);
    const Ints is_glass_here = path_has((Ints)PATH_FINISH(frame, here, traits), PATH_IS_GLASS);
    const Floats own = PATH_FINISH(frame, places, transparency);
    Floats clear = floats_select(arrival->is_seen, own * (1.0f - arrival->cover),
                                 PATH_FINISH(frame, places, mean_transparency));
    clear = floats_select(is_glass_here & path_is_positive(own), floats(1), clear);
    clear = raycast_where(arrival->at_cell, clear);
    const Floats shine = PATH_FINISH(frame, places, shine), sheen = TEXEL_SHINE * arrival->gloss;
    const Ints is_clear = floats_less(roll, clear);
    const Ints is_metal =
        lanes & ~is_clear & floats_less(roll - clear, (1.0f - clear) * floats_max(shine, sheen));
    const Ints has_surface = path_has(arrival->traits, PATH_IS_GLASS | PATH_IS_LIQUID) | ~is_clear;
    const Ints rough = ints_select(has_surface, places, here);
    const Floats dull = 1.0f - arrival->gloss;
    *alpha = floats_select(is_metal & floats_less(shine, sheen), 0.1f + 0.5f * dull * dull,
                           PATH_FINISH(frame, rough, alpha));
    if (!frame->options.view.is_unbiased)
        *alpha =
            floats_max(*alpha, raycast_where(is_metal & ~arrival->is_seen, floats(BOUNCED_ALPHA)));
    *lobe = (is_clear & PATH_CLEAR) | (is_metal & PATH_METAL);
    const Floats grazing =
        1.0f - floats_min(floats_abs(raycast_dot(arrival->direction, arrival->bumped)), floats(1));
    const Floats white = raycast_where(is_metal, raycast_fourth_power(grazing) * grazing);
    PATH_EACH_AXIS (channel)
        arrival->albedo[channel] = floats_select(
            is_clear, floats(1),
            floats_select(is_metal, floats_mix(arrival->albedo[channel], floats(1), white),
                          arrival->albedo[channel]));
}

// Gives the lanes that have come far enough for their patch to stand for their point.
SIMD_INLINE Ints name_patch(const PathFrame *frame, const PathArrival *arrival, Ints lanes,
                            Ints *key) {
    const PathContact *contact = &arrival->contact;
    Floats away = floats(0);
    PATH_EACH_AXIS (axis)
        away = floats_max(floats_abs(contact->place[axis] - frame->camera.eye[axis]), away);
    const Floats least = (frame->camera.is_parallel ? floats(1) : away) * frame->patch_scale;
    const Floats fitting = floats_min(floats_max(arrival->time * (1 / PATCHES_AWAY), contact->size),
                                      USUAL_PATCH * contact->size);
    const Ints side = (Ints)floats_max(least, fitting) & PATH_MISS;
    const Floats scale = (Floats)((254 << 23) - side);
    Uints bits = (Uints)(side + contact->face + 8 * arrival->medium);
    static const uint32_t factors[3] = {0x9e3779b1, 0x85ebca77, 0xc2b2ae3d};
    PATH_EACH_AXIS (axis) {
        const Floats at = floats_select(ints_equal(contact->face >> 1, ints(axis)),
                                        contact->place[axis], contact->place[axis] * scale);
        bits += (Uints)ints_floor(raycast_where(lanes, at)) * factors[axis];
    }
    bits = path_hash(bits);
    *key = (Ints)(bits ^ bits >> 16) | 1;
    return lanes & floats_less(PATCHES_AWAY * (Floats)side, arrival->time);
}

SIMD_INLINE void end_in_cache(PathWorker *worker, PathArrival *arrival, Ints lanes, Ints key) {
    const PathCache *cache = &worker->frame->cache;
    const Ints at = lanes & (Ints)((Uints)key >> cache->shift << 2);
    Ints words[4];
    ints_gather_pairs(cache->slots, &at, &words[0], &words[1]);
    lanes &= ints_equal(words[0], key);
    if (!path_any(lanes)) return;
    ints_gather_pairs(&cache->slots->light[1], &at, &words[2], &words[3]);
    Floats light[3];
    PATH_EACH_AXIS (channel) light[channel] = arrival->weight[channel] * (Floats)words[1 + channel];
    path_deposit(worker, lanes, arrival->state, light);
    arrival->live &= ~lanes;
}

SIMD_INLINE void settle(PathWorker *worker, PathArrival *arrival, Ints lanes, Ints key) {
    PathSamples *samples = &worker->samples;
    arrival->state |= lanes & PATH_IS_SETTLING;
    if (worker->depth == 0) {
        ints_store(&samples->key[arrival->first], lanes & key);
        PATH_EACH_AXIS (channel)
            floats_store(&samples->albedo[channel][arrival->first],
                         raycast_where(lanes, arrival->weight[channel]));
        return;
    }
    for (unsigned rest = ints_sign_bits(lanes); rest; rest &= rest - 1) {
        const int lane = __builtin_ctz(rest), number = arrival->state[lane] & (PATH_BATCH - 1);
        samples->key[number] = key[lane];
        PATH_EACH_AXIS (channel) samples->albedo[channel][number] = arrival->weight[channel][lane];
    }
}

SIMD_INLINE void soften_at_once(PathArrival *arrival, Ints lanes) {
    arrival->state =
        ints_select(lanes, (arrival->state & ~PATH_IS_SETTLING) | PATH_SETTLED, arrival->state);
    PATH_EACH_AXIS (channel) raycast_paint(&arrival->weight[channel], 1, lanes, false);
}

// For a picture, a path settles where the eye's view ends. For the cache, it settles where a
// picture's path would look its light up.
SIMD_INLINE void settle_or_end(PathWorker *worker, PathArrival *arrival, Ints lobe, Ints is_rough) {
    const PathFrame *frame = worker->frame;
    const bool is_learning = frame->purpose == PATH_FOR_CACHE;
    if (!is_learning && path_any(arrival->is_seen & is_rough)) {
        const Ints face = (arrival->at_cell | arrival->at_object) & arrival->contact.face;
        const Ints key = (Ints)path_hash((Uints)arrival->plane * 32 + (Uints)(lobe * 8 + face) +
                                         (Uints)arrival->chain) |
                         2;
        const Ints is_alpha = arrival->at_ground & ints_equal(arrival->plane, ints(-2));
        settle(worker, arrival, arrival->is_seen & is_rough & arrival->live,
               ints_select(is_alpha, ints(PATH_SHADOW_KEY), key));
    }
    // The sun's light in a cloud is as noisy as any.
    if (!is_learning && path_any(arrival->in_medium))
        soften_at_once(arrival, arrival->is_seen & ints_equal(lobe, ints(PATH_CLOUD)));
    Ints lanes =
        arrival->live & arrival->at_cell & ~arrival->is_seen & ints_equal(lobe, ints(PATH_MATTE));
    if (!(is_learning || frame->cache.slots) || !path_any(lanes)) return;
    Ints key;
    lanes = name_patch(frame, arrival, lanes, &key);
    if (!is_learning) {
        end_in_cache(worker, arrival, lanes, key);
        return;
    }
    lanes &= ~path_has(arrival->state, PATH_SETTLED);
    settle(worker, arrival, lanes, key);
    soften_at_once(arrival, lanes);
}

// Russian roulette. Early vertices matter more, so they are spared more.
SIMD_INLINE void thin_out(const PathWorker *worker, PathArrival *arrival, Floats roll) {
    const Floats brightest = floats_max(path_brightest(arrival->weight), -arrival->weight[0]);
    const Floats boost =
        floats_select(arrival->is_seen, floats(256), floats(worker->depth < 2 ? 4 : 1.5f));
    const Floats chance = floats_select(
        path_has(arrival->state, PATH_IS_SETTLING) & path_is_positive(brightest), floats(1),
        floats_min(brightest * boost, floats(worker->depth < LONG_PATH ? 1 : 0.98f)));
    arrival->live &= floats_less(roll, chance);
    // One that is still in glass by now is trapped there.
    if (worker->depth >= TRAPPED_PATH && !worker->frame->options.view.is_unbiased)
        arrival->live &= arrival->is_seen | ~path_is_lobe(arrival->state, PATH_CLEAR) |
                         floats_less(roll, 0.9f * chance);
    const Floats scale = 1.0f / chance;
    PATH_EACH_AXIS (channel) arrival->weight[channel] *= scale;
}

SIMD_INLINE void keep(PathWorker *worker, const PathArrival *arrival, const PathDice *dice,
                      Floats alpha) {
    const PathFrame *frame = worker->frame;
    PathStates *paths = &worker->paths;
    const SimdPacking packing = simd_packing(ints_sign_bits(arrival->live));
    const int first = arrival->first, end = worker->count;
    path_store_packed(paths->rays.origin, end, arrival->contact.place, packing);
    path_store_packed(paths->normal, end, arrival->contact.normal, packing);
    path_store_packed(paths->weight, end, arrival->weight, packing);
    ints_store_packed(&paths->state[end], arrival->state, packing);
    ints_store_packed(&paths->pixel[end], (Ints)dice->pixel, packing);
    ints_store_packed(&paths->rank[end], (Ints)dice->rank, packing);
    worker->count += packing.count;
    if (frame->has_bumps) path_store_packed(paths->bumped, end, arrival->bumped, packing);
    if (!frame->has_finishes) return;
    path_store_packed(paths->rays.direction, end, arrival->direction, packing);
    floats_store_packed(&paths->alpha[end], alpha, packing);
    ints_store_packed(&paths->chain[end], arrival->chain, packing);
    floats_store_packed(&paths->travelled[end], arrival->travelled, packing);
    if (!frame->finishes->has_clear) return;
    ints_store_packed(&paths->rays.medium[end], arrival->medium, packing);
    ints_store_packed(&paths->beyond[end],
                      path_beyond(worker, first, arrival->medium, arrival->material), packing);
    floats_store_packed(&paths->gap[end], arrival->contact.gap, packing);
    floats_store_packed(&paths->rivalry[end], floats_load(&paths->rivalry[first]), packing);
    floats_store_packed(&paths->blur[end], floats_load(&paths->blur[first]), packing);
}

// False if every path has left.
SIMD_INLINE bool cross_space(PathWorker *worker, PathArrival *arrival) {
    const PathFrame *frame = worker->frame;
    find_end(worker, arrival);
    if (path_any(-arrival->medium)) absorb(frame, arrival);
    const Ints stays =
        arrival->at_cell | arrival->at_object | arrival->at_ground | arrival->in_medium;
    const Ints leaves = arrival->live & ~stays;
    if (path_any(leaves & ~arrival->is_seen))
        path_escape(worker, leaves & ~arrival->is_seen, arrival->state, arrival->weight,
                    arrival->direction);
    const bool has_air = frame->sky.fade_rate > 0 || frame->sky.haze_density > 0;
    if (frame->purpose == PATH_FOR_PICTURE &&
        path_any(arrival->is_seen & (has_air ? ints(-1) : leaves)))
        path_see_through_air(worker, arrival);
    arrival->live = stays;
    arrival->is_seen &= stays;
    return path_any(stays);
}

SIMD_INLINE void arrive(PathWorker *worker, PathArrival *arrival) {
    const PathFrame *frame = worker->frame;
    const PathDice dice = path_dice(worker, arrival->first);
    if (!cross_space(worker, arrival)) return;
    touch_things(worker, arrival);
    if (worker->depth == 0) {
        worker->first_hits +=
            (uint64_t)__builtin_popcount(ints_sign_bits(arrival->at_cell | arrival->at_object));
        const Ints is_inside =
            arrival->at_cell & ~path_is_positive(arrival->time) &
            ~path_has(arrival->traits, PATH_IS_GLASS | PATH_IS_LIQUID | PATH_IS_CLOUD);
        if (path_any(is_inside)) cut_open(worker, arrival, is_inside);
    }
    if (frame->purpose == PATH_FOR_ZONES) note_zones(worker, arrival);
    if (arrival->emits) add_glow(worker, arrival);
    Ints lobe = ints(PATH_MATTE);
    Floats alpha = floats(0);
    if (path_any(path_has(arrival->traits, PATH_HAS_FINISH) | path_is_positive(arrival->gloss)))
        choose_lobe(frame, arrival, path_roll(&dice, PATH_CHOICE), &lobe, &alpha);
    if (path_any(arrival->in_medium)) touch_medium(frame, arrival, &lobe);
    if (path_any(arrival->at_ground)) path_touch_ground(worker, arrival);
    PATH_EACH_AXIS (channel) arrival->weight[channel] *= arrival->albedo[channel];
    const Ints is_glossy = ints_equal(lobe, ints(PATH_METAL)) | ints_equal(lobe, ints(PATH_CLEAR));
    const Ints is_rough = ~is_glossy | floats_less_equal(floats(PATH_LEAST_ROUGH_ALPHA), alpha);
    settle_or_end(worker, arrival, lobe, is_rough);
    arrival->state |= (is_rough & PATH_HAS_BOUNCED) | lobe << PATH_LOBE_SHIFT;
    thin_out(worker, arrival, path_roll(&dice, PATH_SURVIVAL));
    keep(worker, arrival, &dice, alpha);
}

void path_arrive(PathWorker *worker) {
    const int count = worker->count;
    worker->count = 0;
    PATH_EACH_VECTOR (first, count) {
        PathArrival arrival;
        load_paths(worker, first, count, &arrival);
        arrive(worker, &arrival);
    }
    path_flush_escapes(worker);
}
