// Frame statistics, averaged over half a second so that they can be read.
#ifndef APP_WINDOW_STATISTICS_H
#define APP_WINDOW_STATISTICS_H
#include "app/window/explorer.h"
#include "render/options.h"

typedef struct {
    double interval;        // Seconds since the frame before.
    double render, present; // Seconds of work.
} AppFrameTimes;

// Starts as {0}.
typedef struct {
    AppFrameTimes mean, sum;
    int frames; // In the sum.
} AppFrameMeter;

void app_frame_meter_add(AppFrameMeter *meter, AppFrameTimes times);

typedef struct {
    AppFrameTimes times;
    int width, height; // Of the picture, which the render scale may have shrunk.
    size_t world_bytes, budget_bytes;
    RenderStats stats;
    RenderDrawing drawing;
    RenderMeshStats meshes;
} AppStatistics;

void app_statistics_write(const AppStatistics *statistics, const AppExplorer *explorer,
                          UiPanel *panel);
#endif
