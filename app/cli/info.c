#include "app/cli/commands.h"
#include "app/cli/json.h"
#include "app/options/view.h"
#include "core/os/path.h"
#include "engine/lineage/scatters.h"
#include "engine/renderer/renderer.h"
#include "engine/renderer/saved_view.h"
#include "engine/renderer/view.h"
#include "engine/scene/inventory.h"
#include "engine/scene/world.h"
#include "engine/viewpoints/public.h"
#include "gdl/landscape/landscape.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const EngineScene *scene;
    const char *tree_extent; // What the octree was grown for. NULL if there is nothing to grow.
    SvoUsage usage;
    SvoEditsUsage edits;
    int64_t file_bytes;
    bool *is_listed;  // By the id of a material.
    json_t *scatters; // Of the level that is shown.
} Report;

static AppStatus survey_edits(Report *report) {
    const EngineScene *scene = report->scene;
    CoreError error;
    if (!engine_scene_edits(scene)) return APP_DONE;
    CorePathStatus file = core_path_status(engine_scene_world_path(scene));
    if (file.kind != CORE_PATH_UNREACHABLE) report->file_bytes = file.size;
    bool is_sound = svo_edits_survey(engine_scene_edits(scene), &report->edits, &error) &&
                    engine_scene_check(scene, &error);
    return is_sound ? APP_DONE : app_error("%s", error.message);
}

// As text, since JSON's readers round such numbers.
static json_t *seed_as_json(GdlSeed seed) {
    char *text = engine_seed_text(seed);
    json_t *value = text ? json_string(text) : NULL;
    free(text);
    return value;
}

static bool list_scatter(void *context, const GdlLand *scatter, GdlSeed old_seed,
                         CoreError *error) {
    Report *report = context;
    const char *file = gdl_game_file_name(engine_scene_game(report->scene), scatter->place);
    // clang-format off
    report->scatters = app_json_append(report->scatters, json_pack("{so si si so so}",
        "file", app_json_text(file),
        "line", scatter->place.line,
        "column", scatter->place.column,
        "seed", seed_as_json(*scatter->seed),
        "generator_1_seed", seed_as_json(old_seed)));
    // clang-format on
    return report->scatters || core_fail_out_of_memory(error);
}

static AppStatus survey_scatters(Report *report, CoreSimd simd) {
    const EngineScene *scene = report->scene;
    CoreError error;
    report->scatters = json_array();
    if (!engine_scene_level(scene)) return APP_DONE;
    GdlLandscapeOptions options = {engine_scene_level(scene)->landscape,
                                   engine_scene_palette(scene), engine_scene_seed(scene), simd};
    bool is_listed = gdl_visit_version_1_seeds(&options, list_scatter, report, &error);
    return is_listed ? APP_DONE : app_error("%s", error.message);
}

static AppStatus grow_model(Report *report) {
    SvoTree *tree = engine_scene_create_tree(report->scene, 0);
    if (!tree) return app_error("out of memory");
    CoreBox extent = engine_scene_source(report->scene).extent;
    bool is_whole = core_box_is_empty(extent) || svo_tree_grow(tree, extent);
    if (!is_whole) app_warning("the model's octree does not fit in --memory; this is part of it");
    report->tree_extent = is_whole ? "whole model" : "part of the model";
    report->usage = svo_tree_usage(tree);
    svo_tree_destroy(tree);
    return APP_DONE;
}

static AppStatus grow_default_view(Report *report) {
    AppSize size = app_view_default_options().size;
    VxkFraming framing = {.width = size.width, .height = size.height};
    VxkView view;
    CoreError error;
    if (!engine_frame_view(report->scene, &framing, &view, &error)) return app_fail(&error);
    CoreCamera camera = engine_camera_from(view.camera);
    RenderOptions options = engine_view_options(report->scene, &view);
    options.tuning.host = engine_scene_host(report->scene);
    EngineRenderer *renderer =
        engine_renderer_create(report->scene, &(EngineRendererOptions){.lod = view.lod}, &error);
    CoreImage image = {0};
    bool is_drawn = renderer &&
                    core_image_create(&image, size.width, size.height, CORE_IMAGE_RGBA, &error) &&
                    engine_renderer_draw(renderer, &camera, &options, &image, NULL, &error);
    core_progress_end(options.tuning.host, VXK_RENDERING);
    is_drawn = engine_scene_check(report->scene, &error) && is_drawn;
    report->tree_extent = "default view";
    if (is_drawn) report->usage = svo_tree_usage(engine_renderer_tree(renderer));
    core_image_free(&image);
    engine_renderer_destroy(renderer);
    return is_drawn ? APP_DONE : app_fail(&error);
}

static json_t *materials_as_json(const Report *report) {
    const CorePalette *palette = engine_scene_palette(report->scene);
    json_t *list = json_array();
    for (uint32_t id = 1; id < palette->count; id++) {
        const CoreMaterial *material = &palette->materials[id];
        if (!report->is_listed[id]) continue;
        json_t *name = material->name[0] ? app_json_text(material->name) : json_null();
        json_t *item =
            json_pack("{so so sf sf sf sb sf sf sf sb}", "name", name, "color",
                      json_sprintf("#%06x", material->color), "transparency",
                      material->transparency, "shine", material->shine, "glow", material->glow,
                      "liquid", material->liquid, "roughness", material->roughness, "refraction",
                      material->refraction, "density", material->density, "cloud", material->cloud);
        if (material->shape.kind)
            json_object_set_new(item, "shape", json_string(core_shape_names[material->shape.kind]));
        list = app_json_append(list, item);
    }
    return list;
}

static json_t *definitions_as_json(const GdlGame *game) {
    json_t *list = json_array();
    for (int i = 0; game && i < gdl_game_definition_count(game); i++) {
        GdlDefinitionInfo definition = gdl_game_definition(game, i);
        list = app_json_append(list, json_pack("{ss so si}", "kind", definition.kind, "name",
                                               app_json_text(definition.name), "line",
                                               definition.place.line));
    }
    return list;
}

static json_t *levels_as_json(const GdlGame *game) {
    json_t *list = json_array();
    for (int i = 0; game && i < gdl_game_level_count(game); i++)
        list = app_json_append(list, app_json_text(gdl_game_level(game, i)->name));
    return list;
}

static json_t *views_as_json(const EngineScene *scene) {
    json_t *list = json_array();
    const FormatView *view = NULL;
    for (int i = 0; (view = engine_saved_view_at(scene, i)); i++)
        list =
            app_json_append(list, json_pack("{si so sb}", "number", view->number, "name",
                                            view->name[0] ? app_json_text(view->name) : json_null(),
                                            "has_camera", view->has_camera));
    return list;
}

static json_t *box_as_json(CoreBox box) {
    if (core_box_is_empty(box)) return json_null();
    return json_pack("[iiiiii]", box.low.x, box.low.y, box.low.z, box.high.x - 1, box.high.y - 1,
                     box.high.z - 1);
}

static json_t *tree_as_json(const Report *report) {
    const SvoUsage *usage = &report->usage;
    if (!report->tree_extent) return json_null();
    json_t *variants = json_array();
    // clang-format off
    for (int i = 0; i < usage->variant_count; i++) {
        const SvoVariantUsage *variant = &usage->variants[i];
        variants = app_json_append(variants, json_pack("{ss sI sI sI sI}",
            "name", variant->name,
            "record_bytes", (json_int_t)variant->record_bytes,
            "nodes", (json_int_t)variant->nodes,
            "bytes", (json_int_t)variant->bytes,
            "fixed_bytes", (json_int_t)variant->nodes * (json_int_t)usage->fixed_record_bytes));
    }
    return json_pack("{ss so sI sI sI sI sI}",
        "grown_for", report->tree_extent,
        "variants", variants,
        "nodes", (json_int_t)usage->nodes,
        "bytes", (json_int_t)usage->bytes,
        "reserved_bytes", (json_int_t)usage->reserved_bytes,
        "fixed_record_bytes", (json_int_t)usage->fixed_record_bytes,
        "fixed_bytes", (json_int_t)usage->nodes * (json_int_t)usage->fixed_record_bytes);
    // clang-format on
}

static json_t *edits_as_json(const Report *report) {
    const EngineScene *scene = report->scene;
    double cells = report->edits.cells;
    if (!engine_scene_edits(scene)) return json_null();
    // clang-format off
    return json_pack("{so sI so so sI sI}",
        "world", app_json_text(engine_scene_world_path(scene)),
        "file_bytes", (json_int_t)report->file_bytes,
        "seed", json_sprintf("%" PRIu64, engine_scene_seed(scene)),
        "cells", cells < 0x1p63 ? json_integer((json_int_t)cells) : json_real(cells),
        "pages", (json_int_t)report->edits.pages,
        "nodes", (json_int_t)report->edits.nodes);
    // clang-format on
}

static json_t *report_as_json(const Report *report) {
    const EngineScene *scene = report->scene;
    const FormatModel *model = engine_scene_model(scene);
    const GdlLevel *level = engine_scene_level(scene);
    // clang-format off
    return json_pack("{so ss so so so so so so so sO so so}",
        "file", app_json_text(engine_scene_path(scene)),
        "type", model ? "model" : "game",
        "definitions", definitions_as_json(engine_scene_game(scene)),
        "levels", levels_as_json(engine_scene_game(scene)),
        "level", level ? app_json_text(level->name) : json_null(),
        "cells", model ? json_integer((json_int_t)format_model_cell_count(model)) : json_null(),
        "box", model ? box_as_json(format_model_box(model)) : json_null(),
        "views", views_as_json(scene),
        "materials", materials_as_json(report),
        "scatters", report->scatters,
        "edits", edits_as_json(report),
        "octree", tree_as_json(report));
    // clang-format on
}

// All of one kind, as a paragraph.
static void print_definitions(const GdlGame *game, const char *kind) {
    enum { INDENT = 15, WIDTH = 80 };
    int column = printf("  %-*s", INDENT - 2, kind);
    for (int i = 0; i < gdl_game_definition_count(game); i++) {
        GdlDefinitionInfo definition = gdl_game_definition(game, i);
        if (strcmp(definition.kind, kind) != 0) continue;
        int length = 1 + (int)strlen(definition.name);
        if (column > INDENT && column + length > WIDTH) column = printf("\n%*s", INDENT, "") - 1;
        putchar(' ');
        app_print_text(definition.name);
        column += length;
    }
    putchar('\n');
}

static void print_game(const GdlGame *game, const GdlLevel *shown) {
    printf("Definitions: %d\n", gdl_game_definition_count(game));
    for (int i = 0; i < gdl_game_definition_count(game); i++) {
        const char *kind = gdl_game_definition(game, i).kind;
        int earlier = i - 1;
        while (earlier >= 0 && strcmp(gdl_game_definition(game, earlier).kind, kind) != 0)
            earlier--;
        if (earlier < 0) print_definitions(game, kind);
    }
    printf("Levels:%s", shown ? "" : " none");
    for (int i = 0; i < gdl_game_level_count(game); i++) {
        const GdlLevel *level = gdl_game_level(game, i);
        printf("%s", i ? ", " : " ");
        app_print_text(level->name);
        if (level == shown && gdl_game_level_count(game) > 1) printf(" (shown)");
    }
    printf("\nCells: %s\n", shown ? "endless" : "none");
}

static void print_scatters(const json_t *scatters) {
    if (json_array_size(scatters)) printf("Scatters: %zu\n", json_array_size(scatters));
    for (size_t i = 0; i < json_array_size(scatters); i++) {
        const json_t *scatter = json_array_get(scatters, i);
        const char *seed = json_string_value(json_object_get(scatter, "seed"));
        const char *old_seed = json_string_value(json_object_get(scatter, "generator_1_seed"));
        printf("  %s:%d:%d: Seed(%s)\n", json_string_value(json_object_get(scatter, "file")),
               (int)json_integer_value(json_object_get(scatter, "line")),
               (int)json_integer_value(json_object_get(scatter, "column")), seed);
        if (strcmp(seed, old_seed) != 0)
            printf("    as generator 1 placed it: Seed(%s)\n", old_seed);
    }
}

static void print_model(const FormatModel *model) {
    CoreBox box = format_model_box(model);
    printf("Cells: %llu\n", (unsigned long long)format_model_cell_count(model));
    if (core_box_is_empty(box)) return;
    printf("Box: %d,%d,%d,%d,%d,%d (%.0f x %.0f x %.0f)\n", box.low.x, box.low.y, box.low.z,
           box.high.x - 1, box.high.y - 1, box.high.z - 1, (double)box.high.x - box.low.x,
           (double)box.high.y - box.low.y, (double)box.high.z - box.low.z);
}

static void print_views(const EngineScene *scene) {
    const FormatView *view = NULL;
    for (int i = 0; (view = engine_saved_view_at(scene, i)); i++) {
        printf("%s  %d%s%s: ", i ? "" : "Views:\n", view->number, view->name[0] ? " " : "",
               view->name);
        if (view->has_camera)
            printf("from %.1f,%.1f,%.1f to %.1f,%.1f,%.1f%s\n", view->eye.x, view->eye.y,
                   view->eye.z, view->target.x, view->target.y, view->target.z,
                   view->ortho_height > 0 ? ", orthographic" : "");
        else
            printf("the file's light, with no saved camera\n");
    }
}

static void print_materials(const Report *report) {
    const CorePalette *palette = engine_scene_palette(report->scene);
    unsigned count = 0, transparent = 0, shiny = 0, glowing = 0;
    for (uint32_t id = 1; id < palette->count; id++) {
        if (!report->is_listed[id]) continue;
        count++;
        transparent += palette->materials[id].transparency > 0;
        shiny += palette->materials[id].shine > 0;
        glowing += palette->materials[id].glow > 0;
    }
    printf("Materials: %u (%u transparent, %u shiny, %u glowing)\n", count, transparent, shiny,
           glowing);
}

static void print_edits(const Report *report) {
    const EngineScene *scene = report->scene;
    printf("World: ");
    app_print_text(engine_scene_world_path(scene));
    printf(" (%" PRId64 " bytes, seed %" PRIu64 ")\n", report->file_bytes,
           engine_scene_seed(scene));
    const SvoEditsUsage *edits = &report->edits;
    printf("Edits: %.0f cell%s, %" PRIu64 " node%s, %" PRIu64 " page%s\n", edits->cells,
           edits->cells == 1 ? "" : "s", edits->nodes, edits->nodes == 1 ? "" : "s", edits->pages,
           edits->pages == 1 ? "" : "s");
}

static void print_tree(const SvoUsage *usage, const char *extent) {
    size_t fixed = usage->fixed_record_bytes;
    printf("\nOctree for the %s:\n", extent);
    printf("  %-30s %7s %10s %12s %14s\n", "variant", "record", "nodes", "bytes", "if fixed-size");
    for (int i = 0; i < usage->variant_count; i++) {
        const SvoVariantUsage *variant = &usage->variants[i];
        printf("  %-30s %7zu %10zu %12zu %14zu\n", variant->name, variant->record_bytes,
               variant->nodes, variant->bytes, variant->nodes * fixed);
    }
    printf("  %-30s %7s %10zu %12zu %14zu\n", "total", "", usage->nodes, usage->bytes,
           usage->nodes * fixed);
    if (usage->bytes)
        printf("One fixed-size record of %zu bytes would take %.1f times as much.\n", fixed,
               (double)usage->nodes * (double)fixed / (double)usage->bytes);
}

static AppStatus print_report(const Report *report) {
    const EngineScene *scene = report->scene;
    printf("%s: ", engine_scene_model(scene) ? "Model" : "Game");
    app_print_text(engine_scene_path(scene));
    putchar('\n');
    if (engine_scene_model(scene)) print_model(engine_scene_model(scene));
    print_views(scene);
    if (engine_scene_game(scene)) print_game(engine_scene_game(scene), engine_scene_level(scene));
    print_scatters(report->scatters);
    print_materials(report);
    if (engine_scene_edits(scene)) print_edits(report);
    if (report->tree_extent) print_tree(&report->usage, report->tree_extent);
    return APP_DONE;
}

AppStatus app_command_info(int argc, char **argv) {
    AppCommand command = {
        .name = "info",
        .about = "Describe a scene, its edits, and the nodes and bytes of each variant in its "
                 "octree: the "
                 "whole tree of a model, or what a level's default view grows.",
        .example = "sheeponia --json",
    };
    bool json = false;
    VxkWorldDef def;
    app_add_flag(&command, "json", "Print one JSON object.", &json);
    app_add_scene(&command, &def);
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;
    EngineSceneOptions options = engine_scene_options_from(&def);
    VxkError error;
    EngineScene *scene = engine_scene_read(&options, &error);
    if (!scene) return app_fail_to_open(&error);
    Report report = {.scene = scene};
    const GdlLevel *level = engine_scene_level(scene);
    if (engine_scene_model(scene))
        status = engine_scene_is_exhibit(scene) ? grow_model(&report) : grow_default_view(&report);
    if (level)
        status = engine_scene_enter_level(scene, level) ? grow_default_view(&report) : APP_FAILED;
    if (status == APP_DONE) status = survey_edits(&report);
    if (status == APP_DONE) status = survey_scatters(&report, options.simd);
    if (status == APP_DONE && !(report.is_listed = engine_scene_inventory(scene)))
        status = app_error("out of memory");
    if (status == APP_DONE)
        status = json ? app_json_print(report_as_json(&report), APP_JSON_MEASUREMENTS)
                      : print_report(&report);
    free(report.is_listed);
    json_decref(report.scatters);
    engine_scene_close(scene);
    return status;
}
