#include "app/sprites/sheet.h"

#include "app/sprites/index.h"
#include "app/sprites/own_colors.h"
#include "app/terminal/progress.h"
#include "core/image/image.h"
#include "core/os/file.h"

typedef struct {
    AppShot shot; // Its image is the whole sheet.
    const AppSpriteOptions *options;
    AppSpriteLayout layout;
    AppProgress progress;
} Sheet;

// It is the model that seems to turn, under the studio's light.
static VxkView view_of(const Sheet *sheet, VxkView view, int row, int column) {
    const AppSpriteLayout *layout = &sheet->layout;
    const double turn = layout->azimuths[row] - layout->azimuths[0];
    view.camera = layout->cameras[row];
    view.frame = layout->first_frame + column;
    if (view.sun == VXK_SUN_OF_SCENE) {
        view.sun_azimuth += turn;
        view.lighting.panorama_turn += turn;
    }
    return view;
}

// Frame by frame, since each pose needs an octree of its own.
static bool draw_sprites(Sheet *sheet, VxkView view, VxkImage *whole, VxkError *error) {
    const AppSpriteLayout *layout = &sheet->layout;
    const size_t width = (size_t)layout->size.width, height = (size_t)layout->size.height;
    const CoreImageFormat format = (CoreImageFormat)whole->format;
    CoreImage room;
    if (!core_image_create(&room, layout->columns * layout->size.width,
                           layout->rows * layout->size.height, format, error))
        return false;
    *whole = (VxkImage){room.width, room.height, whole->format, .pixels = room.rgba};
    const size_t pixel = core_pixel_bytes(format), stride = (size_t)room.width * pixel;
    const int count = layout->rows * layout->columns;
    for (int i = 0; i < count; i++) {
        const int row = i % layout->rows, column = i / layout->rows;
        const VxkView own = view_of(sheet, view, row, column);
        const VxkImage sprite = {layout->size.width, layout->size.height, whole->format, stride,
                                 room.rgba + (size_t)row * height * stride +
                                     (size_t)column * width * pixel};
        app_progress_report(&sheet->progress, (double)i / count);
        if (!vxk_render(sheet->shot.renderer, &own, &sprite, error)) return false;
    }
    return true;
}

static bool draw_in_own_colors(Sheet *sheet, VxkError *error) {
    VxkView lit = sheet->shot.view;
    const uint32_t background =
        lit.background == VXK_PLAIN_COLOR ? lit.background_color << 8 | 0xff : 0;
    lit.background = VXK_TRANSPARENT;
    VxkView unlit = lit;
    unlit.pass = VXK_PASS_ALBEDO;
    unlit.samples = core_min(unlit.samples, VXK_MAX_SAMPLES);
    VxkImage plain = {0}, *image = &sheet->shot.image;
    const bool is_drawn = draw_sprites(sheet, lit, image, error) &&
                          draw_sprites(sheet, unlit, &plain, error) &&
                          app_keep_own_colors(sheet->shot.world, image, &plain, background, error);
    core_image_free(&(CoreImage){.rgba = plain.pixels});
    return is_drawn;
}

static AppStatus make_sheet(Sheet *sheet, const AppFilmOptions *film) {
    AppShot *shot = &sheet->shot;
    const char *picture = shot->options->output;
    char index[PATH_MAX];
    VxkWorldInfo info;
    VxkError error;
    if (!vxk_world_info(shot->world, &info, &error)) return app_fail(&error);
    if (!info.is_model && !app_is_framed_whole(shot->options->view.box))
        return app_error(
            "%s: is a landscape, and sprites need a model, or a --box of up to %d cells a side",
            info.path, VXK_MAX_FRAMED_SIDE);
    AppStatus status = app_shot_check_output(shot);
    if (status != APP_DONE) return status;
    if (!app_name_sprite_index(picture, index, &error) ||
        !vxk_claim_file(shot->world, index, VXK_WILL_WRITE, &error) ||
        !app_guard_claim(shot->options->guard, index, &error) ||
        !core_file_check_writable(index, &error))
        return app_fail(&error);
    const bool has_range = app_was_given(shot->command, "frames") && !film->plays_animation;
    status = app_lay_out_sprites(
        shot, sheet->options,
        has_range ? film->frames : (AppFrames){0, core_min(info.last_frame, APP_MAX_FRAME)},
        &sheet->layout);
    if (status != APP_DONE) return status;
    app_warn_if_empty(shot->world);
    sheet->progress = app_progress_start("Rendering");
    const bool is_drawn = sheet->options->keeps_palette
                              ? draw_in_own_colors(sheet, &error)
                              : draw_sprites(sheet, shot->view, &shot->image, &error);
    app_progress_finish(&sheet->progress);
    return is_drawn && app_shot_save(shot, &error) &&
                   app_write_sprite_index(&sheet->layout, film->rate, picture, index, &error)
               ? APP_DONE
               : app_fail(&error);
}

AppStatus app_render_sprites(const AppCommand *command, const AppRenderOptions *render,
                             const AppFilmOptions *film, const AppSpriteOptions *options) {
    Sheet sheet = {{.command = command, .options = render}, .options = options};
    AppStatus status = app_shot_open(&sheet.shot, (VxkHost){.message = app_print_message});
    if (status == APP_DONE) status = make_sheet(&sheet, film);
    app_shot_close(&sheet.shot);
    return status;
}
