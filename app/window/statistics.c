#include "app/window/statistics.h"

#include "app/options/view.h"

#define AVERAGING_SECONDS 0.5

void app_frame_meter_add(AppFrameMeter *meter, AppFrameTimes times) {
    AppFrameTimes *sum = &meter->sum;
    sum->interval += times.interval;
    sum->render += times.render;
    sum->present += times.present;
    int frames = ++meter->frames;
    bool is_complete = sum->interval >= AVERAGING_SECONDS;
    if (is_complete || meter->mean.interval == 0)
        meter->mean =
            (AppFrameTimes){sum->interval / frames, sum->render / frames, sum->present / frames};
    if (is_complete) *meter = (AppFrameMeter){.mean = meter->mean};
}

static double megabytes(size_t bytes) { return (double)bytes / (1 << 20); }

static void write_rays(const AppStatistics *statistics, UiPanel *panel) {
    static const char *const names[] = {[RENDER_DRAW_WHOLE] = "every pixel",
                                        [RENDER_DRAW_QUARTER] = "one pixel in four",
                                        [RENDER_DRAW_RESTING] = "what changes"};
    ui_panel_add(panel, "Light", "%.1f MB", megabytes(statistics->stats.light_bytes));
    ui_panel_add(panel, "Casting", "%s", names[statistics->drawing]);
}

void app_statistics_write(const AppStatistics *statistics, const AppExplorer *explorer,
                          UiPanel *panel) {
    const AppFlight *flight = &explorer->outlook.flight;
    const RenderOptions *options = &explorer->outlook.options;
    AppFrameTimes times = statistics->times;
    ui_panel_add(panel, "Frames", "%.1f a second", times.interval > 0 ? 1 / times.interval : 0);
    ui_panel_add(panel, "Render", "%.1f ms", times.render * 1000);
    ui_panel_add(panel, "Present", "%.1f ms", times.present * 1000);
    ui_panel_add(panel, "Size", "%dx%d (%d%%)", statistics->width, statistics->height,
                 (100 * statistics->width + options->view.width / 2) /
                     core_max(options->view.width, 1));
    ui_panel_add(panel, "Pass", "%s, lod %g", app_pass_name(options->view.pass), options->view.lod);
    ui_panel_add(panel, "Position", "%.1f, %.1f, %.1f", flight->eye.x, flight->eye.y,
                 flight->eye.z);
    ui_panel_add(panel, "World", "%.1f of %.0f MB", megabytes(statistics->world_bytes),
                 megabytes(statistics->budget_bytes));
    const VxkBackend *backend = engine_about(explorer->outlook.technique);
    if (backend->draws_meshes)
        ui_panel_add(panel, "Triangles", "%.0f thousand (%s)",
                     (double)statistics->meshes.triangles / 1000, backend->name);
    else
        write_rays(statistics, panel);
    if (statistics->meshes.gl_renderer)
        ui_panel_add(panel, "OpenGL", "%.40s", statistics->meshes.gl_renderer);
    ui_panel_add(panel, "Threads", "%d", statistics->stats.threads);
    ui_panel_add(panel, "Code path", "%s", core_simd_name(options->tuning.simd));
}
