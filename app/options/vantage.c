#include "app/options/vantage.h"

#include "core/base/choices.h"

#include <string.h>

#define LANDSCAPE_HEIGHT 256.0 // Of a named view of endless land, in cells.

static bool read_vantage(const AppValue *value, const char *text, CoreError *error) {
    AppVantage *vantage = value->target;
    *vantage = (AppVantage){0};
    AppValue word = app_text_value(&vantage->text);
    if (!word.read(&word, text, error)) return false;
    VxkNamedView named;
    for (int i = 0; vxk_named_view(i, &named); i++)
        if (strcmp(named.name, text) == 0)
            *vantage = (AppVantage){text, true, true, named.azimuth, named.elevation};
    if (!strchr(text, ',') || !strchr("+-.0123456789", text[0])) return true;
    double angles[2];
    if (!core_read_reals(text, ',', angles, 2, error)) return false;
    *vantage = (AppVantage){text, true, false, fmod(angles[0], 360), angles[1]};
    return fabs(angles[1]) <= 90 || core_fail(error, "the elevation must be from -90 to 90");
}

void app_add_vantage(AppCommand *command, AppVantage *vantage) {
    app_add_option(command, "view", "VIEW",
                   "With parallel rays: isometric (also -ne, -nw or -sw), dimetric, top, bottom, "
                   "front, back, left or right. Or AZIMUTH,ELEVATION, where the camera stands. Or "
                   "the name or number of a view that the model's file has saved; info lists them.",
                   (AppValue){.read = read_vantage, .target = vantage});
}

bool app_is_framed_whole(VxkBox box) {
    return box.high.x > box.low.x && (int64_t)box.high.x - box.low.x <= VXK_MAX_FRAMED_SIDE &&
           (int64_t)box.high.y - box.low.y <= VXK_MAX_FRAMED_SIDE &&
           (int64_t)box.high.z - box.low.z <= VXK_MAX_FRAMED_SIDE;
}

static bool is_saved(const VxkWorld *world, const char *text) {
    VxkSavedView saved;
    for (int i = 0; vxk_saved_view(world, i, &saved); i++)
        if (saved.name && strcmp(saved.name, text) == 0) return true;
    return false;
}

static bool refuse_unknown(const char *path, const char *text, VxkError *error) {
    CoreSuggestion suggestion = {.typed = text};
    CoreChoices names = {0};
    VxkNamedView named;
    for (int i = 0; vxk_named_view(i, &named); i++) {
        core_suggestion_offer(&suggestion, named.name);
        core_choices_add(&names, named.name);
    }
    if (suggestion.best)
        return core_fail(error, "%s: has no view '%.80s'%s", path, text,
                         core_hint(suggestion.best).text);
    return core_fail(error, "%s: has no view '%.80s': give AZIMUTH,ELEVATION, or %s", path, text,
                     names.text);
}

bool app_apply_vantage(const AppVantage *vantage, const VxkWorld *world, VxkFraming *framing,
                       VxkError *error) {
    VxkWorldInfo info;
    if (!vantage->text) return true;
    if (!vxk_world_info(world, &info, error)) return false;
    if (!vantage->has_angles || is_saved(world, vantage->text)) {
        framing->saved_view = vantage->text;
        // The library says which views a file has, or why a number is of none.
        return vxk_saved_view(world, 0, &(VxkSavedView){0}) ||
               strchr("0123456789", vantage->text[0]) ||
               refuse_unknown(info.path, vantage->text, error);
    }
    framing->has_angles = true;
    framing->azimuth = vantage->azimuth;
    framing->elevation = vantage->elevation;
    const bool is_whole_save = !info.level && framing->box.high.x == framing->box.low.x;
    if (vantage->is_named && framing->fov == 0 && framing->ortho_height == 0)
        framing->ortho_height =
            info.is_model || app_is_framed_whole(is_whole_save ? info.bounds : framing->box)
                ? VXK_ORTHO_FIT
                : LANDSCAPE_HEIGHT;
    return true;
}
