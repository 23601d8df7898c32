#include "formats/vox/read/materials.h"

#include "core/cells/optics.h"
#include "core/math/maths.h"

// The first four are numbered as in a MATT chunk.
typedef enum { DIFFUSE, METAL, GLASS, EMIT, BLEND, MEDIA, TYPE_COUNT } Type;

// MagicaVoxel's sliders. Each runs from 0 to 1, unless it has a maximum below.
typedef struct {
    double metal, roughness, alpha, emit, flux, density;
    double refraction; // The index itself.
    bool has_emitting_medium;
} Sliders;

static const double MAX_FLUX = 4, MAX_GLOW = 100, DEFAULT_REFRACTION = 1.3;

enum { MATT_ROUGHNESS_BIT = 1, MATT_IOR_BIT = 3, MATT_ATTENUATION_BIT = 4, MATT_POWER_BIT = 5 };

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
    if (type == METAL || type == BLEND) material->shine = (float)fraction(sliders.metal);
    if (type == GLASS || type == BLEND) material->transparency = (float)fraction(sliders.alpha);
    if (material->shine + material->transparency > 0)
        material->roughness = (float)fraction(sliders.roughness);
    if (material->transparency > 0)
        material->refraction = (float)core_clamp_real(sliders.refraction, 1, CORE_MAX_REFRACTION);
    if (type == MEDIA) {
        material->cloud = true;
        material->transparency = 1;
        material->glow = sliders.has_emitting_medium;
    }
    if (material->transparency > 0) material->density = (float)fraction(sliders.density);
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
    read_own_value(values, "voxkiln_shine", 1, &material->shine);
    read_own_value(values, "voxkiln_variation", 1, &material->variation);
    read_own_value(values, "voxkiln_roughness", 1, &material->roughness);
    read_own_value(values, "voxkiln_refraction", CORE_MAX_REFRACTION, &material->refraction);
    read_own_value(values, "voxkiln_density", 1, &material->density);
    material->liquid = format_vox_value_is(values, "voxkiln_liquid", "1");
    if (material->refraction < 1) material->refraction = 0;
    material->cloud &= material->transparency > 0 && !material->liquid;
}

// `_ior` is the index less one, and newer files give the index as `_ri` too. `_att` and `_media`
// are the older keys for `_d` and `_media_type`.
static void read_medium(const FormatVoxDictionary *values, Sliders *sliders) {
    double excess = DEFAULT_REFRACTION - 1, attenuation = sliders->density / FORMAT_VOX_MAX_DENSITY;
    format_vox_value_real(values, "_ior", &excess);
    sliders->refraction = 1 + excess;
    format_vox_value_real(values, "_ri", &sliders->refraction);
    format_vox_value_real(values, "_att", &attenuation);
    sliders->density = attenuation * FORMAT_VOX_MAX_DENSITY;
    format_vox_value_real(values, "_d", &sliders->density);
    sliders->has_emitting_medium = format_vox_value_is(values, "_media_type", "_emit") ||
                                   format_vox_value_is(values, "_media", "2");
}

void format_vox_materials_read_matl(FormatVoxMaterials *materials, FormatVoxCursor *content) {
    int32_t index = format_vox_take_int(content);
    FormatVoxDictionary values = format_vox_take_dictionary(content);
    Type type = named_type(&values);
    Sliders sliders = {.density = type == MEDIA ? FORMAT_VOX_MAX_DENSITY / 2 : 0};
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
        read_medium(&values, &sliders);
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
    Sliders sliders = {
        .metal = weight, .alpha = weight, .emit = weight, .refraction = DEFAULT_REFRACTION};
    for (int bit = 0; bit <= MATT_POWER_BIT; bit++) {
        double value = present >> bit & 1 && has_word(content) ? take_float(content) : 0;
        if (bit == MATT_ROUGHNESS_BIT) sliders.roughness = value;
        if (bit == MATT_IOR_BIT && value > 0) sliders.refraction = 1 + value;
        if (bit == MATT_ATTENUATION_BIT) sliders.density = value * FORMAT_VOX_MAX_DENSITY;
        if (bit == MATT_POWER_BIT) sliders.flux = value * MAX_FLUX; // It runs from 0 to 1.
    }
    set_surface(materials, index, type >= METAL && type <= EMIT ? (Type)type : DIFFUSE, sliders);
}
