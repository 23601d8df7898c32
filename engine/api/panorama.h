// The panorama that a world last read, which it keeps for the next picture.
#ifndef ENGINE_API_PANORAMA_H
#define ENGINE_API_PANORAMA_H
#include "core/image/image.h"
#include "core/os/manifest.h"

// Starts as {0}.
typedef struct {
    char *path;
    CoreImage image;
    uint64_t digest; // Of the file.
} EnginePanorama;

bool engine_panorama_is(const EnginePanorama *panorama, const char *path);
// In place of the last, which is lost even after a failure. The file joins the manifest's inputs.
bool engine_panorama_read(EnginePanorama *panorama, const char *path, CoreManifest *manifest,
                          CoreError *error);
void engine_panorama_free(EnginePanorama *panorama);
#endif
