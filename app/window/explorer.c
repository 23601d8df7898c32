#include "app/window/explorer.h"

#include "app/options/view.h"

#include <stdarg.h>
#include <stdio.h>

#define SUN_DEGREES_A_SECOND 40.0
#define LETTERS_READ_A_SECOND 12

void app_explorer_notify(AppExplorer *explorer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(explorer->notice, sizeof explorer->notice, format, arguments);
    va_end(arguments);
    explorer->notice_seconds = 1 + (double)strlen(explorer->notice) / LETTERS_READ_A_SECOND;
    explorer->is_overlay_stale = true;
}

void app_explorer_age_notice(AppExplorer *explorer, double seconds) {
    if (explorer->notice_seconds == 0) return;
    explorer->notice_seconds = fmax(explorer->notice_seconds - seconds, 0);
    if (explorer->notice_seconds == 0) explorer->is_overlay_stale = true;
}

int app_explorer_picture_side(const AppExplorer *explorer, int pixels) {
    int side = (pixels + explorer->coarseness - 1) / explorer->coarseness;
    return core_clamp(side, 1, CORE_IMAGE_MAX_SIDE);
}

static bool move_sun(AppExplorer *explorer, const double *axes, double seconds) {
    if (axes[APP_AXIS_SUN_AZIMUTH] == 0 && axes[APP_AXIS_SUN_ELEVATION] == 0) return false;
    RenderOptions *options = &explorer->outlook.options;
    double step = SUN_DEGREES_A_SECOND * seconds;
    double azimuth = options->scene.sun_azimuth + axes[APP_AXIS_SUN_AZIMUTH] * step;
    double elevation = options->scene.sun_elevation + axes[APP_AXIS_SUN_ELEVATION] * step;
    azimuth -= 360 * floor(azimuth / 360);
    options->scene.has_clock = false;
    options->scene.keeps_sun = true;
    // To a thousandth, so that a printed view is short.
    options->scene.sun_azimuth = round(azimuth * 1000) / 1000;
    options->scene.sun_elevation = round(core_clamp_real(elevation, -90, 90) * 1000) / 1000;
    app_explorer_notify(explorer, "Sun: azimuth %.0f, elevation %.0f", options->scene.sun_azimuth,
                        options->scene.sun_elevation);
    return true;
}

static void next_pass(AppExplorer *explorer) {
    RenderPass *pass = &explorer->outlook.options.view.pass;
    *pass = *pass == RENDER_PASS_LEVEL ? RENDER_PASS_COLOR : *pass + 1;
    if (*pass == RENDER_PASS_DEPTH) ++*pass; // Distances are not a picture.
    app_explorer_notify(explorer, "Pass: %s", app_pass_name(*pass));
    explorer->is_picture_stale = true;
}

static void announce_technique(AppExplorer *explorer) {
    EngineTechnique technique = explorer->outlook.technique;
    bool is_smooth = technique.is_smooth && engine_about(technique)->draws_meshes;
    app_explorer_notify(explorer, "Renderer: %s%s", engine_about(technique)->name,
                        is_smooth ? ", smooth" : "");
    explorer->is_picture_stale = true;
}

// Backwards, so that hybrid comes first: it has the least to mesh.
static void step_backend(EngineTechnique *technique) {
    do technique->row = (technique->row + engine_backend_count() - 1) % engine_backend_count();
    while (engine_about(*technique)->is_reference || engine_about(*technique)->traces_paths);
}

static void next_renderer(AppExplorer *explorer) {
    step_backend(&explorer->outlook.technique);
    announce_technique(explorer);
}

static void next_surface(AppExplorer *explorer) {
    EngineTechnique *technique = &explorer->outlook.technique;
    technique->is_smooth = !(technique->is_smooth && engine_about(*technique)->draws_meshes);
    while (!engine_about(*technique)->draws_meshes) step_backend(technique);
    announce_technique(explorer);
}

static void next_scale(AppExplorer *explorer) {
    explorer->coarseness = explorer->coarseness % APP_MAX_COARSENESS + 1;
    app_explorer_notify(explorer, "Render scale: %d%%", 100 / explorer->coarseness);
    explorer->is_picture_stale = true;
}

static void reset(AppExplorer *explorer) {
    explorer->outlook = explorer->first;
    app_explorer_notify(explorer, "Back to the first view");
    explorer->is_picture_stale = true;
}

static void toggle_help(AppExplorer *explorer) {
    explorer->shows_help = !explorer->shows_help;
    explorer->notice_seconds = 0;
}

static void toggle_statistics(AppExplorer *explorer) {
    explorer->shows_statistics = !explorer->shows_statistics;
}

static void dismiss(AppExplorer *explorer) {
    explorer->shows_help = false;
    explorer->notice_seconds = 0;
}

static void act(AppExplorer *explorer, const AppInput *input) {
    static void (*const actions[APP_CONTROL_COUNT])(AppExplorer *) = {
        [APP_ACTION_RESET] = reset,
        [APP_ACTION_NEXT_PASS] = next_pass,
        [APP_ACTION_NEXT_SCALE] = next_scale,
        [APP_ACTION_STATISTICS] = toggle_statistics,
        [APP_ACTION_HELP] = toggle_help,
        [APP_ACTION_ESCAPE] = dismiss,
        [APP_ACTION_NEXT_RENDERER] = next_renderer,
        [APP_ACTION_NEXT_SURFACE] = next_surface,
    };
    for (int control = 0; control < APP_CONTROL_COUNT; control++) {
        for (int i = 0; actions[control] && i < (int)input->values[control]; i++) {
            actions[control](explorer);
            explorer->is_overlay_stale = true;
        }
    }
}

bool app_explorer_step(AppExplorer *explorer, const AppInput *input, double seconds) {
    AppFlight *flight = &explorer->outlook.flight;
    bool is_moving = app_flight_step(flight, input, seconds);
    if (input->values[APP_AXIS_SPEED] != 0)
        app_explorer_notify(explorer, "Speed: %.*f cells a second", flight->speed < 10 ? 2 : 0,
                            flight->speed);
    is_moving |= move_sun(explorer, input->values, seconds);
    explorer->is_picture_stale |= is_moving;
    act(explorer, input);
    return is_moving;
}
