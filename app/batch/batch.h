// Does one command's work for each of its scenes.
#ifndef APP_BATCH_BATCH_H
#define APP_BATCH_BATCH_H
#include "app/batch/names.h"
#include "app/options/guard.h"

// What --help says of -o.
#define APP_BATCH_HELP                                                                             \
    "With many scenes, a pattern such as thumbs/{name}, and an extension; it may "                 \
    "hold " APP_NAME_FIELDS "."

typedef struct {
    const char *scene, *output;
    AppGuard *guard; // For any other file that it writes. NULL if the scene is the only one.
} AppBatchJob;

typedef struct {
    const AppCommand *command; // It has the scenes.
    const VxkWorldDef *def;
    const char *output;
    bool is_numbered;                                       // The output is a film's pattern too.
    AppStatus (*run)(const void *context, AppBatchJob job); // Prints what is wrong.
    const void *context;
} AppBatch;

// Nothing is done if names clash. After that, a scene that fails does not stop the rest.
AppStatus app_run_batch(const AppBatch *batch);
#endif
