#include "engine/renderer/saved_view.h"

#include "core/base/choices.h"
#include "core/os/path.h"
#include "engine/viewpoints/public.h"

#include <stdio.h>

static const FormatViews *views_of(const EngineScene *scene) {
    return engine_scene_model(scene) ? engine_scene_model(scene)->views : NULL;
}

const FormatView *engine_saved_view_at(const EngineScene *scene, int index) {
    const FormatViews *views = views_of(scene);
    return views && index >= 0 && index < views->count ? &views->of[index] : NULL;
}

static void warn_of_doubt(const EngineScene *scene) {
    const FormatViews *views = views_of(scene);
    if (views && views->doubt.message[0])
        core_warn(engine_scene_host(scene), "%s", views->doubt.message);
}

const FormatView *engine_find_saved_view(const EngineScene *scene, const char *name,
                                         CoreError *error) {
    const FormatView *view = NULL, *numbered = NULL;
    CoreChoices choices = {0};
    warn_of_doubt(scene);
    for (int i = 0; (view = engine_saved_view_at(scene, i)); i++) {
        if (view->name[0] && strcmp(view->name, name) == 0) return view;
        char label[sizeof view->name + 16];
        const int length = snprintf(label, sizeof label, "%d", view->number);
        if (!numbered && strcmp(label, name) == 0) numbered = view;
        if (view->name[0])
            (void)snprintf(label + length, sizeof label - (size_t)length, " (%s)", view->name);
        core_choices_add(&choices, label);
    }
    if (!numbered)
        core_fail(error, "%s: has no view '%.80s': %s%s", engine_scene_path(scene), name,
                  choices.text[0] ? "choose " : "it has saved no camera or light", choices.text);
    return numbered;
}

VxkFraming engine_frame_as_saved(const FormatView *saved, VxkFraming asked) {
    if (asked.ortho_height == 0 && asked.fov == 0) asked.ortho_height = saved->ortho_height;
    if (asked.fov == 0) asked.fov = saved->fov;
    if (!saved->has_camera || asked.has_angles) return asked;
    if (!asked.has_eye) asked.eye = engine_public_vec3(saved->eye);
    if (!asked.has_target) asked.target = engine_public_vec3(saved->target);
    asked.has_eye = asked.has_target = true;
    return asked;
}

static void take_lens(const FormatViews *views, VxkView *view) {
    view->bloom = views->bloom;
    if (views->blur == 0 || view->camera.ortho_height > 0) return;
    view->focus = fmin(core_vec3_length(core_vec3_subtract(
                           engine_vec3_from(view->pivot), engine_vec3_from(view->camera.position))),
                       VXK_MAX_DISTANCE);
    view->aperture = views->blur * view->focus;
}

void engine_light_as_saved(const EngineScene *scene, const FormatView *saved, bool traces_paths,
                           VxkView *view) {
    const FormatViews *views = views_of(scene);
    const CoreHost *host = engine_scene_host(scene);
    if (saved->loss)
        core_warn(host, "%s: view %d is drawn without %s", engine_scene_path(scene), saved->number,
                  saved->loss);
    if (!views->has_light) return;
    view->lighting = views->lighting;
    view->sun_azimuth = views->sun_azimuth;
    view->sun_elevation = views->sun_elevation;
    view->exposure = views->exposure;
    // The file's ground is at a height of 0, and a model may float above it.
    view->model_box.low.y = core_min(view->model_box.low.y, 0);
    if (traces_paths) take_lens(views, view);
    if (!traces_paths || view->lighting.sun_color == 0) // A black sun has no size to speak of.
        view->lighting.sun_size = VXK_USUAL_SUN_SIZE;
    if (view->lighting.sky != VXK_PANORAMA || core_path_is_file(views->panorama)) return;
    core_warn(host, "%s: its panorama, %s, is not beside it, so our own sky takes its place",
              engine_scene_path(scene),
              views->panorama[0] ? core_path_name(views->panorama) : "a .hdr file");
    view->lighting.sky = VXK_OWN_SKY;
    view->lighting.sky_strength = 1;
}
