// What drawing a view and hashing one share.
#ifndef ENGINE_API_VIEWS_H
#define ENGINE_API_VIEWS_H
#include "engine/api/world.h"

bool engine_check_view(const VxkWorld *world, const VxkView *view, CoreError *error);
bool engine_pose_model(VxkWorld *world, int frame, CoreError *error); // As VxkView's `frame` asks.
// Has the world hold the view's panorama, if it has one.
bool engine_load_panorama(VxkWorld *world, const VxkView *view, CoreError *error);
#endif
