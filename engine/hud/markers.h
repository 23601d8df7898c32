// A marker is a plate with its text and distance, and an arrow beside that.
#ifndef ENGINE_HUD_MARKERS_H
#define ENGINE_HUD_MARKERS_H
#include "engine/hud/layout.h"

// The plates so far, which the next keeps clear of.
typedef struct {
    const EngineHudLayout *layout;
    UiArea taken[GAME_MAX_HUD_MARKS];
    int count;
    bool has_game_layouts; // Among them. They are found only once there is a marker.
} EngineMarkerRoom;

// Over `spot`, if that is in the picture and there is room. Otherwise it clings to the edge, and
// points the way to turn. `spot` is NULL if the target is behind the camera.
void engine_marker_draw(const EnginePen *pen, const GameTarget *target, const UiPoint *spot,
                        EngineMarkerRoom *room);
#endif
