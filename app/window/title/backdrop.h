// The world behind the title screen: a fresh one, which is never saved.
#ifndef APP_WINDOW_TITLE_BACKDROP_H
#define APP_WINDOW_TITLE_BACKDROP_H
#include "core/math/camera.h"
#include "engine/scene/scene.h"
#include "gdl/syntax/face.h"

const GdlFace *app_face_of(const EngineScene *scene); // NULL if it has no Game definition.
const char *app_game_title(const EngineScene *scene); // That of its Game, or else its file's name.

// NULL unless the scene is a sound game with a Game and a Player. It prints nothing.
EngineScene *app_open_backdrop(const EngineSceneOptions *options);

typedef struct {
    CoreVec3 position, target;
} AppBackdropView;

// The view after so many seconds. `eye` is the player's at the start.
AppBackdropView app_backdrop_view(const EngineScene *scene, const CoreCamera *eye, double seconds);
CoreCamera app_backdrop_lift(const EngineScene *scene, CoreCamera eye); // As far as there is air.
#endif
