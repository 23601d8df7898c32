#include "app/sprites/layout.h"

// A fit to a picture this much wider than it is high gives the model's height, and the other way
// round its width.
enum { STRIP = 256 };
#define SNUG 0.9 // A fit has a margin: the model takes no less than this share of it.

// How far the model reaches from the anchor in any sprite, in cells.
typedef struct {
    double sideways, above, below;
} Reach;

static CoreVec3 vec3_of(VxkVec3 v) { return core_vec3(v.x, v.y, v.z); }

static double offset_along(VxkVec3 axis, VxkVec3 from, VxkVec3 to) {
    return core_vec3_dot(vec3_of(axis), core_vec3_subtract(vec3_of(to), vec3_of(from)));
}

static VxkFraming framing_of(const AppShot *shot, const AppSpriteLayout *layout, int row) {
    VxkFraming framing = app_view_framing(shot->command, &shot->options->view);
    framing.has_target = false;
    framing.has_angles = framing.animates = true;
    framing.azimuth = layout->azimuths[row];
    framing.elevation = layout->elevation;
    framing.ortho_height = VXK_ORTHO_FIT;
    return framing;
}

static bool measure_row(const AppShot *shot, AppSpriteLayout *layout, int row, Reach *reach,
                        VxkError *error) {
    VxkFraming framing = framing_of(shot, layout, row);
    VxkView wide, tall;
    framing.distance = VXK_MAX_DISTANCE;
    framing.width = STRIP;
    framing.height = 1;
    if (!vxk_view_frame(shot->world, &framing, &wide, error)) return false;
    framing.width = 1;
    framing.height = STRIP;
    if (!vxk_view_frame(shot->world, &framing, &tall, error)) return false;
    const VxkCamera *camera = &wide.camera;
    const double across = offset_along(camera->right, layout->anchor, camera->position);
    const double up = offset_along(camera->up, layout->anchor, camera->position);
    reach->sideways = fmax(reach->sideways, fabs(across) + tall.camera.ortho_height / STRIP / 2);
    reach->above = fmax(reach->above, camera->ortho_height / 2 + up);
    reach->below = fmax(reach->below, camera->ortho_height / 2 - up);
    layout->cameras[row] = *camera;
    return true;
}

// The middle of its feet. With a scale, the edges of cells then meet those of pixels.
static VxkVec3 usual_anchor(VxkBox box, double scale) {
    const double step = scale >= 2 && fmod(scale, 2) == 0 ? 0.5 : scale > 0 ? 1 : 0.5;
    return (VxkVec3){floor((box.low.x + (double)box.high.x) / 2 / step) * step, box.low.y,
                     floor((box.low.z + (double)box.high.z) / 2 / step) * step};
}

static double choose_scale(const AppViewOptions *view, double asked, Reach reach) {
    if (asked > 0) return asked;
    if (view->ortho_height > 0) return view->size.height / view->ortho_height;
    // Less what rounding the anchor to a pixel's corner may take.
    return fmin(fmax(floor(view->size.width / 2.0), 0.5) / reach.sideways,
                fmax(view->size.height - 1, 0.5) / (reach.above + reach.below));
}

static bool choose_size(const AppShot *shot, double asked_scale, Reach reach,
                        AppSpriteLayout *layout, VxkError *error) {
    const AppSize given = shot->options->view.size;
    const double scale = layout->scale = choose_scale(&shot->options->view, asked_scale, reach);
    const bool follows = asked_scale > 0 && !app_was_given(shot->command, "size");
    const double width = follows ? 2 * ceil(reach.sideways * scale) : given.width;
    const double height =
        follows ? ceil(reach.above * scale) + ceil(reach.below * scale) : given.height;
    const double anchor_y = follows ? ceil(reach.above * scale)
                                    : round((height + (reach.above - reach.below) * scale) / 2);
    if (width * layout->columns > VXK_MAX_SIDE || height * layout->rows > VXK_MAX_SIDE ||
        fabs(anchor_y) > INT32_MAX)
        return core_fail(error,
                         "%s: %d by %d sprites of %.0fx%.0f are more than %d pixels a side: lower "
                         "--size or --scale, or choose some --frames",
                         shot->options->output, layout->columns, layout->rows, width, height,
                         VXK_MAX_SIDE);
    layout->size = (AppSize){(int)width, (int)height};
    layout->anchor_x = layout->size.width / 2;
    layout->anchor_y = (int)anchor_y;
    if (SNUG * scale * 2 * reach.sideways > width ||
        SNUG * scale * (reach.above + reach.below) > height)
        app_warning("%s: at this scale, the model does not fit in %.0fx%.0f", shot->options->output,
                    width, height);
    return true;
}

static void aim(const AppSpriteLayout *layout, VxkCamera *camera) {
    const double right = (layout->size.width / 2.0 - layout->anchor_x) / layout->scale;
    const double up = (layout->anchor_y - layout->size.height / 2.0) / layout->scale;
    const double ahead = offset_along(camera->forward, layout->anchor, camera->position);
    const CoreVec3 eye = core_vec3_add(
        core_vec3_add(vec3_of(layout->anchor), core_vec3_scale(vec3_of(camera->forward), ahead)),
        core_vec3_add(core_vec3_scale(vec3_of(camera->right), right),
                      core_vec3_scale(vec3_of(camera->up), up)));
    camera->position = (VxkVec3){eye.x, eye.y, eye.z};
    camera->ortho_height = layout->size.height / layout->scale;
}

AppStatus app_lay_out_sprites(AppShot *shot, const AppSpriteOptions *options, AppFrames frames,
                              AppSpriteLayout *layout) {
    const AppViewOptions *typed = &shot->options->view;
    *layout = (AppSpriteLayout){options->directions, frames.last - frames.first + 1, frames.first,
                                .elevation = typed->vantage.elevation};
    // The model seems to turn clockwise.
    for (int row = 0; row < layout->rows; row++)
        layout->azimuths[row] = typed->vantage.azimuth - 360.0 * row / layout->rows;
    const AppStatus status = app_shot_frame(shot, framing_of(shot, layout, 0));
    if (status != APP_DONE) return status;
    const VxkBox model = shot->view.model_box; // A landscape has none.
    const VxkBox box = model.high.x > model.low.x ? model : typed->box;
    layout->anchor = app_was_given(shot->command, "look-at") ? typed->look_at
                                                             : usual_anchor(box, options->scale);
    Reach reach = {0, -HUGE_VAL, -HUGE_VAL};
    VxkError error;
    for (int row = 0; row < layout->rows; row++)
        if (!measure_row(shot, layout, row, &reach, &error)) return app_fail(&error);
    if (!choose_size(shot, options->scale, reach, layout, &error)) return app_fail(&error);
    for (int row = 0; row < layout->rows; row++) aim(layout, &layout->cameras[row]);
    shot->view.width = layout->size.width;
    shot->view.height = layout->size.height;
    return APP_DONE;
}
