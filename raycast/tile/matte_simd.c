#include "raycast/tile/matte.h"

#include "raycast/shade/mottling.h"
#include "render/cracks.h"

// The shares of the sky's three lights that fall on a row, and how bright its cells are.
typedef struct {
    Floats sunlight[RAYCAST_SLOTS], skylight[RAYCAST_SLOTS], bounce[RAYCAST_SLOTS];
    Floats ambient[RAYCAST_SLOTS];
    Floats brightness[RAYCAST_SLOTS];
    bool is_mottled; // If not, `brightness` means nothing.
} Shares;

// What the slots of a row need. It is seldom of two kinds, so most of this is judged for the whole.
typedef struct {
    RaycastSlots faces, slopes, under_objects;
    bool is_mottled, is_plain;
} Survey;

// `texels` may be NULL.
SIMD_INLINE void light_face(const RenderSky *sky, const RaycastSurface *surface,
                            const RaycastTexels *texels, size_t slot, Shares *shares) {
    const Floats sun[3] = {floats(sky->sun[0]), floats(sky->sun[1]), floats(sky->sun[2])};
    Floats side = floats_select(surface->looks_up_axis, floats(1), floats(-1));
    Floats facing = raycast_along_axis(surface->axis, sun) * side;
    Floats up = texels ? texels->normal[1] : raycast_if_y(surface->axis, side, floats(0));
    if (__builtin_expect(surface->on_slope != 0, 0)) {
        const Ints lanes = ints_from_lane_bits(surface->on_slope);
        facing = floats_select(lanes, raycast_dot(surface->shape.normal, sun), facing);
        if (!texels) up = floats_select(lanes, surface->shape.normal[1], up);
    }
    if (texels) facing = raycast_bumped_facing(texels, sun, facing);
    // Walls differ a little by axis, so that corners show in the shade too.
    Floats wall = raycast_if_z(surface->axis, floats(0.64f), floats(0.72f));
    Floats ambient = shares->ambient[slot];
    shares->sunlight[slot] =
        floats_max(facing, floats(0)) * raycast_face_sunlit(surface) * (0.58f + 0.42f * ambient);
    shares->skylight[slot] = ambient * (wall + 0.28f * up + 0.06f * facing);
    shares->bounce[slot] = ambient * (0.6f - 0.4f * up);
}

SIMD_INLINE void light_slope(const RaycastSurface *surface, bool has_face, size_t slot,
                             Shares *shares) {
    Floats skylight =
        raycast_bits_as_share(surface->cell, RAYCAST_SKYLIGHT_SHIFT, RAYCAST_SKYLIGHT_MAX);
    const Floats slope[3] = {
        raycast_bits_as_share(surface->cell, RAYCAST_SUNLIGHT_SHIFT, RAYCAST_SUNLIGHT_MAX),
        skylight, 0.35f * skylight};
    Floats *const face[3] = {&shares->sunlight[slot], &shares->skylight[slot],
                             &shares->bounce[slot]};
    const Floats smoothness = surface->smoothness;
    SIMD_UNROLL
    for (int light = 0; light < 3; light++)
        *face[light] = has_face ? floats_select(floats_less(smoothness, floats(1)),
                                                floats_mix(*face[light], slope[light], smoothness),
                                                slope[light])
                                : slope[light];
}

SIMD_INLINE Survey survey_row(const RaycastRow *row) {
    Floats least = floats(1), most = floats(0);
    Ints albedos = ints(0);
    RaycastSlots under_objects = 0;
    RAYCAST_EACH_SLOT (slot, row->slots) {
        const RaycastSurface *surface = &row->surfaces[slot];
        least = floats_min(surface->smoothness, least);
        most = floats_max(surface->smoothness, most);
        albedos |= surface->albedo;
        under_objects |= raycast_slot_if(slot, surface->under_object);
    }
    const Ints variation = albedos & RENDER_VARIATION_MAX << RENDER_VARIATION_SHIFT;
    return (Survey){.faces = ints_sign_bits(floats_less(least, floats(1))) ? row->slots : 0,
                    .slopes = ints_sign_bits(floats_less(floats(0), most)) ? row->slots : 0,
                    .is_mottled = ints_sign_bits(-variation) != 0,
                    .under_objects = under_objects,
                    .is_plain = !ints_sign_bits(albedos)};
}

static void find_daylight(const RenderSky *restrict sky, const RaycastRow *restrict row,
                          const Survey *survey, Shares *restrict shares) {
    const RaycastSurface *surfaces = row->surfaces;
    const RaycastSlots faces = survey->faces;
    RAYCAST_EACH_SLOT (slot, faces) shares->ambient[slot] = raycast_face_daylight(&surfaces[slot]);
    RAYCAST_EACH_SLOT (slot, faces & ~row->textured)
        light_face(sky, &surfaces[slot], NULL, slot, shares);
    RAYCAST_EACH_SLOT (slot, faces & row->textured)
        light_face(sky, &surfaces[slot], &row->texels[slot], slot, shares);
    RAYCAST_EACH_SLOT (slot, survey->slopes & faces)
        light_slope(&surfaces[slot], true, slot, shares);
    RAYCAST_EACH_SLOT (slot, row->slots & ~faces) light_slope(&surfaces[slot], false, slot, shares);
    RAYCAST_EACH_SLOT (slot, survey->under_objects)
        shares->sunlight[slot] = raycast_where(~ints_from_lane_bits(surfaces[slot].under_object),
                                               shares->sunlight[slot]);
}

static void mottle(const RaycastRow *restrict row, Shares *restrict shares) {
    Uints bits[RAYCAST_SLOTS];
    Floats specks[RAYCAST_SLOTS];
    Floats grain = floats(0);
    RAYCAST_EACH_SLOT (slot, row->slots) {
        bits[slot] = raycast_cell_bits(row->hits[slot].cell, row->detail[slot] & 31);
        specks[slot] = floats(0);
        grain = floats_max(row->surfaces[slot].grain, grain);
    }
    const RaycastSlots grainy = ints_sign_bits(floats_less(floats(0), grain)) ? row->slots : 0;
    RAYCAST_EACH_SLOT (slot, grainy) {
        const RaycastSurface *surface = &row->surfaces[slot];
        specks[slot] = raycast_speck(bits[slot], surface->u, surface->v, surface->grain);
    }
    RAYCAST_EACH_SLOT (slot, row->slots) {
        const RaycastSurface *surface = &row->surfaces[slot];
        shares->brightness[slot] = raycast_mottling(render_unpack_variation(surface->albedo),
                                                    bits[slot], specks[slot], surface->smoothness);
    }
}

// A cell is hottest in its middle.
static void add_heat_glow(const RaycastSurface *surface, RaycastColors *color) {
    Floats middle = raycast_middleness(surface);
    Floats heat = floats_max(surface->heat, floats(0)) *
                  (1.0f - 0.2f * surface->grain * (1.0f - floats_sqrt(middle)));
    raycast_add_heat_glow(heat, color);
}

// Heat is negative where it shows as cracks.
static void add_cracks(const RaycastSurface *surface, RaycastColors *color) {
    if (!ints_sign_bits(floats_less(surface->heat, floats(0)))) return;
    const Floats amount = floats_max(-surface->heat, floats(0));
    const Floats shade = render_cracks(surface->u, surface->v, amount, surface->grain);
    for (int channel = 0; channel < 3; channel++) color->of[channel] *= shade;
}

SIMD_INLINE void add_up(const RenderSky *sky, const RaycastRow *row, const Shares *shares,
                        size_t slot, bool is_textured, RaycastColors *color) {
    const RaycastSurface *surface = &row->surfaces[slot];
    const RaycastShed *shed = row->carried >> slot & 1 ? &row->sheds[slot] : NULL;
    Floats light[3], albedo[3];
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) {
        albedo[channel] = render_unpack_albedo(surface->albedo, channel);
        Floats sunlight = shares->sunlight[slot];
        if (surface->is_tinted)
            sunlight *= raycast_sun_hue(ints_load(surface->own_ray_lit), channel);
        light[channel] = sunlight * sky->sunlight[channel] +
                         shares->skylight[slot] * sky->skylight[channel] +
                         shares->bounce[slot] * sky->bounce[channel];
    }
    if (surface->has_local) raycast_add_three(light, surface->local);
    if (shed) raycast_add_three(light, shed->light);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) light[channel] *= albedo[channel];
    if (shares->is_mottled) {
        SIMD_UNROLL
        for (int channel = 0; channel < 3; channel++) light[channel] *= shares->brightness[slot];
    }
    if (is_textured)
        raycast_add_sheen(sky, &row->texels[slot], albedo, shed ? shed->light : NULL, light);
    SIMD_UNROLL
    for (int channel = 0; channel < 3; channel++) color->of[channel] = light[channel];
    if (!surface->has_heat) return;
    add_cracks(surface, color);
    add_heat_glow(surface, color);
}

bool raycast_shade_matte_row(const RenderSky *restrict sky, const RaycastRow *restrict row,
                             RaycastColors *restrict colors) {
    const Survey survey = survey_row(row);
    Shares shares;
    shares.is_mottled = survey.is_mottled;
    find_daylight(sky, row, &survey, &shares);
    if (survey.is_mottled) mottle(row, &shares);
    if (row->textured) {
        raycast_find_sun_highlights(sky, row->directions, shares.sunlight, row->textured,
                                    row->texels);
        raycast_carried_bump(row->directions, row->textured & row->carried, false, row->texels,
                             row->sheds);
    }
    RAYCAST_EACH_SLOT (slot, row->textured) add_up(sky, row, &shares, slot, true, &colors[slot]);
    RAYCAST_EACH_SLOT (slot, row->slots & ~row->textured)
        add_up(sky, row, &shares, slot, false, &colors[slot]);
    return !survey.is_plain;
}
