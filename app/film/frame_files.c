#include "app/film/frame_files.h"

#include "app/terminal/console.h"
#include "core/image/image_file.h"
#include "core/math/maths.h"
#include "core/os/clock.h"
#include "core/os/path.h"

#include <inttypes.h>
#include <stdlib.h>
#include <xxhash.h>

#define MAX_WAIT_SECONDS 2.0 // So that a killed job loses little.

#define MAX_WAITING_BYTES ((size_t)1 << 27) // And twice that while they are compressed.
#define MAX_FILE_BYTES ((size_t)5 << 30)    // More than the largest picture takes in floats.

typedef struct {
    CoreImage image;
    char path[PATH_MAX];
    uint64_t stamp;
    bool is_saved;
    CoreError error;
} Frame;

struct AppFrameFiles {
    int quality, threads, count, capacity;
    double last_flush;
    Frame frames[];
};

typedef struct {
    char text[CORE_IMAGE_MAX_NOTE_BYTES];
} Note;

static Note note_of(uint64_t stamp) {
    Note note;
    (void)snprintf(note.text, sizeof note.text, "voxkiln frame %016" PRIx64, stamp);
    return note;
}

AppStampPath app_frame_stamp_path(const char *path) {
    AppStampPath stamp;
    (void)snprintf(stamp.text, sizeof stamp.text, "%.*s.%s.stamp", core_path_folder_length(path),
                   path, core_path_name(path));
    return stamp;
}

typedef struct {
    AppStampPath path;
    Note note; // Covers the picture's bytes too.
} Sidecar;

static bool describe_sidecar(const char *path, uint64_t stamp, Sidecar *sidecar, CoreError *error) {
    sidecar->path = app_frame_stamp_path(path);
    CoreBytes file;
    if (!core_file_read(path, MAX_FILE_BYTES, &file, error)) return false;
    sidecar->note = note_of(XXH3_64bits_withSeed(file.bytes, file.size, stamp));
    core_bytes_free(&file);
    return true;
}

static bool has_sidecar(const char *path, uint64_t stamp) {
    Sidecar sidecar;
    CoreBytes saved = {0};
    CoreError ignored;
    bool has_stamp = describe_sidecar(path, stamp, &sidecar, &ignored) &&
                     core_file_read(sidecar.path.text, sizeof sidecar.note, &saved, &ignored) &&
                     strcmp((const char *)saved.bytes, sidecar.note.text) == 0;
    core_bytes_free(&saved);
    return has_stamp;
}

// Reading a pipe or a device would take bytes that are meant for another.
static bool can_read_back(const char *path) {
    CorePathStatus status = core_path_status(path);
    return status.kind == CORE_PATH_FILE && status.size > 0 &&
           !core_file_is_same(path, APP_STANDARD_OUTPUT_PATH);
}

AppFrameState app_frame_state(const char *path, CoreImageFormat format, uint64_t stamp) {
    if (!can_read_back(path)) return APP_FRAME_MISSING;
    bool is_finished = !core_image_is_written_as_png(format, path)
                           ? has_sidecar(path, stamp)
                           : core_png_has_note(path, note_of(stamp).text);
    return is_finished ? APP_FRAME_FINISHED : APP_FRAME_OTHER;
}

static bool save(Frame *frame, int quality) {
    CoreError *error = &frame->error;
    if (!core_image_write_graded(&frame->image, note_of(frame->stamp).text, quality, frame->path,
                                 error))
        return false;
    if (core_image_is_written_as_png(frame->image.format, frame->path) ||
        !can_read_back(frame->path))
        return true;
    Sidecar sidecar;
    return describe_sidecar(frame->path, frame->stamp, &sidecar, error) &&
           core_file_write(sidecar.path.text, sidecar.note.text, strlen(sidecar.note.text), error);
}

AppFrameFiles *app_frame_files_create(const CoreImage *like, int quality, int threads) {
    size_t bytes = (size_t)like->width * (size_t)like->height * core_pixel_bytes(like->format);
    int capacity = core_clamp((int)(MAX_WAITING_BYTES / bytes), 1, threads);
    AppFrameFiles *files = calloc(1, sizeof *files + (size_t)capacity * sizeof(Frame));
    if (!files) return NULL;
    files->quality = quality;
    files->threads = threads;
    files->capacity = capacity;
    files->last_flush = core_clock_seconds();
    return files;
}

void app_frame_files_destroy(AppFrameFiles *files) {
    for (int i = 0; files && i < files->capacity; i++) core_image_free(&files->frames[i].image);
    free(files);
}

bool app_frame_files_flush(AppFrameFiles *files, CoreError *error) {
    int count = files->count;
    // The same team as the renderer's, so that OpenMP keeps its threads.
#pragma omp parallel for num_threads(files->threads) schedule(dynamic)
    for (int i = 0; i < count; i++)
        files->frames[i].is_saved = save(&files->frames[i], files->quality);
    files->count = 0;
    files->last_flush = core_clock_seconds();
    for (int i = 0; i < count; i++)
        if (!files->frames[i].is_saved)
            return core_fail_as(error, files->frames[i].error.status, "%s",
                                files->frames[i].error.message);
    return true;
}

static void swap_images(CoreImage *a, CoreImage *b) {
    CoreImage held = *a;
    *a = *b;
    *b = held;
}

bool app_frame_files_add(AppFrameFiles *files, CoreImage *image, const char *path, uint64_t stamp,
                         CoreError *error) {
    Frame *frame = &files->frames[files->count];
    bool is_last = files->count + 1 == files->capacity ||
                   core_clock_seconds() - files->last_flush > MAX_WAIT_SECONDS;
    if (!is_last && !frame->image.rgba &&
        !core_image_create(&frame->image, image->width, image->height, image->format, error))
        return false;
    swap_images(&frame->image, image);
    (void)snprintf(frame->path, sizeof frame->path, "%s", path);
    frame->stamp = stamp;
    files->count++;
    if (!is_last) return true;
    bool is_saved = app_frame_files_flush(files, error);
    swap_images(&frame->image, image); // The last of a batch is only borrowed.
    return is_saved;
}
