// Paths that go ahead of a picture's, over all of its view however little of it is drawn.
#ifndef RAYCAST_PATH_PICTURE_SURVEY_H
#define RAYCAST_PATH_PICTURE_SURVEY_H
#include "raycast/path/picture/team.h"

// Lists the lamps of the only zone, or of the small ones that paths come to.
bool path_survey_lamps(PathTeam *team, PathFrame *frame, CoreError *error);
// Fills the frame's cache. It takes this share of the progress.
bool path_survey_light(PathTeam *team, PathFrame *frame, double share, CoreError *error);
#endif
