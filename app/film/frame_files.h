// Saves a film as one file a frame. One deflate stream takes one thread, so quick frames wait until
// there is one for each thread, and are compressed side by side.
//
// Each file is stamped with a hash of all that decides its pixels, by which a later run knows it.
#ifndef APP_FILM_FRAME_FILES_H
#define APP_FILM_FRAME_FILES_H
#include "core/image/image.h"
#include "core/os/file.h"

typedef enum {
    APP_FRAME_MISSING,
    APP_FRAME_FINISHED,
    APP_FRAME_OTHER, // Made from something else, or damaged.
} AppFrameState;

// Only a PNG has a place for its stamp. Another's goes in a hidden file beside it.
typedef struct {
    char text[PATH_MAX + sizeof "..stamp"];
} AppStampPath;
AppStampPath app_frame_stamp_path(const char *path);

AppFrameState app_frame_state(const char *path, CoreImageFormat format, uint64_t stamp);

typedef struct AppFrameFiles AppFrameFiles;

// For pictures of this one's size and format. `quality` is a JPEG's, or 0. NULL when out of memory.
AppFrameFiles *app_frame_files_create(const CoreImage *like, int quality, int threads);
void app_frame_files_destroy(AppFrameFiles *files); // Drops the frames that wait. Accepts NULL.

// Takes the picture, and leaves another of its size in its place.
bool app_frame_files_add(AppFrameFiles *files, CoreImage *image, const char *path, uint64_t stamp,
                         CoreError *error);
bool app_frame_files_flush(AppFrameFiles *files, CoreError *error);
#endif
