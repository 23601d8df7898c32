#include "formats/vox/read/views.h"

#include "core/base/text.h"
#include "core/math/cell.h"
#include "core/os/path.h"

#include <stdio.h>
#include <stdlib.h>

// MagicaVoxel's defaults.
#define USUAL_FOV 45.0
#define USUAL_APERTURE 0.25
#define USUAL_INTENSITY 0.7

#define SUN_DEGREES_AN_AREA 43.5
#define BLUR_AN_APERTURE 0.1
#define STEEPEST_PITCH 89.999 // Straight down, a direction would lose its yaw.

typedef struct {
    FormatViews *views;
    const FormatInput *input;
    double fov;
    double sky_mode, plain_strength, panorama_strength;
} Reader;

static double real_in(const FormatVoxDictionary *settings, const char *key, double usual,
                      double low, double high) {
    format_vox_value_real(settings, key, &usual);
    return core_clamp_real(usual, low, high);
}

static void read_color(const FormatVoxDictionary *settings, const char *key, uint32_t *color) {
    double bytes[3] = {*color >> 16, *color >> 8 & 0xff, *color & 0xff};
    format_vox_value_reals(settings, key, bytes, 3);
    *color = 0;
    for (int i = 0; i < 3; i++) *color = *color << 8 | (uint32_t)core_clamp_real(bytes[i], 0, 255);
}

// Its yaw is taken to be a camera's: 0 stands at -Y, and 90 at +X.
static void read_sun(Reader *reader, const FormatVoxDictionary *settings) {
    FormatViews *views = reader->views;
    double angles[2] = {views->sun_elevation, 180 - views->sun_azimuth};
    format_vox_value_reals(settings, "_angle", angles, 2);
    views->sun_elevation = core_clamp_real(angles[0], -90, 90);
    views->sun_azimuth = 180 - fmod(angles[1], 360);
    views->lighting.sun_strength = real_in(settings, "_i", USUAL_INTENSITY, 0, VXK_MAX_STRENGTH);
    views->lighting.sun_size =
        fmin(SUN_DEGREES_AN_AREA * real_in(settings, "_area", 0.07, 0, 10), VXK_MAX_SUN_SIZE);
    read_color(settings, "_k", &views->lighting.sun_color);
}

static void read_sky_mode(Reader *reader, const FormatVoxDictionary *settings) {
    format_vox_value_real(settings, "_mode", &reader->sky_mode);
}

static void read_plain_sky(Reader *reader, const FormatVoxDictionary *settings) {
    reader->plain_strength = real_in(settings, "_i", USUAL_INTENSITY, 0, VXK_MAX_STRENGTH);
    read_color(settings, "_k", &reader->views->lighting.sky_color);
}

// The path is of the artist's machine. Only its last part counts, so it leads nowhere but beside
// the model.
static void read_panorama(Reader *reader, const FormatVoxDictionary *settings) {
    FormatViews *views = reader->views;
    const char *model = reader->input->name;
    char path[1024] = "";
    format_vox_value_text(settings, "_path", path, sizeof path);
    const char *name = core_path_name(path);
    if (strrchr(name, '\\')) name = strrchr(name, '\\') + 1;
    if (core_path_has_extension(name, ".hdr"))
        (void)snprintf(views->panorama, sizeof views->panorama, "%.*s%s",
                       core_path_folder_length(model), model, name);
    reader->panorama_strength = real_in(settings, "_i", 1, 0, VXK_MAX_STRENGTH);
    views->lighting.panorama_turn = -real_in(settings, "_rot", 0, -360, 360);
}

// `_expo` is a factor. The oldest files have `_exp`, in stops.
static void read_exposure(Reader *reader, const FormatVoxDictionary *settings) {
    double *stops = &reader->views->exposure, factor = NAN;
    *stops = real_in(settings, "_exp", *stops, -VXK_MAX_EXPOSURE, VXK_MAX_EXPOSURE);
    format_vox_value_real(settings, "_expo", &factor);
    if (!isnan(factor))
        *stops =
            core_clamp_real(core_log2(fmax(factor, 1e-30)), -VXK_MAX_EXPOSURE, VXK_MAX_EXPOSURE);
}

// A file does not say whether depth of field or bloom was switched on. Each counts as on once its
// size has been moved from the default.
static void read_lens(Reader *reader, const FormatVoxDictionary *settings) {
    const double aperture =
        real_in(settings, "_aperture", real_in(settings, "_dof", USUAL_APERTURE, 0, 1), 0, 1);
    reader->views->blur = aperture == USUAL_APERTURE ? 0 : BLUR_AN_APERTURE * aperture;
    reader->fov = real_in(settings, "_fov", USUAL_FOV, 1, 179);
    read_exposure(reader, settings);
}

static void read_bloom(Reader *reader, const FormatVoxDictionary *settings) {
    if (real_in(settings, "_scale", 0, 0, 1) > 0)
        reader->views->bloom = real_in(settings, "_mix", 0.5, 0, 1);
}

static void switch_ground(Reader *reader, const FormatVoxDictionary *settings, const char *key) {
    VxkGround *ground = &reader->views->lighting.ground;
    if (format_vox_value_is(settings, key, "0")) *ground = VXK_NO_GROUND;
    if (format_vox_value_is(settings, key, "1")) *ground = VXK_PAINTED_GROUND;
}

static void read_ground(Reader *reader, const FormatVoxDictionary *settings) {
    read_color(settings, "_color", &reader->views->lighting.ground_color);
    switch_ground(reader, settings, "_enable");
}

static void read_switches(Reader *reader, const FormatVoxDictionary *settings) {
    switch_ground(reader, settings, "_ground");
}

static void read_settings(Reader *reader, const FormatVoxDictionary *settings) {
    static const struct {
        const char *type;
        void (*read)(Reader *reader, const FormatVoxDictionary *settings);
    } types[] = {{"_inf", read_sun},         {"_env", read_sky_mode},  {"_uni", read_plain_sky},
                 {"_ibl", read_panorama},    {"_film", read_exposure}, {"_lens", read_lens},
                 {"_len", read_lens},        {"_bloom", read_bloom},   {"_ground", read_ground},
                 {"_setting", read_switches}};
    for (size_t i = 0; i < CORE_COUNT(types); i++) {
        if (!format_vox_value_is(settings, "_type", types[i].type)) continue;
        types[i].read(reader, settings);
        reader->views->has_light = true;
    }
}

static const char *loss_of(const FormatVoxDictionary *camera, const double angles[3]) {
    if (format_vox_value_is(camera, "_mode", "pano") || format_vox_value_is(camera, "_mode", "sg"))
        return "its curved projection";
    return fmod(angles[2], 360) != 0 || core_cos_degrees(angles[0]) < 0 ? "its roll" : NULL;
}

// At a pitch, yaw and roll of 0, it looks along +Y. False for a slot in which none was saved.
static bool place_camera(const FormatVoxDictionary *camera, FormatView *view) {
    double focus[3] = {0}, angles[3] = {0};
    format_vox_value_reals(camera, "_focus", focus, 3);
    format_vox_value_reals(camera, "_angle", angles, 3);
    const double radius = real_in(camera, "_radius", 0, 0, VXK_MAX_DISTANCE / 2.0);
    double pitch = fmod(angles[0], 360);
    if (fabs(core_sin_degrees(pitch)) == 1) pitch = STEEPEST_PITCH * core_sin_degrees(pitch);
    const CoreVec3 forward = core_vec3_from_angles(-fmod(angles[1], 360), pitch);
    view->target = core_vec3(focus[0], focus[2], 0 - focus[1]);
    view->eye = core_vec3_subtract(view->target, core_vec3_scale(forward, radius));
    if (radius < 1) view->target = core_vec3_add(view->eye, forward);
    view->fov = real_in(camera, "_fov", USUAL_FOV, 1, 179);
    view->loss = loss_of(camera, angles);
    if (format_vox_value_is(camera, "_mode", "orth") || format_vox_value_is(camera, "_mode", "iso"))
        view->ortho_height = core_clamp_real(2 * radius * core_sin_degrees(view->fov / 2) /
                                                 core_cos_degrees(view->fov / 2),
                                             1, VXK_MAX_DISTANCE);
    bool is_saved = radius > 1;
    for (int i = 0; i < 3; i++) is_saved |= focus[i] != 0 || angles[i] != 0;
    return is_saved;
}

static void read_camera(FormatViews *views, int number, const FormatVoxDictionary *camera) {
    FormatVoxReport *report = camera->pairs.report;
    FormatView view = {.number = number, .has_camera = true};
    if (!place_camera(camera, &view)) return;
    format_vox_value_text(camera, "_name", view.name, sizeof view.name);
    view.name[core_text_valid_length((const uint8_t *)view.name, strlen(view.name))] = 0;
    core_make_printable(view.name);
    if (!core_is_in_world(view.eye) || !core_is_in_world(view.target))
        format_vox_warn(report, camera->pairs.at, "camera %d is outside the world, and is ignored",
                        number);
    else if (views->count == FORMAT_MOST_VIEWS)
        format_vox_warn(report, camera->pairs.at, "cameras after the first %d are ignored",
                        FORMAT_MOST_VIEWS);
    else
        views->of[views->count++] = view;
}

static void read_chunk(Reader *reader, const uint8_t *file, const FormatVoxChunk *chunk) {
    const bool is_camera = format_vox_chunk_is(file, chunk, "rCAM");
    CoreError fault, *doubt = &reader->views->doubt;
    FormatVoxWarnings warnings;
    warnings.count = 0;
    FormatVoxReport report = {.name = reader->input->name, .error = &fault, .warnings = &warnings};
    FormatVoxCursor content = format_vox_chunk_content(file, chunk, &report);
    content.chunk = is_camera ? "rCAM" : "rOBJ";
    const int number = is_camera ? format_vox_take_int(&content) : 0;
    const FormatVoxDictionary dictionary = format_vox_take_dictionary(&content);
    if (!report.failed && is_camera) read_camera(reader->views, number, &dictionary);
    if (!report.failed && !is_camera) read_settings(reader, &dictionary);
    if (!doubt->message[0] && (report.failed || warnings.count))
        *doubt = report.failed ? fault : warnings.of[0];
}

static void finish(const Reader *reader) {
    enum { ATMOSPHERE = 1, PICTURE };
    FormatViews *views = reader->views;
    VxkLighting *lighting = &views->lighting;
    lighting->sky = reader->sky_mode == ATMOSPHERE ? VXK_OWN_SKY
                    : reader->sky_mode == PICTURE  ? VXK_PANORAMA
                                                   : VXK_PLAIN_SKY;
    if (lighting->sky == VXK_PLAIN_SKY) lighting->sky_strength = reader->plain_strength;
    if (lighting->sky == VXK_PANORAMA) lighting->sky_strength = reader->panorama_strength;
    lighting->panorama = views->panorama;
    if (views->count == 0 && views->has_light)
        views->of[views->count++] = (FormatView){.fov = reader->fov};
}

static FormatViews *create_views(void) {
    FormatViews *views = calloc(1, sizeof *views);
    if (!views) return NULL;
    views->lighting = (VxkLighting){.sky_color = 0xffffff,
                                    .sky_strength = 1,
                                    .sun_color = 0xffffff,
                                    .sun_strength = USUAL_INTENSITY,
                                    .sun_size = VXK_USUAL_SUN_SIZE,
                                    .ground = VXK_PAINTED_GROUND,
                                    .ground_color = 0x505050};
    views->sun_azimuth = 130;
    views->sun_elevation = 50;
    return views;
}

bool format_vox_read_views(const FormatVoxDocument *document, const FormatInput *input,
                           FormatViews **views) {
    Reader reader = {.input = input,
                     .fov = USUAL_FOV,
                     .plain_strength = USUAL_INTENSITY,
                     .panorama_strength = 1};
    for (size_t i = 0; i < document->chunks.count; i++) {
        const FormatVoxChunk *chunk = &document->chunks.at[i];
        if (!format_vox_chunk_is(document->bytes, chunk, "rCAM rOBJ")) continue;
        if (!reader.views) reader.views = create_views();
        if (!reader.views) return false;
        read_chunk(&reader, document->bytes, chunk);
    }
    if (reader.views) finish(&reader);
    *views = reader.views;
    return true;
}
