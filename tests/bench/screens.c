// What a full inventory adds to a frame. As in the window, a frame is a tick, a picture that reuses
// pixels, and its copy on the window's surface; the screen is resolved, laid out and drawn over it.
// A view that stands still is all reused, and so costs next to nothing.
#include "app/window/game/screens.h"
#include "app/window/painter.h"
#include "app/window/spread.h"
#include "core/os/clock.h"
#include "tests/bench/bench.h"

#include <stdio.h>
#include <stdlib.h>

enum { WARM_FRAMES = 30, FRAMES = 120 };
#define TURN_A_FRAME 0.2 // Degrees, as in the walk of the smooth table.
typedef enum { WHOLE, STILL, RESTING, POINTING, DRAGGING, SCROLLING, HANDLING_COUNT } Handling;

static const BenchView VIEW = {.name = "inventory",
                               .scene = VOXKILN_SOURCE_DIR "/tests/bench/scenes/inventory.gdl"};

typedef struct {
    EngineScene *scene;
    EngineGameSession *session;
    AppPainter painter;
    AppScreens screens;
    UiTypeface typeface;
    UiSurface surface;
    double frame_ms[FRAMES], screen_ms[FRAMES]; // The best of each over the runs.
} Rig;

static void handle(UiForm *form, Handling handling, int frame) {
    UiPoint at = {form->brush.width * (0.2 + frame % 60 / 200.0), form->brush.height * 0.5};
    if (handling == DRAGGING && !form->lifted) (void)ui_form_press(form, at, UI_CHOOSE);
    if (handling == POINTING || handling == DRAGGING) ui_form_point(form, at);
    at.x = form->brush.width * 0.75;
    if (handling == SCROLLING && frame % 4 == 0) // A wheel gives 15 notches a second.
        (void)ui_form_wheel(form, at, frame / 60 % 2 ? -1 : 1);
}

static bool time_frame(Rig *rig, Handling handling, int frame, CoreError *error) {
    double start = core_clock_seconds();
    Game *game = engine_game(rig->session);
    RenderOptions options = engine_scene_render_options(rig->scene);
    options.view.width = rig->surface.width;
    options.view.height = rig->surface.height;
    if (!engine_game_tick(rig->session, error)) return false;
    CoreCamera camera = game_camera_turned(game, 0, 1, CORE_DEFAULT_FOV,
                                           handling == STILL ? 0 : TURN_A_FRAME * frame, 0);
    if (!engine_game_show(rig->session, 0, &camera, 1, &options, error) ||
        !app_painter_draw(&rig->painter, &camera, &options, true, error))
        return false;
    (void)app_painter_show(&rig->painter, &rig->surface, false);
    double drawn = core_clock_seconds();
    UiBrush brush = ui_brush(&rig->surface, &rig->typeface);
    app_screens_follow(&rig->screens, game, 0, &brush);
    handle(&rig->screens.screen, handling, frame + WARM_FRAMES);
    app_screens_draw(&rig->screens, game, &rig->surface,
                     render_thread_count(options.tuning.threads));
    if (frame < 0) return true;
    rig->screen_ms[frame] = fmin(rig->screen_ms[frame], 1000 * (core_clock_seconds() - drawn));
    rig->frame_ms[frame] = fmin(rig->frame_ms[frame], 1000 * (drawn - start));
    return rig->screens.is_open || core_fail(error, "the inventory is not open");
}

static bool print_row(Rig *rig, Handling handling, const BenchOptions *options, CoreError *error) {
    static const char *const names[] = {"Nothing, with --no-reuse",
                                        "Nothing, in a still view",
                                        "Nothing",
                                        "Pointing",
                                        "Dragging",
                                        "Scrolling"};
    int frames = core_max(FRAMES / options->shrink, 1);
    double screen = 0;
    app_painter_free(&rig->painter);
    rig->painter = (AppPainter){
        .scene = rig->scene, .reuses = handling != WHOLE, .is_hurried = handling != WHOLE};
    for (int frame = 0; frame < frames; frame++)
        rig->frame_ms[frame] = rig->screen_ms[frame] = INFINITY;
    for (int run = 0; run < bench_few_repeats(options); run++) {
        ui_form_close(&rig->screens.screen);
        for (int frame = -WARM_FRAMES; frame < frames; frame++)
            if (!time_frame(rig, handling, frame, error)) return false;
    }
    for (int frame = 0; frame < frames; frame++) screen += rig->screen_ms[frame] / frames;
    double whole = app_spread_of(rig->frame_ms, frames).median;
    printf("| %dx%d | %s | %d | %.2f | %.2f | %.1f%% |\n", rig->surface.width, rig->surface.height,
           names[handling], rig->screens.screen.list.count, whole, screen, 100 * screen / whole);
    return true;
}

static bool measure(Rig *rig, int width, int height, const BenchOptions *options,
                    CoreError *error) {
    rig->surface = (UiSurface){calloc((size_t)width * (size_t)height, sizeof(uint32_t)), width,
                               height, (size_t)width, 1};
    bool is_timed = rig->surface.pixels || core_fail_out_of_memory(error);
    for (Handling handling = 0; is_timed && handling < HANDLING_COUNT; handling++)
        is_timed = print_row(rig, handling, options, error);
    free(rig->surface.pixels);
    return is_timed;
}

bool bench_screens(const BenchOptions *options, CoreError *error) {
    if (!bench_wants(options, &VIEW)) return printf("No view matches.\n") > 0;
    printf("| Size | Handling | Widgets | Frame, ms | Screen, ms | Adds |\n"
           "|---|---|--:|--:|--:|--:|\n");
    EngineSceneOptions scene = engine_scene_default_options();
    scene.name = VIEW.scene;
    scene.use = ENGINE_PLAY_UNSAVED;
    Rig rig = {.scene = engine_scene_open(&scene, error)};
    if (!rig.scene) return false;
    ui_typeface_init(&rig.typeface);
    rig.session = engine_game_open(rig.scene, &(EngineGameOptions){0}, error);
    bool is_timed = rig.session && measure(&rig, BENCH_WIDTH, BENCH_HEIGHT, options, error) &&
                    measure(&rig, 1920, 1080, options, error);
    app_screens_free(&rig.screens);
    ui_typeface_free(&rig.typeface);
    app_painter_free(&rig.painter);
    engine_game_close(rig.session);
    engine_scene_close(rig.scene);
    return is_timed;
}
