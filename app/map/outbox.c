#include "app/map/outbox.h"

#include "app/map/folder.h"
#include "app/map/pointing.h"
#include "core/os/clock.h"

#include <stdlib.h>
#include <string.h>

#define MAX_WAIT_SECONDS 2.0 // So that a killed job loses little.

enum { TILES_A_THREAD = 2, MOST_WAITING = 32 };

typedef struct {
    const AppMapNode *node;
    uint8_t rgba[4 * APP_TILE_PIXELS];
    float depths[APP_TILE_PIXELS];
    bool is_saved;
    CoreError error;
} Waiting;

struct AppOutbox {
    const char *folder;
    const AppMapLayout *layout;
    int threads, count, capacity;
    double last_flush;
    Waiting tiles[];
};

AppOutbox *app_outbox_create(const char *folder, const AppMapLayout *layout, int threads) {
    const int capacity = core_min(TILES_A_THREAD * threads, MOST_WAITING);
    AppOutbox *outbox = malloc(sizeof *outbox + (size_t)capacity * sizeof(Waiting));
    if (outbox) *outbox = (AppOutbox){folder, layout, threads, 0, capacity, core_clock_seconds()};
    return outbox;
}

void app_outbox_destroy(AppOutbox *outbox) { free(outbox); }

static bool save(const AppOutbox *outbox, Waiting *waiting) {
    const CoreImage image = {APP_TILE_SIDE, APP_TILE_SIDE, CORE_IMAGE_RGBA, .rgba = waiting->rgba};
    CoreBytes script = {0};
    if (waiting->node->tile.level == 0) {
        script = app_pointing_script(outbox->layout, waiting->node->tile, waiting->depths);
        if (!script.bytes) return core_fail_out_of_memory(&waiting->error);
    }
    const bool is_saved =
        app_tile_write(outbox->folder, waiting->node, &image, script, &waiting->error);
    core_bytes_free(&script);
    return is_saved;
}

bool app_outbox_flush(AppOutbox *outbox, CoreError *error) {
    const int count = outbox->count;
    // The same team as the renderer's, so that OpenMP keeps its threads.
#pragma omp parallel for num_threads(outbox->threads) schedule(dynamic)
    for (int i = 0; i < count; i++) outbox->tiles[i].is_saved = save(outbox, &outbox->tiles[i]);
    outbox->count = 0;
    outbox->last_flush = core_clock_seconds();
    for (int i = 0; i < count; i++)
        if (!outbox->tiles[i].is_saved) {
            *error = outbox->tiles[i].error;
            return false;
        }
    return true;
}

bool app_outbox_add(AppOutbox *outbox, const AppMapNode *node, const uint8_t *rgba,
                    const float *depths, CoreError *error) {
    Waiting *waiting = &outbox->tiles[outbox->count++];
    const size_t side = (size_t)app_pointing_side(outbox->layout);
    waiting->node = node;
    memcpy(waiting->rgba, rgba, sizeof waiting->rgba);
    if (node->tile.level == 0) memcpy(waiting->depths, depths, side * side * sizeof *depths);
    return (outbox->count < outbox->capacity &&
            core_clock_seconds() - outbox->last_flush < MAX_WAIT_SECONDS) ||
           app_outbox_flush(outbox, error);
}
