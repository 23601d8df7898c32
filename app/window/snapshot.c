#include "app/window/snapshot.h"

#include "app/options/view.h"
#include "app/terminal/console.h"
#include "core/image/heights.h"
#include "core/image/image_file.h"
#include "engine/files/shipped.h"
#include "engine/files/user_folders.h"
#include "engine/scene/world.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

// Creating the file claims its name, even against another window that shares the folder.
static bool claim_name(const char *folder, char path[PATH_MAX], CoreError *error) {
    errno = EEXIST;
    for (int number = 1; errno == EEXIST && number < INT_MAX; number++) {
        if (snprintf(path, PATH_MAX, "%s/voxkiln-%04d.png", folder, number) >= PATH_MAX)
            return core_fail(error, "%s: the folder's name is too long", folder);
        FILE *file = fopen(path, "wbx");
        if (!file) continue;
        (void)fclose(file);
        return true;
    }
    return core_fail_as(error, VXK_IO, "cannot write %s: %s", path, strerror(errno));
}

bool app_snapshot_save(const CoreImage *picture, const char *folder, char path[PATH_MAX],
                       CoreError *error) {
    if (!claim_name(folder, path, error)) return false;
    if (core_image_write(picture, path, error)) return true;
    (void)remove(path);
    return false;
}

bool app_snapshot_keep_world(EngineScene *scene, char path[PATH_MAX], CoreError *error) {
    char name[128];
    (void)snprintf(name, sizeof name, "%.100s.world", engine_scene_title(scene));
    if (!engine_user_path(CORE_USER_CACHE, name, path))
        return core_fail(error, "there is nowhere to keep the world: set HOME");
    const char *played = engine_scene_world_path(scene);
    if (played && core_file_is_same(played, path))
        return core_fail(error, "%s: is the world that is being played", path);
    (void)remove(path);
    return engine_create_folders_of(path, error) &&
           engine_scene_write_snapshot(scene, path, error) &&
           (core_file_restrict(path, (CoreReaders){.bars_group = true, .bars_others = true}) ||
            core_fail_as(error, VXK_IO, "%s: %s", path, strerror(errno)));
}

static void print_numbers(FILE *stream, const char *option, const double *numbers, int count) {
    (void)fprintf(stream, " --%s", option);
    for (int i = 0; i < count; i++) {
        char text[32];
        for (int digits = 15; digits <= 17; digits++) {
            (void)snprintf(text, sizeof text, "%.*g", digits, numbers[i]);
            if (strtod(text, NULL) == numbers[i]) break;
        }
        (void)fprintf(stream, "%c%s", i ? ',' : ' ', text);
    }
}

// A world keeps most of these, but there may be none, and it never keeps the dimension.
static void print_imports(FILE *stream, const VxkImportDef *def) {
    if (def->textures) app_print_shell_word(stream, " --textures ", def->textures);
    if (def->blocks) app_print_shell_word(stream, " --blocks ", def->blocks);
    if (def->dimension) app_print_shell_word(stream, " --dimension ", def->dimension);
    if (def->cells) (void)fprintf(stream, " --cells %d", def->cells);
    if (def->fill) (void)fprintf(stream, " --fill %s", def->fill == VXK_SOLID ? "solid" : "shell");
    if (def->heights) (void)fprintf(stream, " --heights %s", core_heights_kinds[def->heights - 1]);
    if (def->height_scale > 0) print_numbers(stream, "height-scale", &def->height_scale, 1);
    if (def->colors) app_print_shell_word(stream, " --colors ", def->colors);
}

void app_snapshot_print_command(FILE *stream, const EngineSceneOptions *scene,
                                const AppOutlook *outlook) {
    const RenderOptions *options = &outlook->options;
    app_print_shell_word(stream, scene->name[0] == '-' ? "voxkiln render ./" : "voxkiln render ",
                         scene->name);
    if (scene->level) app_print_shell_word(stream, " --level ", scene->level);
    if (scene->seed) (void)fprintf(stream, " --seed %" PRIu64, scene->seed);
    if (scene->world) app_print_shell_word(stream, " --world ", scene->world);
    print_imports(stream, &scene->import);
    if (outlook->has_objects) (void)fputs(" --ticks 0", stream);
    if (scene->memory != engine_scene_default_options().memory)
        (void)fprintf(stream, " --memory %zu", scene->memory >> 20);
    (void)fprintf(stream, " --size %dx%d", options->view.width, options->view.height);
    print_numbers(stream, "camera", outlook->flight.eye.at, 3);
    print_numbers(stream, "look-at", outlook->flight.target.at, 3);
    print_numbers(stream, "fov", &outlook->flight.fov, 1);
    if (options->scene.has_clock)
        print_numbers(stream, "time", &options->scene.hours, 1);
    else
        print_numbers(stream, "sun",
                      (double[]){options->scene.sun_azimuth, options->scene.sun_elevation}, 2);
    print_numbers(stream, "distance", &options->view.distance, 1);
    print_numbers(stream, "lod", &options->view.lod, 1);
    if (options->view.samples > 1) (void)fprintf(stream, " --samples %d", options->view.samples);
    if (engine_about(outlook->technique)->draws_meshes)
        (void)fprintf(stream, " --renderer %s%s", engine_about(outlook->technique)->name,
                      outlook->technique.is_smooth ? " --surface smooth" : "");
    if (engine_about(outlook->technique)->traces_paths)
        (void)fprintf(stream, " --renderer %s", engine_about(outlook->technique)->name);
    if (options->view.pass != RENDER_PASS_COLOR)
        (void)fprintf(stream, " --pass %s", app_pass_name(options->view.pass));
    (void)fputs(" -o view.png\n", stream);
    (void)fflush(stream);
}
