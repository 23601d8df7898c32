// The options of every command that takes a scene.
#include "app/options/command.h"
#include "app/options/formats.h"
#include "app/options/scenes_folder.h"
#include "core/image/heights.h"

#define LEAST_HEIGHT_SCALE 0.000001

static bool read_seed(const AppValue *value, const char *text, CoreError *error) {
    VxkWorldDef *def = value->target;
    AppValue seed = app_seed_value(&def->seed);
    def->has_seed = true;
    return seed.read(&seed, text, error);
}

// The first of each enum is "usual", which has no word.
static bool read_named(const AppValue *value, const char *text, CoreError *error) {
    int index;
    AppValue choice = app_choice_value(&index, value->choices);
    if (!choice.read(&choice, text, error)) return false;
    *(unsigned *)value->target = (unsigned)index + 1;
    return true;
}

static void add_imports(AppCommand *command, VxkImportDef *def) {
    static const char *const fills[] = {"shell", "solid", NULL};
    app_add_option(command, "textures", "PATH",
                   "Minecraft: your game's jar, or a resource pack, to take textures from.",
                   app_text_value(&def->textures));
    app_add_option(command, "blocks", "FILE", "Minecraft: your additions to the table of blocks.",
                   app_text_value(&def->blocks));
    app_add_option(command, "dimension", "NAME",
                   "Minecraft: overworld (default), nether, end, or another that the save has.",
                   app_text_value(&def->dimension));
    app_add_option(command, "cells", "N", "Meshes: cells along the longest side. Default 128.",
                   app_integer_value(&def->cells, 1, VXK_MAX_MESH_CELLS));
    app_add_option(command, "fill", "KIND", "Meshes: shell (default) or solid.",
                   (AppValue){.read = read_named, .target = &def->fill, .choices = fills});
    app_add_option(
        command, "heights", "KIND",
        "Height images: grey, terrain-rgb, terrarium or alpha. Default: as it seems.",
        (AppValue){.read = read_named, .target = &def->heights, .choices = core_heights_kinds});
    app_add_option(command, "height-scale", "N",
                   "Height images: cells for each level of grey, or each metre.",
                   app_real_value(&def->height_scale, LEAST_HEIGHT_SCALE, VXK_MAX_HEIGHT_SCALE));
    app_add_option(command, "colors", "FILE", "Height images: a picture to lay over the land.",
                   app_text_value(&def->colors));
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
    add_imports(command, &def->imports);
}
