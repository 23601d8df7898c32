#include "engine/api/panorama.h"

#include "core/image/hdr_decoder.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { MOST_BYTES = 1 << 30 }; // Twice the largest picture's.

bool engine_panorama_is(const EnginePanorama *panorama, const char *path) {
    return panorama->path && strcmp(panorama->path, path) == 0;
}

bool engine_panorama_read(EnginePanorama *panorama, const char *path, CoreManifest *manifest,
                          CoreError *error) {
    engine_panorama_free(panorama);
    CoreBytes file;
    if (!core_manifest_add(manifest, path, CORE_INPUT, error) ||
        !core_file_read_probed(path, MOST_BYTES, core_hdr_probe, 0, &file, error))
        return false;
    const bool is_decoded = core_hdr_decode(&panorama->image, file, error);
    panorama->digest = XXH3_64bits(file.bytes, file.size);
    core_bytes_free(&file);
    if (!is_decoded) return core_blame(error, "%s", path);
    panorama->path = strdup(path);
    return panorama->path || core_fail_out_of_memory(error);
}

void engine_panorama_free(EnginePanorama *panorama) {
    free(panorama->path);
    core_image_free(&panorama->image);
    *panorama = (EnginePanorama){0};
}
