#include "app/scene.h"

#include "app/console.h"
#include "app/scene_files.h"
#include "app/viewpoint.h"
#include "core/suggest.h"
#include "core/text.h"
#include "gdl/landscape/landscape.h"

#include <stdlib.h>

// From the front left of the default view: the front is lit, and the side is in shade.
#define MODEL_SUN_AZIMUTH 215.0
#define MODEL_SUN_ELEVATION 55.0

// A file is read whole; this keeps /dev/zero from filling memory.
enum { MAX_SCENE_BYTES = 1 << 30 };

enum { SNIFFED_BYTES = 4096 };

struct AppScene {
    AppSceneOptions options;
    char path[PATH_MAX], title[NAME_MAX + 1];
    CorePalette palette;
    SvoVox *model;
    GdlGame *game;
    const GdlLevel *level;
    GdlLandscape *landscape;
};

static bool report(const CoreError *error) {
    app_error("%s", error->message);
    return false;
}

static bool load_model(void *context, const char *name, CorePalette *palette, CoreGrid *grid,
                       CoreError *error) {
    const AppScene *scene = context;
    char path[PATH_MAX];
    CoreBytes file;
    if (!app_find_asset(scene->path, name, path, error) ||
        !core_file_read(path, MAX_SCENE_BYTES, &file, error))
        return false;
    SvoVox *model = svo_vox_read(file.bytes, file.size, name, palette, error);
    bool loaded = model && svo_vox_to_grid(model, grid, error);
    svo_vox_destroy(model);
    core_bytes_free(&file);
    return loaded;
}

static bool choose_level(AppScene *scene) {
    const char *wanted = scene->options.level;
    CoreSuggestion suggestion = {.typed = wanted};
    char list[256] = "";
    for (int i = 0; i < gdl_game_level_count(scene->game); i++) {
        const GdlLevel *level = gdl_game_level(scene->game, i);
        if (!wanted || strcmp(level->name, wanted) == 0) {
            scene->level = level;
            return true;
        }
        core_suggestion_offer(&suggestion, level->name);
        size_t used = strlen(list);
        (void)snprintf(list + used, sizeof list - used, "%s%s", i ? ", " : "; it has ",
                       level->name);
    }
    if (!wanted) return true;
    AppHint hint = app_hint(suggestion.best);
    app_error("%s: no level is named '%s'%s", scene->path, wanted,
              suggestion.best ? hint.text : list);
    return false;
}

static bool read_game(AppScene *scene, CoreBytes file) {
    char name[PATH_MAX];
    memcpy(name, scene->path, sizeof name);
    app_make_printable(name);
    GdlLoadOptions options = {name, file.bytes, file.size, &scene->palette, load_model, scene};
    scene->game = gdl_game_load(&options);
    if (!scene->game) {
        app_error("%s: out of memory", name);
        return false;
    }
    for (int i = 0; i < gdl_game_message_count(scene->game); i++) {
        const char *text = gdl_game_message(scene->game, i)->text;
        (void)fprintf(stderr, "%s%s", text, text[strlen(text) - 1] == '\n' ? "" : "\n");
    }
    int errors = gdl_game_error_count(scene->game);
    if (errors) (void)fprintf(stderr, "%s: %d error%s\n", name, errors, errors == 1 ? "" : "s");
    return errors == 0 && choose_level(scene);
}

static bool read_model(AppScene *scene, CoreBytes file) {
    CoreError error;
    if (scene->options.level) {
        app_error("%s: a model has no levels to choose from", scene->path);
        return false;
    }
    scene->model = svo_vox_read(file.bytes, file.size, scene->path, &scene->palette, &error);
    return scene->model || report(&error);
}

static bool starts_as_text(CoreBytes file) {
    CoreText text = {0};
    size_t size = file.size < SNIFFED_BYTES ? file.size : SNIFFED_BYTES;
    CoreTextResult result = core_text_decode(file.bytes, size, &text);
    core_text_free(&text);
    return file.size > 0 && result != CORE_TEXT_BINARY;
}

static bool read_by_content(AppScene *scene, CoreBytes file) {
    if (svo_vox_has_magic(file.bytes, file.size)) return read_model(scene, file);
    if (starts_as_text(file)) return read_game(scene, file);
    app_error("%s: %s", scene->path,
              file.size ? "not a MagicaVoxel file, and not GDL text" : "the file is empty");
    return false;
}

static void set_title(AppScene *scene) {
    const char *slash = strrchr(scene->path, '/'), *name = slash ? slash + 1 : scene->path;
    const char *dot = strrchr(name, '.');
    int length = dot && dot > name ? (int)(dot - name) : NAME_MAX;
    (void)snprintf(scene->title, sizeof scene->title, "%.*s", length, name);
    app_make_printable(scene->title);
}

static bool read_scene(AppScene *scene) {
    CoreError error;
    CoreBytes file;
    if (scene->options.simd > core_simd_best()) {
        app_error("this processor cannot run --simd %s", core_simd_name(scene->options.simd));
        return false;
    }
    if (!app_find_scene(scene->options.name, scene->path, &error) ||
        !core_file_read(scene->path, MAX_SCENE_BYTES, &file, &error))
        return report(&error);
    set_title(scene);
    bool is_read = read_by_content(scene, file);
    core_bytes_free(&file);
    return is_read;
}

AppScene *app_scene_read(const AppSceneOptions *options) {
    AppScene *scene = calloc(1, sizeof *scene);
    if (!scene) {
        app_error("out of memory");
        return NULL;
    }
    scene->options = *options;
    if (read_scene(scene)) return scene;
    app_scene_close(scene);
    return NULL;
}

bool app_scene_enter_level(AppScene *scene, const GdlLevel *level) {
    GdlLandscapeOptions options = {.root = level->landscape,
                                   .palette = &scene->palette,
                                   .seed = scene->options.seed,
                                   .simd = scene->options.simd};
    GdlPlace place = {0};
    CoreError error;
    gdl_landscape_destroy(scene->landscape);
    scene->level = level;
    scene->landscape = gdl_landscape_create(&options, &place, &error);
    if (scene->landscape) return true;
    char message[PATH_MAX + sizeof error.message + 64];
    (void)snprintf(message, sizeof message, "%s:%d:%d: error: %s", scene->path, place.line,
                   place.column, error.message);
    app_make_printable(message);
    (void)fprintf(stderr, "%s\n", message);
    return false;
}

AppScene *app_scene_open(const AppSceneOptions *options) {
    AppScene *scene = app_scene_read(options);
    if (!scene || scene->model) return scene;
    if (!scene->level) app_error("%s: defines no Landscape to show", scene->path);
    if (scene->level && app_scene_enter_level(scene, scene->level)) return scene;
    app_scene_close(scene);
    return NULL;
}

void app_scene_close(AppScene *scene) {
    if (!scene) return;
    gdl_landscape_destroy(scene->landscape);
    gdl_game_destroy(scene->game);
    svo_vox_destroy(scene->model);
    core_palette_free(&scene->palette);
    free(scene);
}

const char *app_scene_path(const AppScene *scene) { return scene->path; }
const char *app_scene_title(const AppScene *scene) { return scene->title; }
const CorePalette *app_scene_palette(const AppScene *scene) { return &scene->palette; }
const SvoVox *app_scene_model(const AppScene *scene) { return scene->model; }
const GdlGame *app_scene_game(const AppScene *scene) { return scene->game; }
const GdlLevel *app_scene_level(const AppScene *scene) { return scene->level; }

CoreSource app_scene_source(const AppScene *scene) {
    return scene->model ? svo_vox_source(scene->model) : gdl_landscape_source(scene->landscape);
}

RaycastOptions app_scene_render_options(const AppScene *scene) {
    RaycastOptions options = raycast_default_options();
    options.threads = scene->options.threads;
    options.simd = scene->options.simd;
    if (scene->model) {
        CoreBox box = app_scene_source(scene).extent;
        double radius = app_distance_to_far_corner(box, app_box_centre(box));
        // Room to back away until the whole model is in view.
        options.distance = core_clamp_real(8 * radius, options.distance, RAYCAST_MAX_DISTANCE);
        options.lod = 0;
        options.is_model = true;
        options.sun_azimuth = MODEL_SUN_AZIMUTH;
        options.sun_elevation = MODEL_SUN_ELEVATION;
    } else if (scene->level->has_sun) {
        options.sun_azimuth = scene->level->sun_azimuth;
        options.sun_elevation = scene->level->sun_elevation;
    }
    return options;
}

CoreCamera app_scene_camera(const AppScene *scene, double fov, double aspect) {
    CoreSource source = app_scene_source(scene);
    return scene->model ? app_frame_model(source, fov, aspect)
                        : app_view_level(source, scene->level, fov);
}

SvoTree *app_scene_create_tree(const AppScene *scene, double lod) {
    SvoTreeOptions options = {
        .source = app_scene_source(scene), .budget = scene->options.memory, .has_coarse = lod > 0};
    return svo_tree_create(&options);
}
