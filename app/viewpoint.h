// Where the camera goes when the user does not say.
#ifndef APP_VIEWPOINT_H
#define APP_VIEWPOINT_H
#include "core/camera.h"
#include "gdl/game.h"

// These look from three-quarters above at all of a finite source, with a narrow margin round its
// cells. `aspect` is the picture's width over its height, and `turn` is in degrees round
// the model from its front.
CoreCamera app_frame_model(CoreSource model, double fov, double aspect, double turn);
CoreCamera app_frame_model_ortho(CoreSource model, double aspect,
                                 double turn); // Also chooses ortho_height.

// From where the player would start. With no spawn point, from above that place.
CoreCamera app_view_level(CoreSource landscape, const GdlLevel *level, double fov);

// Looks down at a camera's place along its heading, from far enough back that parallel rays over
// `height` cells start above the land.
CoreCamera app_overlook(CoreCamera camera, double height);

// Exactly round the solid cells that lie in `within`.
CoreBox app_solid_box(CoreSource source, CoreBox within);
CoreVec3 app_box_centre(CoreBox box);
double app_distance_to_far_corner(CoreBox box, CoreVec3 from); // 0 for an empty box.
#endif
