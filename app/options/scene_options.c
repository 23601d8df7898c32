// The options of every command that takes a scene.
#include "app/options/command.h"
#include "app/options/formats.h"
#include "app/options/scenes_folder.h"

static bool read_seed(const AppValue *value, const char *text, CoreError *error) {
    VxkWorldDef *def = value->target;
    AppValue seed = app_seed_value(&def->seed);
    def->has_seed = true;
    return seed.read(&seed, text, error);
}

void app_add_scene(AppCommand *command, VxkWorldDef *def) {
    *def = (VxkWorldDef){.access = VXK_READ_ONLY};
    def->host = app_terminal_host();
    def->scenes_folder = app_scenes_folder();
    def->output = APP_STANDARD_OUTPUT_PATH;
    static char scenes[sizeof(CoreChoices) + 128]; // It must outlive the command.
    (void)snprintf(
        scenes, sizeof scenes,
        "A .gdl file, a %s file, a saved .world, or the name of a shipped scene such as sheeponia.",
        app_list_extensions(APP_MODEL_FORMATS).text);
    app_add_operand(command, "SCENE", scenes, &def->scene);
    app_add_option(command, "level", "NAME", "The game's level. Default: its first.",
                   app_text_value(&def->level));
    app_add_option(command, "seed", "N",
                   "Chooses the landscape: any 64-bit number. Default 0, or the world's.",
                   (AppValue){.read = read_seed, .target = def});
    app_add_option(command, "world", "FILE", "The .world file that holds the scene's edits.",
                   app_text_value(&def->save));
    app_add_option(command, "threads", "N", "Default: one for each core.",
                   app_integer_value(&def->threads, 1, VXK_MAX_THREADS));
    app_add_option(command, "memory", "MB", "The budget for world data. Default 256.",
                   app_megabytes_value(&def->memory));
    app_add_option(command, "simd", "PATH",
                   "The vector code: auto (default), avx512, avx2 or portable.",
                   app_simd_value(&def->simd));
}
