#include "formats/vox/read/materials.h"

#include "core/math/maths.h"

// The first four are numbered as in a MATT chunk.
typedef enum { DIFFUSE, METAL, GLASS, EMIT, BLEND, MEDIA, TYPE_COUNT } Type;

// MagicaVoxel's sliders. Each runs from 0 to 1, unless it has a maximum below.
typedef struct {
    double metal, roughness, alpha, emit, flux, density;
} Sliders;

static const double MAX_FLUX = 4, MAX_DENSITY = 0.1, MAX_GLOW = 100;
static const double MAX_TRANSPARENCY = 0.95; // The clearest glass must still be seen.

enum { MATT_ROUGHNESS_BIT = 1, MATT_POWER_BIT = 5 };

void format_vox_materials_init(FormatVoxMaterials *materials) {
    static const uint8_t ramp[] = {0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    static const uint32_t hues[] = {0x010000, 0x000100, 0x000001, 0x010101};
    *materials = (FormatVoxMaterials){.last_listed = FORMAT_VOX_COLORS - 1};
    CoreMaterial *next = &materials->of[1];
    // A cube of six shades a side, without black.
    for (uint32_t k = 0; k < 6 * 6 * 6 - 1; k++)
        (next++)->color = 0xffffff - 0x33 * (k / 36 << 16 | k / 6 % 6 << 8 | k % 6);
    for (size_t hue = 0; hue < CORE_COUNT(hues); hue++)
        for (size_t shade = 0; shade < CORE_COUNT(ramp); shade++)
            (next++)->color = hues[hue] * ramp[shade];
}

static bool has_word(const FormatVoxCursor *content) { return content->end - content->at >= 4; }

// Some writers list only the colours that they use.
void format_vox_materials_read_rgba(FormatVoxMaterials *materials, FormatVoxCursor *content) {
    materials->list_offset = content->at;
    materials->last_listed = 0;
    for (int index = 1; index < FORMAT_VOX_COLORS && has_word(content); index++) {
        materials->last_listed = index;
        uint32_t abgr = (uint32_t)format_vox_take_int(content);
        materials->of[index].color = (abgr & 0xff) << 16 | (abgr & 0xff00) | (abgr >> 16 & 0xff);
    }
}

static double fraction(double value) { return core_clamp_real(value, 0, 1); }

// Files list 0 or 256, which no cell has.
static bool is_index(int32_t index) { return index >= 1 && index < FORMAT_VOX_COLORS; }

// The type decides, because the sliders of a material's earlier types linger in the file.
static void set_surface(FormatVoxMaterials *materials, int32_t index, Type type, Sliders sliders) {
    if (!is_index(index)) return;
    CoreMaterial *material = &materials->of[index];
    *material = (CoreMaterial){.color = material->color};
    if (type == METAL || type == BLEND)
        material->shine = (float)(fraction(sliders.metal) * (1 - fraction(sliders.roughness) / 2));
    if (type == GLASS || type == BLEND)
        material->transparency = (float)core_clamp_real(sliders.alpha, 0, MAX_TRANSPARENCY);
    if (type == MEDIA)
        material->transparency =
            (float)(MAX_TRANSPARENCY - fraction(sliders.density / MAX_DENSITY) / 2);
    if ((type == EMIT || type == BLEND) && sliders.emit > 0) {
        double power = (1 + core_clamp_real(sliders.flux, 0, MAX_FLUX)) / (1 + MAX_FLUX);
        material->glow = (float)(1 + 9 * fraction(sliders.emit) * power);
    }
}

static Type named_type(const FormatVoxDictionary *values) {
    static const char *const names[TYPE_COUNT] = {"_diffuse", "_metal", "_glass",
                                                  "_emit",    "_blend", "_media"};
    for (Type type = DIFFUSE; type < TYPE_COUNT; type++)
        if (format_vox_value_is(values, "_type", names[type])) return type;
    return DIFFUSE;
}

static void read_own_value(const FormatVoxDictionary *values, const char *key, double most,
                           float *value) {
    double read = *value;
    format_vox_value_real(values, key, &read);
    *value = (float)core_clamp_real(read, 0, most);
}

// An export adds these where the sliders fall short.
static void read_own_values(const FormatVoxDictionary *values, CoreMaterial *material) {
    read_own_value(values, "voxkiln_glow", MAX_GLOW, &material->glow);
    read_own_value(values, "voxkiln_transparency", 1, &material->transparency);
    read_own_value(values, "voxkiln_variation", 1, &material->variation);
    material->liquid = format_vox_value_is(values, "voxkiln_liquid", "1");
}

void format_vox_materials_read_matl(FormatVoxMaterials *materials, FormatVoxCursor *content) {
    int32_t index = format_vox_take_int(content);
    FormatVoxDictionary values = format_vox_take_dictionary(content);
    Type type = named_type(&values);
    Sliders sliders = {.density = MAX_DENSITY / 2};
    if (type == METAL || type == GLASS || type == EMIT) {
        // Older files have one strength for whichever type it is.
        format_vox_value_real(&values, "_weight", &sliders.metal);
        sliders.alpha = sliders.emit = sliders.metal;
    }
    if (type != DIFFUSE) {
        format_vox_value_real(&values, "_metal", &sliders.metal);
        format_vox_value_real(&values, "_rough", &sliders.roughness);
        format_vox_value_real(&values, "_trans", &sliders.alpha);
        format_vox_value_real(&values, "_alpha", &sliders.alpha);
        format_vox_value_real(&values, "_emit", &sliders.emit);
        format_vox_value_real(&values, "_flux", &sliders.flux);
        format_vox_value_real(&values, "_d", &sliders.density);
    }
    set_surface(materials, index, type, sliders);
    if (is_index(index)) read_own_values(&values, &materials->of[index]);
}

static double take_float(FormatVoxCursor *content) {
    return core_float_from_bits((uint32_t)format_vox_take_int(content));
}

void format_vox_materials_read_matt(FormatVoxMaterials *materials, FormatVoxCursor *content) {
    int32_t index = format_vox_take_int(content);
    int32_t type = format_vox_take_int(content);
    double weight = take_float(content);
    uint32_t present = (uint32_t)format_vox_take_int(content);
    Sliders sliders = {.metal = weight, .alpha = weight, .emit = weight};
    for (int bit = 0; bit <= MATT_POWER_BIT; bit++) {
        double value = present >> bit & 1 && has_word(content) ? take_float(content) : 0;
        if (bit == MATT_ROUGHNESS_BIT) sliders.roughness = value;
        if (bit == MATT_POWER_BIT) sliders.flux = value * MAX_FLUX; // It runs from 0 to 1.
    }
    set_surface(materials, index, type >= METAL && type <= EMIT ? (Type)type : DIFFUSE, sliders);
}
