// The tools, and the change that each one makes of a gesture.
#ifndef APP_EDITOR_TOOLS_H
#define APP_EDITOR_TOOLS_H
#include "app/editor/change.h"
#include "game/physics/trace.h"

typedef enum {
    APP_TOOL_CELL,
    APP_TOOL_SPHERE,
    APP_TOOL_BOX,
    APP_TOOL_WALL,
    APP_TOOL_FLOOR,
    APP_TOOL_ROOM,
    APP_TOOL_STAIRS,
    APP_TOOL_PUSH,
    APP_TOOL_STAMP,
    APP_TOOL_TURN,
    APP_TOOL_REVERT,
    APP_TOOL_COUNT,
} AppTool;

typedef enum { APP_FIRST_BUTTON, APP_SECOND_BUTTON, APP_TOOL_BUTTONS } AppToolButton;

enum { APP_TOOL_MAX_SIZE = 64 }; // A larger brush would hold the eye at any useful distance.

typedef struct {
    const char *name;
    enum { APP_ON_PRESS, APP_REPEATS, APP_DRAGS } gesture;
    const char *verbs[APP_TOOL_BUTTONS]; // NULL if that button does nothing.
    const char *size_name;               // NULL if it has no size.
    int first_size;
} AppToolInfo;

const AppToolInfo *app_tool_info(AppTool tool);

typedef struct {
    AppTool tool;
    AppToolButton button;
    GameHit start;
    CorePose pose; // Of the material, as it was then.
    CoreCell end;  // Of a drag. Its height does not count.
    int size;
    CoreMaterialId material;
    int stamp, turns;
    CoreCell stamp_size; // Once turned.
} AppGesture;

// A gesture that digs works on the cell that was hit, and one that builds on the cell before it.
CoreCell app_gesture_cell(const AppGesture *gesture, const GameHit *hit);
AppChange app_gesture_change(const AppGesture *gesture);
#endif
