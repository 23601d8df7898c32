// Takes a view's camera and light from the model's own file.
#ifndef ENGINE_RENDERER_SAVED_VIEW_H
#define ENGINE_RENDERER_SAVED_VIEW_H
#include "engine/scene/scene.h"

const FormatView *engine_saved_view_at(const EngineScene *scene, int index); // NULL past the last.
// By its name, or else its number. NULL on failure, with those that there are in the message.
const FormatView *engine_find_saved_view(const EngineScene *scene, const char *name,
                                         CoreError *error);

// What was asked, with the saved camera for all that was not.
VxkFraming engine_frame_as_saved(const FormatView *saved, VxkFraming asked);
// Gives a framed view the file's light, and its lens too if `traces_paths`. Warns of what it
// cannot.
void engine_light_as_saved(const EngineScene *scene, const FormatView *saved, bool traces_paths,
                           VxkView *view);
#endif
