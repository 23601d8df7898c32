// Works out the light of one face.
#include "raycast/frame.h"

static uint32_t quantise(float share, int most) { return (uint32_t)(share * (float)most + 0.5f); }

// The mean colour of the surface round a distant cell. Alone, a cell of soil on a green hill would
// be a speck that flickers as the eye moves. What lies lower counts for less, so that a forest
// keeps its tone: from the side, the ground between its trees is hidden.
static uint32_t blend_albedo(RaycastWorker *worker, const RaycastFace *face, uint32_t own,
                             SvoMask surface, float tops) {
    const RaycastLook *looks = worker->frame->looks;
    uint32_t roots[3] = {0}, count = 0;
    int32_t side = 1 << face->detail;
    for (SvoMask rest = surface | (SvoMask)1 << svo_mask_index(1, 1, 1); rest; rest &= rest - 1) {
        int index = __builtin_ctzll(rest);
        CoreCell cell = core_cell(face->cell.x + (index % 4 - 1) * side,
                                  face->cell.y + (index / 4 % 4 - 1) * side,
                                  face->cell.z + (index / 16 - 1) * side);
        uint32_t albedo = raycast_slope_albedo(
            &looks[raycast_surround_material(&worker->surround, cell, face->detail)], tops);
        uint32_t weight = cell.y < face->cell.y ? 1 : 3;
        SIMD_UNROLL
        for (int channel = 0; channel < 3; channel++)
            roots[channel] += weight * (albedo >> RAYCAST_ROOT_BITS * channel & RAYCAST_ROOT_MAX);
        count += weight;
    }
    uint32_t blended = own >> RAYCAST_VARIATION_SHIFT << RAYCAST_VARIATION_SHIFT;
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++)
        blended |= (roots[channel] + count / 2) / count << RAYCAST_ROOT_BITS * channel;
    return blended;
}

static void start_slope(RaycastWorker *worker, const RaycastFace *face, const RaycastLook *look,
                        RaycastLightDraft *draft) {
    RaycastSlope slope = {.normal = {0, 1, 0}, .openness = 1};
    slope.clear_cell.at[face->axis] = face->side;
    if (look->transparency == 0)
        slope =
            raycast_slope_at(&worker->surround, face->cell, face->detail, face->axis, face->side);
    if (face->density == RAYCAST_DISTANT_CELL) {
        bool is_plain = !(look->albedo >> 31);
        float tops = slope.normal[1] > 0 ? slope.normal[1] * slope.normal[1] : 0;
        draft->light.face = is_plain ? blend_albedo(worker, face, look->albedo, slope.surface, tops)
                                     : raycast_slope_albedo(look, tops);
    }
    float skylight = slope.openness * (0.7f + 0.3f * slope.normal[1]);
    if (face->detail == 0 && !worker->frame->options.is_model)
        skylight *=
            raycast_daylight_share(&worker->frame->options,
                                   svo_sky_light(worker->tracer.reader, raycast_front_cell(face)));
    draft->light.cell |= quantise(skylight, RAYCAST_SKYLIGHT_MAX) << RAYCAST_SKYLIGHT_SHIFT;

    bool is_ahead = raycast_is_ahead(&worker->frame->shadows, face->cell, face->detail);
    const float *sun = worker->sun.directions[is_ahead];
    draft->slope_sunlight =
        sun[0] * slope.normal[0] + sun[1] * slope.normal[1] + sun[2] * slope.normal[2];
    if (draft->slope_sunlight <= 0) return;
    RaycastSunRay ray = {.origin.fraction = {0.5f, 0.375f, 0.625f}, // Off the diagonals.
                         .detail = (int16_t)face->detail,
                         .is_ahead = is_ahead,
                         .lit = &draft->slope_lit};
    int32_t side = 1 << face->detail;
    CoreCell corner = core_cell_align(face->cell, face->detail);
    for (int axis = 0; axis < 3; axis++)
        ray.origin.cell.at[axis] = corner.at[axis] + slope.clear_cell.at[axis] * side + side / 2;
    raycast_sun_queue(&worker->sun, &ray);
}

static uint32_t daylight_at_corners(RaycastWorker *worker, const RaycastFace *face) {
    const RaycastOptions *options = &worker->frame->options;
    float openness[4], sky[4] = {1, 1, 1, 1};
    raycast_corner_openness(&worker->surround, face->cell, face->axis, face->side, openness);
    if (!options->is_model)
        svo_sky_at_corners(worker->tracer.reader, raycast_front_cell(face), face->axis, sky);
    uint32_t corners = 0;
    for (int corner = 0; corner < 4; corner++) {
        float daylight =
            (0.1f + 0.9f * openness[corner]) * raycast_daylight_share(options, sky[corner]);
        corners |= quantise(sqrtf(daylight), RAYCAST_OPEN_CORNER) << RAYCAST_CORNER_BITS * corner;
    }
    return corners;
}

static void start_face(RaycastWorker *worker, const RaycastFace *face, RaycastLightDraft *draft) {
    draft->light.face = daylight_at_corners(worker, face);
    bool is_ahead = raycast_is_ahead(&worker->frame->shadows, face->cell, 0);
    if (worker->sun.directions[is_ahead][face->axis] * (float)face->side <= 0) return;

    // A small face needs only the share that is lit. A larger one must notice a shadow's edge.
    static const struct {
        int count;
        float at[5];
    } grids[] = {
        [RAYCAST_SMALL_FACE] = {2, {0.25f, 0.75f}},
        [RAYCAST_MEDIUM_FACE] = {3, {0.03f, 0.5f, 0.97f}},
        [RAYCAST_LARGE_FACE] = {5, {0.002f, 0.25f, 0.5f, 0.75f, 0.998f}},
    };
    int count = grids[face->density].count;
    const float *at = grids[face->density].at;
    draft->face_rays = (uint8_t)(count * count);
    RaycastSunRay ray = {.is_ahead = is_ahead, .lit = &draft->face_lit};
    for (int row = 0; row < count; row++)
        for (int column = 0; column < count; column++) {
            ray.origin =
                raycast_origin_on_face(face->cell, face->axis, face->side, at[column], at[row]);
            raycast_sun_queue(&worker->sun, &ray);
        }
}

static bool is_lamplit(SvoReader *reader, const RaycastFace *face) {
    if (face->detail > 0) return false;
    if (face->density == RAYCAST_DISTANT_CELL)
        return svo_lamp_light(reader, raycast_front_cell(face)) != 0;
    SvoLampLight corners[4];
    svo_lamps_at_corners(reader, raycast_front_cell(face), face->axis, corners);
    return (corners[0] | corners[1] | corners[2] | corners[3]) != 0;
}

void raycast_start_light(RaycastWorker *worker, const RaycastFace *face, RaycastLightDraft *draft) {
    const RaycastFrame *frame = worker->frame;
    CoreMaterialId material =
        raycast_surround_material(&worker->surround, face->cell, face->detail);
    *draft = (RaycastLightDraft){.light.cell = material};
    bool may_be_smooth = face->density == RAYCAST_DISTANT_CELL ||
                         (face->density == RAYCAST_SMALL_FACE && !frame->options.is_model);
    if (may_be_smooth) start_slope(worker, face, &frame->looks[material], draft);
    if (face->density != RAYCAST_DISTANT_CELL) start_face(worker, face, draft);
    if (frame->palette->has_glow && frame->palette->materials[material].glow == 0 &&
        is_lamplit(worker->tracer.reader, face))
        draft->light.cell |= RAYCAST_HAS_LAMPS;
    worker->faces_lit++;
}

RaycastLight raycast_finish_light(const RaycastLightDraft *draft) {
    RaycastLight light = draft->light;
    if (draft->slope_lit) light.cell |= quantise(draft->slope_sunlight, 255) << 16;
    if (draft->face_lit == 0) return light;
    // Only a wholly lit face reads as such, and only a wholly dark one as 0.
    int share = draft->face_lit == draft->face_rays
                    ? RAYCAST_ALL_SUNLIT
                    : 1 + draft->face_lit * (RAYCAST_ALL_SUNLIT - 1) / draft->face_rays;
    light.face |= (uint32_t)share << 4 * RAYCAST_CORNER_BITS;
    return light;
}
