// What a framing comes to in a scene, and what a view asks of a renderer.
#ifndef ENGINE_RENDERER_VIEW_H
#define ENGINE_RENDERER_VIEW_H
#include "engine/scene/scene.h"

// The framing's numbers are in range. Fails if it cannot be met.
bool engine_frame_view(const EngineScene *scene, const VxkFraming *framing, VxkView *view,
                       CoreError *error);
// With no objects, which engine_game_show adds, and no panorama. Samples of 0 come to 1.
RenderOptions engine_view_options(const EngineScene *scene, const VxkView *view);
#endif
