// The options of every command that takes a scene.
#include "app/cli/command.h"

enum { DEFAULT_MEGABYTES = 256 };

EngineSceneOptions engine_scene_default_options(void) {
    return (EngineSceneOptions){
        .memory = (size_t)DEFAULT_MEGABYTES << 20, .simd = core_simd_best(), .prints = true};
}

static bool read_seed(const AppValue *value, const char *text, CoreError *error) {
    EngineSceneOptions *options = value->target;
    AppValue seed = app_seed_value(&options->seed);
    options->has_seed = true;
    return seed.read(&seed, text, error);
}

void app_add_scene(AppCommand *command, EngineSceneOptions *options) {
    *options = engine_scene_default_options();
    app_add_operand(command, "SCENE",
                    "A .gdl file, a .vox file, a saved .world, or the name of a shipped scene such "
                    "as sheeponia.",
                    &options->name);
    app_add_option(command, "level", "NAME", "The game's level. Default: its first.",
                   app_text_value(&options->level));
    app_add_option(command, "seed", "N",
                   "Chooses the landscape: any 64-bit number. Default 0, or the world's.",
                   (AppValue){.read = read_seed, .target = options});
    app_add_option(command, "world", "FILE", "The .world file that holds the scene's edits.",
                   app_text_value(&options->world));
    app_add_option(command, "threads", "N", "Default: one for each core.",
                   app_integer_value(&options->threads, 1, RENDER_MAX_THREADS));
    app_add_option(command, "memory", "MB", "The budget for world data. Default 256.",
                   app_megabytes_value(&options->memory));
    app_add_option(command, "simd", "PATH",
                   "The vector code: auto (default), avx512, avx2 or portable.",
                   app_simd_value(&options->simd));
}
