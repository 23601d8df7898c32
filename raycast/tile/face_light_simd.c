// Works out the light of one face.
#include "raycast/light/ambient.h"
#include "raycast/tile/shaped_faces.h"
#include "raycast/tile/worker.h"

// What a face keeps when the sun moves: an entry of the cache's table of that name.
typedef union {
    struct {
        RaycastLight light;
        int16_t moment[3];   // These two are its slope's.
        uint16_t clear_cell; // Four bits for each axis, counted from -4.
    };
    uint64_t words[2];
} Sunless;
_Static_assert(sizeof(Sunless) == 2 * sizeof(uint64_t), "it must fill a wide entry");

static uint32_t quantise(float share, int most) { return (uint32_t)(share * (float)most + 0.5f); }

static uint32_t blend_albedo(RaycastWorker *worker, const RaycastFace *face, uint32_t own,
                             SvoMask surface, float tops) {
    const RenderLook *looks = worker->frame->looks;
    RaycastAlbedoSum sum = {0};
    const RaycastShapes *shapes = worker->surround.shapes;
    const IntQuad key = raycast_cell_key(face->cell, face->detail);
    const uint32_t slot = raycast_memo_slot(face->cell, face->detail);
    for (SvoMask rest = surface | RAYCAST_OWN_CELL; rest; rest &= rest - 1) {
        const int bit = __builtin_ctzll(rest);
        const CoreMaterialId material = raycast_surround_recall(
            &worker->surround, key + shapes->steps[bit], slot + shapes->slot_steps[bit]);
        raycast_sum_albedo(&sum, render_slope_albedo(&looks[material], tops),
                           shapes->steps[bit][1] < 0);
    }
    uint32_t blended = render_without_roots(own);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        blended |= (raycast_summed_root(&sum, channel) + sum.weight / 2) / sum.weight
                   << RENDER_ROOT_BITS * channel;
    return blended;
}

static void find_slope(RaycastWorker *worker, const RaycastFace *face, const RenderLook *look,
                       Sunless *sunless) {
    const RaycastSlope slope = raycast_slope_of_face(&worker->surround, face, look);
    if (face->density == RAYCAST_DISTANT_CELL && worker->frame->cache->conditions.is_plan) {
        // It shows every top and no side, so blending would only blur it.
        sunless->light.face = render_slope_albedo(look, 1);
    } else if (face->density == RAYCAST_DISTANT_CELL) {
        float tops = raycast_share_of_tops(&slope);
        sunless->light.face = render_is_plain_matte(look)
                                  ? blend_albedo(worker, face, look->albedo, slope.surface, tops)
                                  : render_slope_albedo(look, tops);
    }
    float skylight =
        slope.openness * (0.7f + 0.3f * slope.normal[1]) *
        raycast_daylight_under_roofs(worker->tracer.reader, &worker->frame->options, face, &slope);
    sunless->light.cell |= quantise(skylight, RAYCAST_SKYLIGHT_MAX) << RAYCAST_SKYLIGHT_SHIFT;
    for (int axis = 0; axis < 3; axis++) {
        sunless->moment[axis] = (int16_t)slope.moment[axis];
        sunless->clear_cell |= (uint16_t)((slope.clear_cell.at[axis] + 4) << 4 * axis);
    }
}

static void start_slope(RaycastWorker *worker, const RaycastFace *face, const Sunless *sunless,
                        RaycastLightDraft *draft) {
    float normal[3];
    raycast_normal_of((const int[3]){sunless->moment[0], sunless->moment[1], sunless->moment[2]},
                      normal);
    bool is_ahead = render_is_ahead(&worker->frame->shadows, face->cell, face->detail);
    const float *sun = worker->sun.directions[is_ahead];
    draft->slope_sunlight = sun[0] * normal[0] + sun[1] * normal[1] + sun[2] * normal[2];
    if (draft->slope_sunlight <= 0) return;
    RaycastSunRay ray = {.origin.fraction = {0.5f, 0.375f, 0.625f}, // Off the diagonals.
                         .detail = (int16_t)face->detail,
                         .is_ahead = is_ahead,
                         .lit = &draft->slope_lit};
    int32_t side = 1 << face->detail;
    CoreCell corner = core_cell_align(face->cell, face->detail);
    for (int axis = 0; axis < 3; axis++)
        ray.origin.cell.at[axis] =
            corner.at[axis] + ((sunless->clear_cell >> 4 * axis & 15) - 4) * side + side / 2;
    raycast_sun_queue(&worker->sun, &ray);
}

static uint32_t daylight_at_corners(RaycastWorker *worker, const RaycastFace *face) {
    float roots[4];
    raycast_corner_daylight(&worker->surround, &worker->frame->options, face, roots);
    uint32_t corners = 0;
    for (int corner = 0; corner < 4; corner++)
        corners |= quantise(roots[corner], RAYCAST_OPEN_CORNER) << RAYCAST_CORNER_BITS * corner;
    return corners;
}

// False if it is to be sampled as a cube is.
static bool start_shape(RaycastWorker *worker, const RaycastFace *face, bool is_ahead,
                        RaycastLightDraft *draft) {
    RaycastOrigin origins[RAYCAST_MOST_FACE_RAYS];
    draft->face_rays = (uint8_t)raycast_sample_shape(worker->frame->palette, face, origins);
    for (int i = 0; i < draft->face_rays; i++)
        raycast_sun_queue(&worker->sun,
                          &(RaycastSunRay){origins[i], 0, is_ahead, &draft->face_lit});
    draft->is_unsampled = draft->face_rays == 0 && !draft->is_small;
    return draft->face_rays || draft->is_unsampled;
}

static void start_face(RaycastWorker *worker, const RaycastFace *face, RaycastLightDraft *draft) {
    bool is_ahead = render_is_ahead(&worker->frame->shadows, face->cell, 0);
    const CoreGeometry *geometry = core_geometry_of(worker->frame->palette, face->shape);
    if (worker->sun.directions[is_ahead][face->axis] * (float)face->side <= 0 &&
        !(geometry && geometry->has_slopes))
        return;
    if (geometry && start_shape(worker, face, is_ahead, draft)) return;
    int count = raycast_face_grid(face->density)->count;
    const float *at = raycast_face_grid(face->density)->at;
    draft->face_rays = (uint8_t)(count * count);
    RaycastSunRay ray = {.origin = raycast_origin_on_face(face->cell, face->axis, face->side, 0, 0),
                         .is_ahead = is_ahead,
                         .lit = &draft->face_lit};
    for (int row = 0; row < count; row++)
        for (int column = 0; column < count; column++) {
            ray.origin.fraction[raycast_u_axis(face->axis)] = at[column];
            ray.origin.fraction[raycast_v_axis(face->axis)] = at[row];
            raycast_sun_queue(&worker->sun, &ray);
        }
}

static bool is_lamplit(SvoReader *reader, const RaycastFace *face) {
    SvoLampLight corners[4];
    raycast_corner_lamps(reader, face, corners);
    return (corners[0] | corners[1] | corners[2] | corners[3]) != 0;
}

static bool may_be_smooth(const RaycastFrame *frame, const RaycastFace *face) {
    return face->density == RAYCAST_DISTANT_CELL ||
           (face->density == RAYCAST_SMALL_FACE && !frame->options.scene.is_model);
}

static void find_sunless(RaycastWorker *worker, const RaycastFace *face, Sunless *sunless) {
    const RaycastFrame *frame = worker->frame;
    CoreMaterialId material =
        raycast_surround_material(&worker->surround, face->cell, face->detail);
    *sunless = (Sunless){.light.cell = material};
    if (may_be_smooth(frame, face)) find_slope(worker, face, &frame->looks[material], sunless);
    if (face->density != RAYCAST_DISTANT_CELL)
        sunless->light.face = daylight_at_corners(worker, face);
    const CoreGeometry *geometry = core_geometry_of(frame->palette, face->shape);
    if (frame->palette->has_glow &&
        (frame->palette->materials[material].glow == 0 ||
         (geometry && geometry->has_own_materials)) &&
        is_lamplit(worker->tracer.reader, face))
        sunless->light.cell |= RAYCAST_HAS_LAMPS;
}

void raycast_start_light(RaycastWorker *worker, const RaycastFace *face, uint64_t seal,
                         uint32_t place, RaycastLightDraft *draft) {
    const RaycastFaceTable *table = &worker->frame->cache->sunless;
    RaycastTableLine *pair = table->lines && seal ? raycast_table_pair(table, place) : NULL;
    Sunless sunless;
    if (!pair || !raycast_pair_find(pair, seal, sunless.words)) {
        find_sunless(worker, face, &sunless);
        if (pair && !worker->tracer.reader->starved) raycast_pair_store(pair, seal, sunless.words);
    }
    *draft = (RaycastLightDraft){.light = sunless.light,
                                 .is_distant = face->density == RAYCAST_DISTANT_CELL,
                                 .is_small = face->density == RAYCAST_SMALL_FACE};
    if (may_be_smooth(worker->frame, face)) start_slope(worker, face, &sunless, draft);
    if (face->density != RAYCAST_DISTANT_CELL) start_face(worker, face, draft);
    worker->faces_lit++;
}

// A distant cell has no room for the hue of its sunlight, so its albedo takes that on.
static uint32_t tint_albedo(uint32_t albedo, Ints lit, float sunlight) {
    const float other_light = 0.3f;
    uint32_t tinted = render_without_roots(albedo);
    for (int channel = 0; channel < 3; channel++) {
        const int shift = RENDER_ROOT_BITS * channel;
        const float share =
            (sunlight * raycast_sun_hue(lit, channel)[0] + other_light) / (sunlight + other_light);
        tinted |= quantise(sqrtf(share), (int)(albedo >> shift & RENDER_ROOT_MAX)) << shift;
    }
    return tinted;
}

RaycastLight raycast_finish_light(const RaycastLightDraft *draft) {
    RaycastLight light = draft->light;
    float sunlight = draft->slope_sunlight;
    if (raycast_is_tinted(draft->slope_lit)) {
        const Ints lit = ints((int32_t)draft->slope_lit);
        sunlight *= raycast_sun_strength(lit)[0];
        if (draft->is_distant) light.face = tint_albedo(light.face, lit, sunlight);
    }
    if (draft->slope_lit)
        light.cell |= quantise(sunlight, RAYCAST_SUNLIGHT_MAX) << RAYCAST_SUNLIGHT_SHIFT;
    if (draft->is_unsampled)
        light.face |= (uint32_t)(RAYCAST_ALL_SUNLIT - 1) << RAYCAST_SUNLIT_SHIFT;
    if (draft->face_lit == 0) return light;
    // Only a wholly lit face reads as such, and only a wholly dark one as 0.
    const int lit = raycast_rays_lit(draft->face_lit);
    int share = lit == draft->face_rays ? RAYCAST_ALL_SUNLIT
                                        : 1 + lit * (RAYCAST_ALL_SUNLIT - 1) / draft->face_rays;
    if (draft->face_lit & RAYCAST_SUN_GRAZED && !draft->is_small)
        share = core_min(share, RAYCAST_ALL_SUNLIT - 1);
    if (raycast_is_tinted(draft->face_lit)) share = RAYCAST_TINTED_FACE;
    light.face |= (uint32_t)share << RAYCAST_SUNLIT_SHIFT;
    return light;
}
