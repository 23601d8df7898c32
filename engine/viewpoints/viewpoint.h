// Where the camera goes when the user does not say.
#ifndef ENGINE_VIEWPOINTS_VIEWPOINT_H
#define ENGINE_VIEWPOINTS_VIEWPOINT_H
#include "core/math/camera.h"
#include "formats/common/model.h"
#include "gdl/game.h"

// These look from three-quarters above at all of a finite source, with a narrow margin round its
// cells. `aspect` is the picture's width over its height, and `turn` is in degrees round
// the model from its front.
CoreCamera engine_frame_model(CoreSource model, double fov, double aspect, double turn);
CoreCamera engine_frame_model_ortho(CoreSource model, double aspect,
                                    double turn); // Also chooses ortho_height.

// The same two, along the direction of a camera and through its lens.
CoreCamera engine_fit_perspective(CoreSource model, CoreCamera camera, double aspect);
CoreCamera engine_fit_parallel_from_afar(CoreSource model, CoreCamera camera, double aspect);

// At the origin, and looking as one does that stands at these angles from its subject.
CoreCamera engine_camera_at_angles(double azimuth, double elevation, double fov);

// From where the player would start. With no spawn point, from above that place.
CoreCamera engine_view_level(CoreSource landscape, const GdlLevel *level, double fov);

// From over its spawn, or if it has a roof, from an open place near that.
CoreCamera engine_view_landscape(CoreSource landscape, const FormatLandscape *place, double fov);

// Looks down at a camera's place along its heading, from far enough back that parallel rays over
// `height` cells start above the land.
CoreCamera engine_overlook(CoreCamera camera, double height);

// Goes back along its axis until parallel rays over `height` cells start above the land.
CoreCamera engine_back_away(CoreCamera camera, double height);

// Exactly round the solid cells that lie in `within`.
CoreBox engine_solid_box(CoreSource source, CoreBox within);
CoreVec3 engine_box_centre(CoreBox box);
double engine_distance_to_far_corner(CoreBox box, CoreVec3 from); // 0 for an empty box.
#endif
