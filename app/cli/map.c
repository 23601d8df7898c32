#include "app/cli/commands.h"
#include "app/map/folder.h"
#include "app/map/page.h"
#include "app/options/vantage.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#define LEAST_SCALE (1.0 / 64)
#define MOST_SCALE 64.0
#define SLANTED_SCALE 4.0 // From the top, a cell of land is one pixel.
#define MOST_MODEL_SCALE 32.0
#define MODEL_PIXELS 2048.0  // Along a model's longest side, at most, unless a cell is then one.
#define LEAST_ELEVATION 10.0 // Any lower, and each tile sees a great part of the world.
#define USUAL_SUN_ELEVATION 50.0

// A tile needs only the land round it, so half the usual is plenty, and keeps all of the program
// within the usual.
#define USUAL_MEMORY ((size_t)128 << 20)

enum { MOST_HEIGHT = 1 << 14, MOST_PARTS = APP_MOST_TILES };

typedef struct {
    const char *folder, *title;
    VxkWorldDef scene;
    AppVantage vantage;
    VxkBox box;
    double scale, sun[2], exposure;
    int samples;
    int32_t part[2]; // Which, from 1, and of how many.
    bool redraws_all;
} Options;

static bool read_part(const AppValue *value, const char *text, CoreError *error) {
    int32_t *part = value->target;
    return core_read_integers(text, '/', 1, MOST_PARTS, part, 2, error) &&
           (part[0] <= part[1] || core_fail(error, "the parts count from 1 to %d", part[1]));
}

static void reword(AppCommand *command, const char *name, const char *help) {
    for (int i = 0; i < command->option_count; i++)
        if (strcmp(command->options[i].name, name) == 0) command->options[i].help = help;
}

static void add_options(AppCommand *command, Options *options) {
    app_add_output(command, "The folder for index.html and the tiles. It is made if need be.",
                   &options->folder)
        ->form = "FOLDER";
    app_add_vantage(command, &options->vantage);
    reword(command, "view",
           "top (default), isometric (also -ne, -nw or -sw), dimetric, or AZIMUTH,ELEVATION, where "
           "the camera stands.");
    app_add_option(command, "box", "X0,Y0,Z0,X1,Y1,Z1",
                   "Map only these cells, both corners included. An endless landscape needs one.",
                   app_box_value(&options->box));
    app_add_option(
        command, "scale", "PIXELS",
        "A cell's side in the finest tiles, from 0.015625 to 64. Default 1 from the top, and "
        "otherwise 4; for a model, as suits its size.",
        app_real_value(&options->scale, LEAST_SCALE, MOST_SCALE));
    app_add_option(command, "samples", "N",
                   "N x N rays a pixel. Default 1 from the top, and otherwise 2.",
                   app_integer_value(&options->samples, 1, VXK_MAX_SAMPLES));
    app_add_option(command, "sun", "AZIMUTH,ELEVATION",
                   "In degrees. Default: high on the left. Well below the horizon it is night.",
                   app_angles_value(options->sun));
    app_add_option(command, "exposure", "STOPS", "Each stop doubles the light. Default 0.",
                   app_real_value(&options->exposure, -VXK_MAX_EXPOSURE, VXK_MAX_EXPOSURE));
    app_add_option(command, "title", "TEXT", "The page's heading. Default: the scene's name.",
                   app_text_value(&options->title));
    app_add_option(command, "part", "K/N",
                   "Draw the Kth of N shares of the map. A last run without it joins them.",
                   (AppValue){.read = read_part, .target = options->part});
    app_add_flag(command, "redraw", "Draw every tile, even if nothing in it has changed.",
                 &options->redraws_all);
    app_add_scene(command, &options->scene);
    options->scene.memory = USUAL_MEMORY;
    reword(command, "memory", "The budget for world data. Default 128.");
}

static double side_of(CoreBox box, int axis) {
    return (double)box.high.at[axis] - box.low.at[axis];
}

static AppStatus find_extent(const AppCommand *command, const Options *options,
                             const VxkWorldInfo *info, CoreBox *extent) {
    *extent = app_box_from(info->bounds);
    if (app_was_given(command, "box"))
        *extent = core_box_intersect(*extent, app_box_from(options->box));
    else if (fmax(side_of(*extent, 0), side_of(*extent, 2)) > VXK_WORLD_MAX)
        return app_usage_error(command, "a landscape is endless: choose a part of it with --box");
    if (core_box_is_empty(*extent))
        return app_error("%s: has no cells to map%s", info->path,
                         app_was_given(command, "box") ? " in the box" : "");
    if (side_of(*extent, 1) > MOST_HEIGHT)
        return app_usage_error(command, "a map may be %d cells high, not %.0f: give a lower --box",
                               MOST_HEIGHT, side_of(*extent, 1));
    return APP_DONE;
}

static double usual_scale(const Options *options, const VxkWorldInfo *info, CoreBox extent) {
    if (!info->is_model) return options->vantage.elevation == 90 ? 1 : SLANTED_SCALE;
    const double longest = fmax(fmax(side_of(extent, 0), side_of(extent, 1)), side_of(extent, 2));
    double scale = MOST_MODEL_SCALE;
    while (scale > 1 && scale * longest > MODEL_PIXELS) scale /= 2;
    return scale;
}

// Relief reads best by a light from the upper left, and walls by one over the left shoulder.
static void set_light(const AppCommand *command, const Options *options, VxkView *view) {
    const AppVantage *vantage = &options->vantage;
    const bool has_sun = app_was_given(command, "sun");
    view->sun = VXK_SUN_AT_ANGLES;
    view->sun_azimuth =
        has_sun ? options->sun[0] : vantage->azimuth + (vantage->elevation == 90 ? 130 : 70);
    view->sun_elevation = has_sun ? options->sun[1] : USUAL_SUN_ELEVATION;
    view->exposure = options->exposure;
    view->lighting.ground = VXK_NO_GROUND;
    view->background = VXK_TRANSPARENT;
}

static bool lay_out(const AppCommand *command, const Options *options, const VxkWorldInfo *info,
                    CoreBox extent, AppMapJob *job, VxkError *error) {
    const double scale = options->scale > 0 ? options->scale : usual_scale(options, info, extent);
    // With an eye and a distance, no cell is read to frame it.
    const VxkFraming framing = {.width = APP_TILE_SIDE,
                                .height = APP_TILE_SIDE,
                                .has_eye = true,
                                .ortho_height = APP_TILE_SIDE / scale,
                                .distance = 1,
                                .has_angles = true,
                                .azimuth = options->vantage.azimuth,
                                .elevation = options->vantage.elevation};
    VxkView *view = &job->view;
    if (!vxk_view_frame(job->world, &framing, view, error)) return false;
    set_light(command, options, view);
    view->box = options->box;
    view->samples = options->samples ? options->samples : framing.elevation == 90 ? 1 : 2;
    if (scale >= 1) view->lod = 0;
    job->layout = app_map_layout(view, extent, scale);
    view->distance = job->layout.distance;
    const double look[] = {view->samples, view->exposure, view->lod, info->is_model};
    const uint64_t version = XXH3_64bits(vxk_version(), strlen(vxk_version()));
    return app_map_plan(&job->plan, job->world, &job->layout,
                        XXH3_64bits_withSeed(look, sizeof look, version), error);
}

static AppStatus make_map(const AppCommand *command, const Options *options, AppMapJob *job) {
    VxkWorldInfo info;
    VxkError error;
    CoreBox extent;
    const AppMapPath index = app_map_path(job->folder, "index.html");
    if (!vxk_world_info(job->world, &info, &error) ||
        !vxk_claim_file(job->world, index.text, VXK_CHECK_WRITE, &error) ||
        !vxk_claim_file(job->world, app_map_path(job->folder, "tiles").text, VXK_CHECK_WRITE,
                        &error))
        return app_fail(&error);
    const AppStatus status = find_extent(command, options, &info, &extent);
    if (status != APP_DONE) return status;
    job->threads = info.threads;
    if (!lay_out(command, options, &info, extent, job, &error)) return app_fail(&error);
    if (job->plan.count == 0) return app_error("%s: has no cells to map", info.path);
    int removed = 0;
    if (!app_map_survey(job, &error) ||
        !app_map_write_page(job, options->title ? options->title : info.title, &error) ||
        !app_map_draw(job, &error) ||
        (job->part_count == 1 &&
         !app_map_remove_unplanned(job->folder, &job->plan, &removed, &error)))
        return error.status == VXK_OVER_BUDGET ? app_error("%s: raise --memory", error.message)
                                               : app_fail(&error);
    app_print_text(index.text);
    printf(": drew %d of %d tiles", job->drawn_count, job->tile_count);
    if (job->part_count > 1) printf(" in part %d/%d", job->part + 1, job->part_count);
    if (removed) printf(", and removed %d", removed);
    putchar('\n');
    return APP_DONE;
}

static AppStatus check_options(const AppCommand *command, const Options *options) {
    if (!options->vantage.has_angles || options->vantage.elevation < LEAST_ELEVATION)
        return app_usage_error(command,
                               "--view %s: a map's is top, isometric (also -ne, -nw or -sw), "
                               "dimetric, or AZIMUTH,ELEVATION from at least %.0f degrees up",
                               options->vantage.text, LEAST_ELEVATION);
    if (strcmp(options->folder, "-") == 0)
        return app_usage_error(command, "a map needs a folder in place of -");
    if (strlen(options->folder) + 64 > APP_LONGEST_MAP_FOLDER)
        return app_usage_error(command, "the folder's name is too long");
    return APP_DONE;
}

AppStatus app_command_map(int argc, char **argv) {
    AppCommand command = {
        .name = "map",
        .about = "Draw a scene as zoomable tiles, with a web page that works offline. Another run "
                 "draws only the tiles that have changed.",
        .example = "highlands --box -512,-512,-512,511,511,511 --view isometric -o map",
    };
    Options options = {.folder = "",
                       .vantage = {.has_angles = true, .azimuth = 180, .elevation = 90},
                       .part = {1, 1}};
    add_options(&command, &options);
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;
    status = check_options(&command, &options);
    if (status != APP_DONE) return status;
    options.scene.host.progress = NULL; // The job has one bar for all tiles.
    VxkError error;
    AppMapJob job = {.folder = options.folder,
                     .world = vxk_world_open(&options.scene, &error),
                     .part = options.part[0] - 1,
                     .part_count = options.part[1],
                     .redraws_all = options.redraws_all};
    status = job.world ? make_map(&command, &options, &job) : app_fail_to_open(&error);
    free(job.plan.at);
    vxk_world_close(job.world);
    return status;
}
