// Writing a box of a world for other tools.
#include "engine/api/world.h"
#include "engine/scene/internal.h"
#include "engine/viewpoints/public.h"
#include "formats/save.h"
#include "formats/table.h"

#define USUAL_FRAME_RATE 30.0

bool vxk_format(int index, VxkFormat *format) {
    for (int i = 0; format && index >= 0 && format_at(i); i++) {
        const Format *row = format_at(i);
        for (const char *const *extension = row->extensions; *extension; extension++) {
            if (index-- > 0) continue;
            *format = (VxkFormat){*extension, row->name, format_is(row, FORMAT_READ),
                                  format_is(row, FORMAT_WRITTEN), row->is_mesh};
            return true;
        }
    }
    return false;
}

static bool check_scene(const void *scene, CoreError *error) {
    return engine_scene_check(scene, error);
}

static double count_edits(const void *scene) {
    SvoEdits *edits = engine_scene_edits(scene);
    SvoEditsUsage usage;
    CoreError damage; // The export meets it too, if it matters.
    return edits && svo_edits_survey(edits, &usage, &damage) ? (double)usage.cells : 0;
}

bool vxk_export(VxkWorld *world, const VxkExportDef *def, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    if (!engine_check_world(world, error) || !ENGINE_GIVEN(def, error) ||
        !ENGINE_GIVEN(def->path, error) || !engine_check_box(def->box, error) ||
        !ENGINE_REQUIRE(def->frame_rate == 0 ||
                            (def->frame_rate >= 0.001 && def->frame_rate <= 1000),
                        error, "frame_rate must be 0, or from 0.001 to 1000") ||
        !ENGINE_REQUIRE(!def->has_parts || !engine_scene_model(world->scene) ||
                            world->scene->options.keeps_model_file,
                        error,
                        "`has_parts` needs a world that was opened with `keeps_model_file`") ||
        !engine_scene_settle_liquids(world->scene, error))
        return false;
    const EngineScene *scene = world->scene;
    bool is_whole = memcmp(&def->box, &(VxkBox){0}, sizeof def->box) == 0;
    const bool is_endless = !engine_scene_model(scene) && is_whole &&
                            core_box_volume(engine_scene_source(scene).extent) > 0x1p62;
    if (!ENGINE_REQUIRE(!is_endless, error,
                        "a landscape is endless: choose a part of it with `box`"))
        return false;
    FormatSave request = {
        .path = def->path,
        .extension = def->extension,
        .job = {.source = engine_scene_source(scene),
                .box = is_whole ? core_box_world() : engine_box_from(def->box),
                .is_smooth = def->is_smooth,
                .density = engine_scene_density(scene),
                .title = engine_scene_title(scene),
                .threads = engine_scene_tuning(scene).threads,
                .host = engine_scene_host(scene),
                .has_palette = def->has_palette || def->has_parts,
                .frame_rate = def->frame_rate > 0 ? def->frame_rate : USUAL_FRAME_RATE},
        .model = engine_scene_model(scene),
        .manifest = engine_scene_manifest(scene),
        .check_source = check_scene,
        .count_edits = count_edits,
        .context = scene,
        .keeps_parts = def->has_parts};
    return format_save(&request, error);
}
