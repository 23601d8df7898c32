#include "app/options/studio.h"

static bool read_sky(const AppValue *value, const char *text, CoreError *error) {
    VxkLighting *lighting = value->target;
    if (text[0] != '#' && !strpbrk(text, "./"))
        return core_fail(error, "expected a colour such as '#87CEEB', or a .hdr file");
    lighting->sky = text[0] == '#' ? VXK_PLAIN_SKY : VXK_PANORAMA;
    AppValue sky = text[0] == '#' ? app_color_value(&lighting->sky_color)
                                  : app_text_value(&lighting->panorama);
    return sky.read(&sky, text, error);
}

static bool read_ground(const AppValue *value, const char *text, CoreError *error) {
    static const char *const names[] = {"none", "shadow", "#RRGGBB", NULL};
    VxkLighting *lighting = value->target;
    int index = 0;
    AppValue ground =
        text[0] == '#' ? app_color_value(&lighting->ground_color) : app_choice_value(&index, names);
    if (!ground.read(&ground, text, error)) return false;
    lighting->ground = text[0] == '#' ? VXK_PAINTED_GROUND
                       : index == 0   ? VXK_NO_GROUND
                                      : VXK_SHADOW_GROUND;
    return true;
}

static void add_path_options(AppCommand *command, AppStudioOptions *options) {
    app_add_option(command, "sun-size", "DEG",
                   "For path: the sun's width, which softens shadows. Default 2.",
                   app_real_value(&options->lighting.sun_size, 0, VXK_MAX_SUN_SIZE));
    app_add_option(command, "aperture", "CELLS",
                   "For path: the lens's width, which blurs what is out of focus. Default 0.",
                   app_real_value(&options->aperture, 0, VXK_MAX_DISTANCE));
    app_add_option(command, "focus", "CELLS",
                   "For path: how far ahead it is sharp. Default: what is in the middle.",
                   app_real_value(&options->focus, 0, VXK_MAX_DISTANCE));
    app_add_option(command, "bloom", "X",
                   "For path: a glow round bright things, from 0 (default) to 1.",
                   app_real_value(&options->bloom, 0, 1));
    app_add_flag(command, "unbiased", "For path: no cache, filter or clamp.",
                 &options->is_unbiased);
}

void app_add_studio(AppCommand *command, AppStudioOptions *options) {
    VxkLighting *lighting = &options->lighting;
    app_add_option(command, "sky", "KIND", "'#RRGGBB' all round, or a panorama in a .hdr file.",
                   (AppValue){.read = read_sky, .target = lighting});
    app_add_option(command, "sky-strength", "X", "Multiplies the sky's light. Default 1.",
                   app_real_value(&lighting->sky_strength, 0, VXK_MAX_STRENGTH));
    app_add_option(command, "sun-strength", "X",
                   "Likewise the sun's. Default 1, or 0 with a panorama.",
                   app_real_value(&lighting->sun_strength, 0, VXK_MAX_STRENGTH));
    app_add_option(
        command, "ground", "KIND",
        "Under a model: none, '#RRGGBB', or shadow, which shows on a transparent background too.",
        (AppValue){.read = read_ground, .target = lighting});
    app_add_option(command, "exposure", "STOPS", "Each stop doubles the light. Default 0.",
                   app_real_value(&options->exposure, -VXK_MAX_EXPOSURE, VXK_MAX_EXPOSURE));
    add_path_options(command, options);
}

AppStatus app_check_studio(const AppCommand *command, const AppStudioOptions *options,
                           VxkBackend backend) {
    static const char *const for_paths[] = {"sun-size", "aperture", "focus", "bloom", "unbiased"};
    for (size_t i = 0; i < CORE_COUNT(for_paths); i++)
        if (app_was_given(command, for_paths[i]) && !backend.traces_paths)
            return app_usage_error(command, "--%s needs --renderer path", for_paths[i]);
    if (backend.draws_meshes && options->lighting.sky == VXK_PANORAMA)
        return app_usage_error(command, "a panorama for --sky needs --renderer raycast or path");
    if (backend.draws_meshes && options->lighting.ground == VXK_PAINTED_GROUND)
        return app_usage_error(command, "a colour for --ground needs --renderer raycast or path");
    return APP_DONE;
}

static void change_sky(const VxkLighting *typed, VxkLighting *lighting) {
    lighting->sky = typed->sky;
    lighting->sky_color = typed->sky_color;
    lighting->panorama = typed->panorama;
    lighting->panorama_turn = 0;
    lighting->sky_strength = 1;
    if (typed->sky == VXK_PANORAMA) lighting->sun_strength = 0; // It has a sun of its own.
}

AppStatus app_settle_studio(const AppCommand *command, const AppStudioOptions *options,
                            bool is_model, VxkView *view) {
    const VxkLighting *typed = &options->lighting;
    VxkLighting *lighting = &view->lighting;
    if (!is_model && (typed->ground == VXK_PAINTED_GROUND || typed->ground == VXK_SHADOW_GROUND))
        return app_usage_error(command, "--ground is for a model: a landscape has its own");
    if (app_was_given(command, "sky")) change_sky(typed, lighting);
    if (app_was_given(command, "sky-strength")) lighting->sky_strength = typed->sky_strength;
    if (app_was_given(command, "sun-strength")) lighting->sun_strength = typed->sun_strength;
    if (app_was_given(command, "sun-size")) lighting->sun_size = typed->sun_size;
    if (app_was_given(command, "ground")) {
        lighting->ground = typed->ground;
        lighting->ground_color = typed->ground_color;
    }
    if (app_was_given(command, "exposure")) view->exposure = options->exposure;
    if (app_was_given(command, "aperture")) view->aperture = options->aperture;
    if (app_was_given(command, "focus")) view->focus = options->focus;
    if (app_was_given(command, "bloom")) view->bloom = options->bloom;
    view->is_unbiased = options->is_unbiased;
    return APP_DONE;
}
