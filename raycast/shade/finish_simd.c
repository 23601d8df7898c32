// Surfaces that are more than matte: glass, liquid, metal and glow.
#include "raycast/shade/matte.h"
#include "raycast/worker.h"

#define LEAST_REFLECTANCE 0.035f // Of glass and water, seen square on.
#define WATER_INDEX 1.33f

void raycast_gather_looks(const RaycastLook *table, Ints materials, RaycastLooks *looks) {
    bool alike = ints_sign_bits(ints_equal(materials, ints(materials[0]))) == SIMD_ALL_LANES;
    for (int lane = 0; lane < (alike ? 1 : SIMD_LANES); lane++) {
        const RaycastLook *look = &table[materials[lane]];
        Ints own = ints_less(ints(lane - 1), SIMD_LANE_INDEX); // And the later ones, for now.
        looks->transparency = floats_select(own, floats(look->transparency), looks->transparency);
        looks->shine = floats_select(own, floats(look->shine), looks->shine);
        looks->liquid = floats_select(own, floats(look->liquid), looks->liquid);
        for (int channel = 0; channel < 3; channel++) {
            looks->emission[channel] =
                floats_select(own, floats(look->emission[channel]), looks->emission[channel]);
            looks->tint[channel] =
                floats_select(own, floats(look->tint[channel]), looks->tint[channel]);
            looks->absorption[channel] =
                floats_select(own, floats(look->absorption[channel]), looks->absorption[channel]);
        }
    }
}

// A smooth wave of period 1 between -1 and 1.
SIMD_INLINE Floats wave(Floats phase) {
    Floats within = phase - floats_from_ints(ints_round(phase));
    return within * (8.0f - 16.0f * floats_abs(within));
}

// The slope of a liquid's surface along x and z. Each wave dies out before it is a few pixels long.
static void find_ripples(const RaycastFrame *frame, const RaycastBeam *beam, int vector,
                         const RaycastSurface *surface, Floats steepness, Floats slope[2]) {
    enum { PERIOD = 512 }; // Waves repeat over this many cells, which keeps their phases exact.
    static const struct {
        float x, z; // Whole waves in a period.
    } waves[] = {{-7, 4}, {11, 19}, {47, -22}, {-33, 85}, {139, 61}, {-170, 201}, {57, -383}};
    const RaycastHits *hits = &beam->hits[vector];
    Floats x = (floats_from_ints(hits->cell[0] & (PERIOD - 1)) + surface->u) * (1.0f / PERIOD);
    Floats z = (floats_from_ints(hits->cell[2] & (PERIOD - 1)) + surface->v) * (1.0f / PERIOD);
    Floats footprint = (beam->is_parallel ? floats(1) : hits->distance) * frame->pixel_size /
                       floats_sqrt(steepness + 0.002f);
    Floats height = floats(0);
    slope[0] = slope[1] = floats(0);
    SIMD_UNROLL
    for (size_t index = 0; index < CORE_COUNT(waves); index++) {
        float count = sqrtf(waves[index].x * waves[index].x + waves[index].z * waves[index].z);
        // The longer wave before it bends each one, which hides the pattern.
        height = wave(x * waves[index].x + z * waves[index].z + 0.3f * height);
        Floats shown = height * floats_max(1.0f - footprint * (count * 4 / PERIOD), floats(0));
        slope[0] += shown * (0.022f * waves[index].x / count);
        slope[1] += shown * (0.022f * waves[index].z / count);
    }
}

SIMD_INLINE Floats fifth_power(Floats x) { return x * x * (x * x) * x; }

// Sets the glint's direction and mirror, and gives the cosine of the angle of incidence.
static Floats aim_glint(RaycastWorker *worker, int vector, Ints is_water_top) {
    const RaycastSurface *surface = &worker->view_surfaces[vector];
    const RaycastPath *path = &worker->paths.of[vector];
    const RaycastHits *hits = &worker->view.hits[vector];
    RaycastGlint *glint = &worker->paths.glints[vector];
    glint->axis = ints_select(is_water_top, ints(1), surface->axis);
    const Floats cell[3] = {(Floats)hits->cell[0], (Floats)hits->cell[1], (Floats)hits->cell[2]};
    // The side of a coarse liquid cell is a seam between levels, and mirrors as its top does.
    Ints to_top = ints_low_bits(worker->view.detail[vector] & 31) & is_water_top &
                  ~(surface->axis << 31 >> 31);
    glint->plane = (Ints)((Uints)((Ints)raycast_along_axis(glint->axis, cell) | to_top) -
                          (Uints)(surface->looks_up_axis & ~is_water_top) - (Uints)is_water_top);
    Floats cosine = floats_abs(raycast_along_axis(glint->axis, path->direction));
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        glint->direction[axis] = floats_select(ints_equal(glint->axis, ints(axis)),
                                               -path->direction[axis], path->direction[axis]);
    glint->stray[0] = glint->stray[1] = floats(0);
    if (!ints_sign_bits(is_water_top)) return cosine;

    Floats slope[2];
    find_ripples(worker->frame, &worker->view, vector, surface, cosine, slope);
    const Floats *ray = path->direction;
    Floats ahead = slope[0] * ray[0] + slope[1] * ray[2],
           across = slope[0] * ray[2] - slope[1] * ray[0];
    Floats rippled = floats_clamp(cosine + ahead, 0.004f, 1);
    Floats bent[3] = {ray[0] - 2.0f * rippled * slope[0],
                      floats_max(2.0f * rippled - cosine, 0.5f * cosine) + 1e-4f,
                      ray[2] - 2.0f * rippled * slope[1]};
    Floats scale = 1.0f / raycast_length(bent);
    SIMD_UNROLL
    for (int axis = 0; axis < 3; axis++)
        glint->direction[axis] =
            floats_select(is_water_top, bent[axis] * scale, glint->direction[axis]);
    // A shore's reflection starts at the shore, so it may stray but little near the horizon.
    Floats room = raycast_where(is_water_top, floats_min(cosine * 9.0f, floats(1)));
    glint->stray[0] = raycast_where(is_water_top, floats_clamp(across * 18.0f, -1, 1) * room);
    glint->stray[1] = raycast_where(is_water_top, floats_clamp(ahead * 12.0f + 0.4f, 0, 1) * room);
    return floats_select(is_water_top, rippled, cosine);
}

// Water bends a ray steeply down, and the sun's light came down too. Rays are traced straight, so
// each cell of their way stands for this much water.
SIMD_INLINE Floats water_per_cell(Floats descent) {
    Floats refracted =
        floats_sqrt(1.0f - (1.0f - descent * descent) * (1 / (WATER_INDEX * WATER_INDEX)));
    return descent * (1.0f + 1.0f / refracted);
}

static void enter_liquid(RaycastPath *path, Ints lanes, const RaycastLooks *looks,
                         const RaycastColors *matte) {
    Floats per_cell = water_per_cell(floats_abs(path->direction[1])) + 1e-3f;
    path->in_liquid |= lanes;
    path->liquid_end = floats_select(lanes, floats(INFINITY), path->liquid_end);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        path->absorption.of[channel] = floats_select(lanes, looks->absorption[channel] * per_cell,
                                                     path->absorption.of[channel]);
        path->depths.of[channel] =
            floats_select(lanes, 0.42f * matte->of[channel], path->depths.of[channel]);
    }
}

// See RaycastPaths. A third material turns the word into -1.
SIMD_INLINE void note_passed(Ints *passed, Ints lanes, Ints material) {
    Ints is_full = ~ints_equal(*passed & ~0xffff, ints(0));
    *passed = ints_select(lanes, (Ints)((Uints)*passed << 16) | material | is_full, *passed);
}

void raycast_shade_finish(RaycastWorker *worker, int vector, unsigned lane_bits,
                          const RaycastColors *matte, const RaycastTexels *texels,
                          RaycastLanes *reflecting, RaycastLanes *passing) {
    const RaycastSky *sky = &worker->frame->sky;
    const RaycastSurface *surface = &worker->view_surfaces[vector];
    RaycastPath *path = &worker->paths.of[vector];
    RaycastGlint *glint = &worker->paths.glints[vector];
    Ints lanes = ints_from_lane_bits(lane_bits), material = surface->cell & RAYCAST_MATERIAL_MASK;
    RaycastLooks looks = {0};
    raycast_gather_looks(worker->frame->looks,
                         ints_select(lanes, material, ints(material[__builtin_ctz(lane_bits)])),
                         &looks);
    if (texels) looks.transparency *= 1.0f - texels->cover;

    Ints has_face = floats_less(floats(0), worker->view.hits[vector].distance);
    Ints is_clear = lanes & floats_less(floats(0), looks.transparency);
    Ints is_glossy = lanes & has_face & (is_clear | floats_less(floats(0), looks.shine));
    Ints is_top =
        ints_equal(surface->axis, ints(1)) | ints_less(ints(0), worker->view.detail[vector]);
    Ints is_water_top = is_glossy & is_top & floats_less(floats(0), looks.liquid) &
                        floats_less(path->direction[1], floats(0));
    Floats cosine = aim_glint(worker, vector, is_water_top), grazing = fifth_power(1.0f - cosine);
    Floats fresnel = raycast_where(is_clear & has_face,
                                   LEAST_REFLECTANCE + (0.9f - LEAST_REFLECTANCE) * grazing);
    Floats shine = raycast_where(is_glossy, looks.shine);
    Floats entering = (1.0f - fresnel) * (1.0f - shine);
    Floats opacity = raycast_where(~is_water_top, 1.0f - looks.transparency);

    // A lamp is brightest square on, and in the middle of each cell, which gives it a shape.
    Floats middle = raycast_middleness(surface);
    Floats glow = (0.5f + 0.5f * cosine) * (1.0f + (0.5f * middle - 0.22f) * surface->grain);

    // The sun's own highlight: broader than its disc in a true mirror, as no surface is that
    // smooth.
    Ints slope_sunlight = surface->cell >> RAYCAST_SUNLIGHT_SHIFT & RAYCAST_SUNLIGHT_MAX;
    Floats sunlit =
        floats_select(floats_less(surface->smoothness, floats(1)), raycast_face_sunlit(surface),
                      floats_min(floats_from_ints(slope_sunlight), floats(1)));
    Floats off_sun = 1.0f - raycast_dot_constant(sky->sun, glint->direction);
    Floats highlight = sunlit * (14.0f * raycast_decay(floats_abs(off_sun) * 900.0f) +
                                 0.7f * raycast_decay(floats_abs(off_sun) * 30.0f));
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        Floats albedo = raycast_unpack_albedo(surface->albedo, channel),
               through = path->through.of[channel];
        Floats reflected =
            fresnel + (1.0f - fresnel) * shine * floats_mix(albedo, floats(1), grazing);
        Floats own = matte->of[channel] * opacity * entering + looks.emission[channel] * glow +
                     reflected * highlight * sky->sunlight[channel];
        path->color.of[channel] += raycast_where(lanes, through * own);
        glint->share.of[channel] = through * reflected;
        Floats kept =
            floats_select(is_water_top, floats(1), looks.transparency * looks.tint[channel]);
        path->through.of[channel] = floats_select(lanes, through * entering * kept, through);
    }
    if (ints_sign_bits(is_water_top)) enter_liquid(path, is_water_top, &looks, matte);
    note_passed(&worker->paths.passed[vector], is_clear, material);
    raycast_lanes_add(passing, vector, ints_sign_bits(is_clear));
    raycast_lanes_add(reflecting, vector, ints_sign_bits(is_glossy));
}
