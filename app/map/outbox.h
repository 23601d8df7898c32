// Tiles that wait to be compressed and written, which all threads then do together.
#ifndef APP_MAP_OUTBOX_H
#define APP_MAP_OUTBOX_H
#include "app/map/plan.h"

typedef struct AppOutbox AppOutbox;

// The folder and the layout outlive it. NULL when out of memory.
AppOutbox *app_outbox_create(const char *folder, const AppMapLayout *layout, int threads);
void app_outbox_destroy(AppOutbox *outbox); // Drops what waits. Accepts NULL.

// Copies the pixels and, at level 0, the depths that app_pointing_script takes. It flushes when it
// is full, or has not for a while.
bool app_outbox_add(AppOutbox *outbox, const AppMapNode *node, const uint8_t *rgba,
                    const float *depths, CoreError *error);
bool app_outbox_flush(AppOutbox *outbox, CoreError *error);
#endif
