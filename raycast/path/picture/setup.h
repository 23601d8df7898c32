// Makes a frame from a picture's options.
#ifndef RAYCAST_PATH_PICTURE_SETUP_H
#define RAYCAST_PATH_PICTURE_SETUP_H
#include "raycast/path/picture/team.h"

// All but its lamps and its cache. Free it even after a failure.
bool path_frame_prepare(PathFrame *frame, PathTeam *team, const PathFinishes *finishes,
                        const RenderNoiseTexture *noise, const CoreCamera *camera,
                        const RenderOptions *options, CoreError *error);
void path_frame_free(PathFrame *frame);
#endif
