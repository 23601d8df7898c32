// Surfaces that are more than matte: glass, liquid, metal and glow.
#include "raycast/tile/matte.h"
#include "raycast/tile/ripples.h"
#include "raycast/tile/worker.h"

#define WATER_INDEX 1.33f
// A thin layer of a liquid would not show by its depth. So its top has up to this share of the body
// that its sides have.
#define THINNEST_BODY 0.6f
// The steps of a stream are thin too, and with a whole side's body would be ruled in dark lines.
#define STEP_BODY 0.5f

SIMD_INLINE void take_look(const RenderLook *look, Ints lanes, bool is_first, RaycastLooks *looks) {
    raycast_paint(&looks->transparency, look->transparency, lanes, is_first);
    raycast_paint(&looks->shine, look->shine, lanes, is_first);
    raycast_paint(&looks->liquid, look->liquid, lanes, is_first);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        raycast_paint(&looks->emission[channel], look->emission[channel], lanes, is_first);
        raycast_paint(&looks->tint[channel], look->tint[channel], lanes, is_first);
        raycast_paint(&looks->absorption[channel], look->absorption[channel], lanes, is_first);
    }
}

// Each of the other lanes gets the look of one of these.
SIMD_INLINE void find_looks(const RenderLook *table, const Ints *materials, unsigned lanes,
                            RaycastLooks *looks) {
    int32_t material = (*materials)[__builtin_ctz(lanes)];
    take_look(&table[material], ints(-1), true, looks);
    while (lanes &= ~ints_sign_bits(ints_equal(*materials, ints(material)))) {
        material = (*materials)[__builtin_ctz(lanes)];
        take_look(&table[material], ints_equal(*materials, ints(material)), false, looks);
    }
}

void raycast_gather_looks(const RenderLook *table, Ints materials, RaycastLooks *looks) {
    find_looks(table, &materials, SIMD_ALL_LANES, looks);
}

// One vector of surfaces. The masks are within its lanes.
typedef struct {
    Ints lanes, material;
    RaycastLooks looks;
    Ints has_face, is_clear, is_glossy, is_water_top;
    Floats cosine; // Of the angle of incidence.
    Floats highlight;
} Finish;

SIMD_INLINE void start_finish(const RaycastWorker *worker, size_t vector, unsigned lanes,
                              const RaycastTexels *texels, Finish *finish) {
    const RaycastSurface *surface = &worker->view_surfaces[vector];
    RaycastLooks *looks = &finish->looks;
    finish->lanes = ints_from_lane_bits(lanes);
    finish->material = surface->cell & RAYCAST_MATERIAL_MASK;
    find_looks(worker->frame->looks, &finish->material, lanes, looks);
    if (texels) looks->transparency *= 1.0f - texels->cover;
    finish->has_face = finish->lanes & floats_less(floats(0), worker->view.hits[vector].distance);
    finish->is_clear = finish->lanes & floats_less(floats(0), looks->transparency);
    finish->is_glossy =
        finish->has_face & (finish->is_clear | floats_less(floats(0), looks->shine));
    Ints is_top =
        ints_equal(surface->axis, ints(1)) | ints_less(ints(0), worker->view.detail[vector]);
    finish->is_water_top = finish->is_glossy & is_top & floats_less(floats(0), looks->liquid) &
                           floats_less(worker->paths.directions[vector].of[1], floats(0));
}

static void glance_off_slopes(const RaycastSurface *surface, const Floats ray[3], Finish *finish,
                              RaycastGlint *glint) {
    const Ints lanes = ints_from_lane_bits(surface->on_slope) & ~finish->is_water_top;
    const Floats *normal = surface->shape.normal;
    const Floats along = raycast_dot(ray, normal);
    finish->cosine = floats_select(lanes, floats_min(floats_abs(along), floats(1)), finish->cosine);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        glint->direction[axis] =
            floats_select(lanes, ray[axis] - 2.0f * along * normal[axis], glint->direction[axis]);
}

// Sets the glint's direction and mirror, as for a flat surface.
SIMD_INLINE void aim_glint(RaycastWorker *worker, size_t vector, Finish *finish) {
    const RaycastSurface *surface = &worker->view_surfaces[vector];
    const Floats *ray = worker->paths.directions[vector].of;
    const RaycastHits *hits = &worker->view.hits[vector];
    RaycastGlint *glint = &worker->paths.glints[vector];
    const Ints is_water_top = finish->is_water_top;
    const Ints axis = glint->axis = ints_select(is_water_top, ints(1), surface->axis);
    const Floats cell[3] = {(Floats)hits->cell[0], (Floats)hits->cell[1], (Floats)hits->cell[2]};
    // The side of a coarse liquid cell is a seam between levels, and mirrors as its top does.
    Ints to_top = ints_low_bits(worker->view.detail[vector] & 31) & is_water_top &
                  ~(surface->axis << 31 >> 31);
    glint->plane = (Ints)((Uints)((Ints)raycast_along_axis(axis, cell) | to_top) -
                          (Uints)(surface->looks_up_axis & ~is_water_top) - (Uints)is_water_top);
    finish->cosine = floats_abs(raycast_along_axis(axis, ray));
    SIMD_UNROLL
    for (int other = 0; other < 3; other++)
        glint->direction[other] =
            floats_select(ints_equal(axis, ints(other)), -ray[other], ray[other]);
    glint->stray[0] = glint->stray[1] = floats(0);
    if (surface->on_slope) glance_off_slopes(surface, ray, finish, glint);
}

// Turns the glint off a liquid's top that has this slope.
SIMD_INLINE void bend_glint(const Floats ray[3], const Floats slope[2], Finish *finish,
                            RaycastGlint *glint) {
    const Ints is_water_top = finish->is_water_top;
    const Floats cosine = finish->cosine;
    Floats ahead = slope[0] * ray[0] + slope[1] * ray[2],
           across = slope[0] * ray[2] - slope[1] * ray[0];
    Floats rippled = floats_clamp(cosine + ahead, 0.004f, 1);
    Floats bent[3] = {ray[0] - 2.0f * rippled * slope[0],
                      floats_max(2.0f * rippled - cosine, 0.5f * cosine) + 1e-4f,
                      ray[2] - 2.0f * rippled * slope[1]};
    raycast_normalize(bent, bent);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        glint->direction[axis] = floats_select(is_water_top, bent[axis], glint->direction[axis]);
    // A shore's reflection starts at the shore, so it may stray but little near the horizon.
    Floats room = raycast_where(is_water_top, floats_min(cosine * 9.0f, floats(1)));
    glint->stray[0] = raycast_where(is_water_top, floats_clamp(across * 18.0f, -1, 1) * room);
    glint->stray[1] = raycast_where(is_water_top, floats_clamp(ahead * 12.0f + 0.4f, 0, 1) * room);
    finish->cosine = floats_select(is_water_top, rippled, cosine);
}

// The sun's own highlight: broader than its disc in a true mirror, as no surface is that smooth.
SIMD_INLINE Floats find_highlight(const RenderSky *sky, const RaycastSurface *surface,
                                  const RaycastGlint *glint) {
    Ints slope_sunlight = surface->cell >> RAYCAST_SUNLIGHT_SHIFT & RAYCAST_SUNLIGHT_MAX;
    Floats sunlit =
        floats_select(floats_less(surface->smoothness, floats(1)), raycast_face_sunlit(surface),
                      floats_min(floats_from_ints(slope_sunlight), floats(1)));
    Floats off_sun = floats_abs(1.0f - raycast_dot_constant(sky->sun, glint->direction));
    return sunlit *
           (14.0f * raycast_decay(off_sun * 900.0f) + 0.7f * raycast_decay(off_sun * 30.0f));
}

// Adds the surface's own light to the path, and splits the rest between it and the glint.
SIMD_INLINE void split_light(const RenderSky *sky, const RaycastSurface *surface,
                             const Finish *finish, const RaycastColors *matte, RaycastPath *path,
                             RaycastGlint *glint) {
    const RaycastLooks *looks = &finish->looks;
    Floats grazing = raycast_grazing(finish->cosine);
    Floats fresnel = raycast_where(finish->is_clear & finish->has_face, raycast_fresnel(grazing));
    Floats shine = raycast_where(finish->is_glossy, looks->shine);
    Floats entering = (1.0f - fresnel) * (1.0f - shine);
    Floats body = raycast_where(~finish->is_water_top, floats(1));
    if (surface->on_shape)
        body = floats_select(ints_from_lane_bits(surface->on_shape) &
                                 floats_less(floats(0), looks->liquid * looks->transparency),
                             floats_select(finish->is_water_top,
                                           THINNEST_BODY * (1.0f - surface->shape.depth),
                                           floats(STEP_BODY)),
                             body);
    Floats opacity = body * (1.0f - looks->transparency);
    // A lamp is brightest square on, and in the middle of each cell, which gives it a shape.
    Floats middle = raycast_middleness(surface);
    Floats glow =
        (0.5f + 0.5f * finish->cosine) * (1.0f + (0.5f * middle - 0.22f) * surface->grain);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        Floats albedo = render_unpack_albedo(surface->albedo, channel),
               through = path->through.of[channel];
        Floats reflected =
            fresnel + (1.0f - fresnel) * shine * floats_mix(albedo, floats(1), grazing);
        Floats own = matte->of[channel] * opacity * entering + looks->emission[channel] * glow +
                     reflected * finish->highlight * sky->sunlight[channel];
        path->color.of[channel] += raycast_where(finish->lanes, through * own);
        glint->share.of[channel] = through * reflected;
        Floats kept = (1.0f - body) + body * (looks->transparency * looks->tint[channel]);
        path->through.of[channel] =
            floats_select(finish->lanes, through * entering * kept, through);
    }
}

// Water bends a ray steeply down, and the sun's light came down too. Rays are traced straight, so
// each cell of their way stands for this much water.
SIMD_INLINE Floats water_per_cell(Floats descent) {
    Floats refracted =
        floats_sqrt(1.0f - (1.0f - descent * descent) * (1 / (WATER_INDEX * WATER_INDEX)));
    return descent * (1.0f + 1.0f / refracted);
}

// A wave lets in more light where it slopes towards the sun.
SIMD_INLINE Floats wave_brightness(const RenderSky *sky, const Floats slope[2]) {
    return 1.0f - (1.5f * sky->sun[0]) * slope[0] - (1.5f * sky->sun[2]) * slope[1];
}

SIMD_INLINE void enter_liquid(RaycastPath *path, Ints lanes, const RaycastLooks *looks,
                              const RaycastColors *matte, Floats brightness, Ints detail) {
    Floats per_cell = water_per_cell(floats_abs(path->direction[1])) + 1e-3f;
    path->in_liquid |= lanes;
    path->liquid_detail = ints_select(lanes, detail, path->liquid_detail);
    path->liquid_end = floats_select(lanes, floats(INFINITY), path->liquid_end);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        path->absorption.of[channel] = floats_select(lanes, looks->absorption[channel] * per_cell,
                                                     path->absorption.of[channel]);
        path->depths.of[channel] =
            floats_select(lanes, 0.42f * brightness * matte->of[channel], path->depths.of[channel]);
    }
}

void raycast_shade_finishes(RaycastWorker *worker, const RaycastFinishes *finishes,
                            RaycastLanes *reflecting, RaycastLanes *passing) {
    const RenderSky *sky = &worker->frame->sky;
    const size_t first = finishes->first;
    const RaycastSlots slots = finishes->slots;
    const RaycastSurface *surfaces = &worker->view_surfaces[first];
    RaycastPath *paths = &worker->paths.of[first];
    RaycastGlint *glints = &worker->paths.glints[first];
    Finish each[RAYCAST_SLOTS];
    RaycastSlots rippled = 0;
    RAYCAST_EACH_SLOT (slot, slots) {
        Finish *finish = &each[slot];
        start_finish(worker, first + slot, finishes->lanes[slot],
                     finishes->textured >> slot & 1 ? &finishes->texels[slot] : NULL, finish);
        aim_glint(worker, first + slot, finish);
        Ints *passed = &worker->paths.passed[first + slot];
        *passed = ints_select(finish->is_clear, finish->material, *passed);
        raycast_lanes_add(passing, (int)(first + slot), ints_sign_bits(finish->is_clear));
        raycast_lanes_add(reflecting, (int)(first + slot), ints_sign_bits(finish->is_glossy));
        rippled |= raycast_slot_if(slot, ints_sign_bits(finish->is_water_top));
    }
    RaycastRipples ripples[RAYCAST_SLOTS];
    if (rippled && raycast_find_ripples(worker, first, rippled, ripples)) {
        worker->has_ripples = true;
        if (worker->depths) worker->depths->has_ripples = true;
    }
    RAYCAST_EACH_SLOT (slot, rippled)
        bend_glint(paths[slot].direction, ripples[slot].slope, &each[slot], &glints[slot]);
    RAYCAST_EACH_SLOT (slot, slots)
        each[slot].highlight = find_highlight(sky, &surfaces[slot], &glints[slot]);
    RAYCAST_EACH_SLOT (slot, slots)
        split_light(sky, &surfaces[slot], &each[slot], &finishes->matte[slot], &paths[slot],
                    &glints[slot]);
    RAYCAST_EACH_SLOT (slot, rippled)
        enter_liquid(&paths[slot], each[slot].is_water_top, &each[slot].looks,
                     &finishes->matte[slot], wave_brightness(sky, ripples[slot].slope),
                     worker->view.detail[first + slot]);
}
