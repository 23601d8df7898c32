// Whose HUD is drawn, and over what picture.
#ifndef ENGINE_HUD_VIEW_H
#define ENGINE_HUD_VIEW_H
#include "game/view/pointer.h"
#include "render/options.h"
#include "ui/widgets/cover.h"

// Counted from the picture's middle, in parts of its height.
typedef struct {
    bool is_shown;
    double right, up;
} EngineCrosshair;

// On the point as this camera sees it. Not shown if that is behind the camera.
EngineCrosshair engine_crosshair_on(const CoreCamera *camera, CoreVec3 point);
UiPoint engine_crosshair_place(const UiBrush *brush, EngineCrosshair crosshair);

// A label from the program itself, such as another player's name.
typedef struct {
    uint32_t object; // Its number. The tag is left out unless that is in the viewer's level.
    const char *text;
} EngineNameTag;

typedef struct {
    Game *game; // With none, only texts and bars are drawn.
    int viewer;
    CoreCamera camera;
    double blend;
    EngineCrosshair crosshair; // A script's camera or pointer overrules it.
    bool is_live;              // More frames follow, so a minimap is filled in a little at a time.
    bool hides_pointer;        // The window has one of its own.
    const EngineNameTag *name_tags;
    int name_tag_count;
    // If the game has ticked since the picture was begun: what that shows, and how many ticks ago.
    const RenderScene *picture;
    double lag;
    UiCover screen; // The one that is open, as it is laid out.
    UiArea notice;  // The window's own, which markers keep clear of.
} EngineHudView;
#endif
