#include "render/options.h"

#include <omp.h>

#define NOON_ELEVATION 58.0
enum { HOURS_A_DAY = 24 };

RenderOptions render_default_options(void) {
    return (RenderOptions){
        .scene = {.sun_azimuth = 235,
                  .sun_elevation = 38,
                  .ambient = CORE_DEFAULT_AMBIENT,
                  .lighting =
                      {.sky_strength = 1, .sun_strength = 1, .sun_tint = {1, 1, 1}, .sun_size = 2}},
        .view = {.width = 1280, .height = 720, .distance = 16384, .lod = 2, .samples = 1},
        .tuning = {.simd = core_simd_best()}};
}

int render_thread_count(int asked) {
    return core_min(asked ? asked : omp_get_max_threads(), RENDER_MAX_THREADS);
}

// It rises along +X at 6, stands over +Z at noon, and sets along -X at 18.
void render_set_time(RenderScene *scene, double hours) {
    scene->has_clock = true;
    scene->hours = hours - HOURS_A_DAY * floor(hours / HOURS_A_DAY);
    double turn = (scene->hours - 6) * 360 / HOURS_A_DAY;
    double x = core_cos_degrees(turn), rise = core_sin_degrees(turn);
    double z = rise * core_cos_degrees(NOON_ELEVATION);
    scene->sun_azimuth = core_atan2_degrees(x, -z);
    scene->sun_elevation =
        core_atan2_degrees(rise * core_sin_degrees(NOON_ELEVATION), sqrt(x * x + z * z));
}
