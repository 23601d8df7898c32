// A zip that is being written, with everything in one folder. It appears whole or not at all.
#ifndef APP_PACK_ZIP_H
#define APP_PACK_ZIP_H
#include "core/os/file.h"
#include "core/os/manifest.h"

// After a failure, nothing more is added, and closing reports it.
typedef struct {
    CoreOutput output;
    CoreManifest files; // So that it replaces none that it holds.
    void *writer;
    const char *folder;
    CoreError error;
} AppZip;

// The strings must outlive it, and it must not move. Close it whatever happens.
void app_zip_open(AppZip *zip, const char *path, const char *folder);
bool app_zip_close(AppZip *zip, CoreError *error);

void app_zip_add(AppZip *zip, const char *name, const void *bytes, size_t size);
void app_zip_add_file(AppZip *zip, const char *name, const char *path, bool is_program);
// Those files in and under it that `wants` takes by their path, or all if that is NULL.
void app_zip_add_folder(AppZip *zip, const char *name, const char *path,
                        bool (*wants)(const char *path));
#endif
