// The threads that trace a picture, and how they share its blocks.
#ifndef RAYCAST_PATH_PICTURE_TEAM_H
#define RAYCAST_PATH_PICTURE_TEAM_H
#include "raycast/path/picture/kernels.h"

// Starts as {0}, with its map then opened.
typedef struct {
    PathMap map;
    const PathKernels *kernels;
    PathWorker *workers[RENDER_MAX_THREADS];
    PathChunk *chunks[RENDER_MAX_THREADS];
    int threads;
    const CoreHost *host;
    double done, share; // Of the picture's progress: before this job, and of this job.
    RenderStats stats;
} PathTeam;

bool path_team_muster(PathTeam *team, const RenderTuning *tuning); // False when out of memory.
void path_team_free(PathTeam *team);

typedef void PathTask(PathWorker *worker, int number, void *context);

// Does each task on some thread. One that starves is done again once there is room, so it must
// leave nothing that would then count twice. Fails if the host cancels, or a task cannot fit.
bool path_team_run(PathTeam *team, const PathFrame *frame, int count, PathTask *task, void *context,
                   CoreError *error);
#endif
