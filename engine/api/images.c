// Pictures and films as files.
#include "engine/api/images.h"

#include "core/image/image_file.h"
#include "core/os/path.h"
#include "engine/api/world.h"
#include "formats/films/film.h"

#include <stdlib.h>

enum { MOST_STRIDE = INT32_MAX };

_Static_assert((int)VXK_DEPTH == (int)CORE_IMAGE_DEPTH && (int)VXK_LINEAR == (int)CORE_IMAGE_LINEAR,
               "the header has the same formats");

bool engine_check_sides(int width, int height, CoreError *error) {
    return ENGINE_REQUIRE(width >= 1 && width <= VXK_MAX_SIDE && height >= 1 &&
                              height <= VXK_MAX_SIDE,
                          error, "a picture's sides must be from 1 to %d", VXK_MAX_SIDE);
}

static size_t row_bytes(const VxkImage *image) {
    return (size_t)image->width * core_pixel_bytes((CoreImageFormat)image->format);
}

static size_t stride_of(const VxkImage *image) {
    return image->stride ? image->stride : row_bytes(image);
}

static void copy_rows(const VxkImage *image, uint8_t *packed, bool is_inward) {
    for (size_t y = 0; y < (size_t)image->height; y++) {
        uint8_t *theirs = (uint8_t *)image->pixels + y * stride_of(image);
        uint8_t *ours = packed + y * row_bytes(image);
        memcpy(is_inward ? ours : theirs, is_inward ? theirs : ours, row_bytes(image));
    }
}

bool engine_check_image(const VxkImage *image, CoreError *error) {
    return ENGINE_GIVEN(image, error) && ENGINE_GIVEN(image->pixels, error) &&
           engine_check_sides(image->width, image->height, error) &&
           ENGINE_REQUIRE(image->format <= VXK_LINEAR, error, "there is no such pixel format") &&
           ENGINE_REQUIRE(stride_of(image) >= row_bytes(image), error,
                          "the stride is in bytes, and is less than a row") &&
           ENGINE_REQUIRE(image->stride <= MOST_STRIDE, error,
                          "the stride is negative, or more than %d", MOST_STRIDE);
}

bool engine_borrow_image(const VxkImage *image, EngineImageUse use, CoreImage *borrowed,
                         CoreError *error) {
    CoreImageFormat format = (CoreImageFormat)image->format;
    *borrowed = (CoreImage){image->width, image->height, format, {image->pixels}};
    if (stride_of(image) == row_bytes(image) && (uintptr_t)image->pixels % sizeof(float) == 0)
        return true;
    if (!core_image_create(borrowed, image->width, image->height, format, error)) return false;
    if (use == ENGINE_TO_READ) copy_rows(image, borrowed->rgba, true);
    return true;
}

void engine_return_image(const VxkImage *image, CoreImage *borrowed, bool has_changed) {
    if (borrowed->rgba == image->pixels) return;
    if (has_changed) copy_rows(image, borrowed->rgba, false);
    core_image_free(borrowed);
}

bool vxk_image_write(const VxkImage *image, const char *path, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    CoreImage pixels;
    if (!ENGINE_GIVEN(path, error) || !engine_check_image(image, error) ||
        !engine_borrow_image(image, ENGINE_TO_READ, &pixels, error))
        return false;
    bool is_written = core_image_write(&pixels, path, error);
    engine_return_image(image, &pixels, false);
    return is_written;
}

struct VxkVideo {
    const FormatFilmType *type;
    void *film;
    int width, height;
    bool is_open, has_frames;
    char path[];
};

static const FormatFilmType *type_of_film(const char *path) {
    return core_path_has_extension(path, ".gif")   ? &format_gif_film
           : core_path_has_extension(path, ".mp4") ? &format_mp4_film
                                                   : &format_y4m_film;
}

VxkVideo *vxk_video_open(VxkWorld *world, const char *path, int width, int height, int frames,
                         int seconds, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    if (!vxk_claim_file(world, path, VXK_CHECK_WRITE, error) ||
        !engine_check_sides(width, height, error) ||
        !ENGINE_REQUIRE(frames > 0 && seconds > 0, error, "the frame rate must be above 0"))
        return NULL;
    const FormatFilmType *type = type_of_film(path);
    VxkVideo *video = malloc(sizeof *video + strlen(path) + 1);
    if (video) *video = (VxkVideo){type, calloc(1, type->size), .width = width, .height = height};
    if (!video || !video->film) {
        free(video);
        core_fail_out_of_memory(error);
        return NULL;
    }
    memcpy(video->path, path, strlen(path) + 1);
    RenderTuning tuning = engine_scene_tuning(world->scene);
    FormatFilmOptions options = {
        video->path, width, height, {frames, seconds}, render_thread_count(tuning.threads),
        tuning.simd};
    video->is_open = type->open(video->film, &options, error);
    if (video->is_open) return video;
    vxk_video_close(video);
    return NULL;
}

static bool is_open(const VxkVideo *video, CoreError *error) {
    return ENGINE_GIVEN(video, error) &&
           ENGINE_REQUIRE(video->is_open, error, "the film is finished");
}

bool vxk_video_write(VxkVideo *video, const VxkImage *image, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    CoreImage pixels;
    if (!is_open(video, error) || !engine_check_image(image, error) ||
        !engine_borrow_image(image, ENGINE_TO_READ, &pixels, error))
        return false;
    bool is_written = ENGINE_REQUIRE(image->format == VXK_RGBA && image->width == video->width &&
                                         image->height == video->height,
                                     error, "a frame must be RGBA, and of the film's size") &&
                      video->type->write(video->film, &pixels, error);
    video->has_frames |= is_written;
    engine_return_image(image, &pixels, false);
    return is_written;
}

bool vxk_video_finish(VxkVideo *video, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    if (!is_open(video, error) ||
        !ENGINE_REQUIRE(video->has_frames || video->type == &format_y4m_film, error,
                        "the film has no frames"))
        return false;
    video->is_open = false;
    return video->type->commit(video->film, error);
}

void vxk_video_close(VxkVideo *video) {
    if (video && video->is_open) video->type->abandon(video->film);
    if (video) free(video->film);
    free(video);
}
