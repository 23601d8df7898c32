// Traces and filters a picture one band of rows at a time, so that its samples take little memory.
#ifndef RAYCAST_PATH_PICTURE_BANDS_H
#define RAYCAST_PATH_PICTURE_BANDS_H
#include "raycast/path/picture/team.h"

// Fills the image, which takes this share of the progress. After a failure, the rows that were not
// reached are as they were.
bool path_draw_bands(PathTeam *team, const PathFrame *frame, double share, CoreImage *image,
                     CoreError *error);
#endif
