#include "app/editor/tools.h"

#include <stdlib.h>

enum { SMALLEST_ROOM = 3 }; // A side: two walls and a cell between them.

// clang-format off
static const AppToolInfo tools[APP_TOOL_COUNT] = {
    [APP_TOOL_CELL] = {"Cell", APP_REPEATS, {"Dig", "Place"}, NULL, 1},
    [APP_TOOL_SPHERE] = {"Sphere", APP_REPEATS, {"Dig", "Place"}, "Radius", 3},
    [APP_TOOL_BOX] = {"Box", APP_REPEATS, {"Dig", "Place"}, "Side", 3},
    [APP_TOOL_WALL] = {"Wall", APP_DRAGS, {"Drag a wall", "Cut a doorway"}, "Height", 4},
    [APP_TOOL_FLOOR] = {"Floor", APP_DRAGS, {"Drag a floor", "Dig a pit"}, "Thickness", 1},
    [APP_TOOL_ROOM] = {"Room", APP_DRAGS, {"Drag a room", "Dig a cave"}, "Headroom", 5},
    [APP_TOOL_STAIRS] = {"Stairs", APP_DRAGS, {"Drag stairs up", "Dig stairs down"}, "Width", 3},
    [APP_TOOL_PUSH] = {"Push/pull", APP_REPEATS, {"Push the face", "Pull it"}, "Distance", 1},
    [APP_TOOL_STAMP] = {"Stamp", APP_ON_PRESS, {"Stamp", "Turn it"}, NULL, 1},
    [APP_TOOL_TURN] = {"Turn", APP_ON_PRESS, {"Turn the cell", "Flip it"}, NULL, 1},
    [APP_TOOL_REVERT] = {"Revert", APP_REPEATS, {"Bring back the landscape", NULL}, "Side", 5},
};
// clang-format on

const AppToolInfo *app_tool_info(AppTool tool) { return &tools[tool]; }

static bool is_digging(const AppGesture *gesture) {
    if (gesture->tool == APP_TOOL_STAMP) return false;
    bool is_drag = tools[gesture->tool].gesture == APP_DRAGS;
    return gesture->button == (is_drag ? APP_SECOND_BUTTON : APP_FIRST_BUTTON);
}

CoreCell app_gesture_cell(const AppGesture *gesture, const GameHit *hit) {
    return is_digging(gesture) ? hit->cell : hit->before;
}

// Centred on a cell, but on an axis where `away` is not 0, it starts there and goes that way.
static CoreBox box_at(CoreCell cell, CoreCell size, CoreCell away) {
    CoreBox box;
    for (int axis = 0; axis < 3; axis++) {
        int side = size.at[axis], way = away.at[axis];
        box.low.at[axis] = cell.at[axis] - (way > 0 ? 0 : way < 0 ? side - 1 : side / 2);
        box.high.at[axis] = box.low.at[axis] + side;
    }
    return box;
}

// Out of the face that was hit to build, and into it to dig.
static CoreCell growth(const AppGesture *gesture) {
    CoreCell normal = gesture->start.normal;
    return is_digging(gesture) ? core_cell(-normal.x, -normal.y, -normal.z) : normal;
}

static void plan_drag(const AppGesture *gesture, AppChange *change) {
    CoreCell start = change->cell, end = gesture->end;
    CoreCell size = core_cell(abs(end.x - start.x) + 1, gesture->size, abs(end.z - start.z) + 1);
    CoreCell away = core_cell(end.x < start.x ? -1 : 1, growth(gesture).y < 0 ? -1 : 1,
                              end.z < start.z ? -1 : 1);
    int along = size.x >= size.z ? 0 : 2, across = 2 - along;
    if (gesture->tool == APP_TOOL_WALL) size.at[across] = 1;
    if (gesture->tool == APP_TOOL_ROOM && !is_digging(gesture)) {
        change->kind = APP_CHANGE_ROOM;
        size =
            core_cell(core_max(size.x, SMALLEST_ROOM), size.y + 2, core_max(size.z, SMALLEST_ROOM));
        start.y -= away.y; // The floor takes the place of the ground.
    }
    if (gesture->tool == APP_TOOL_STAIRS) {
        change->kind = APP_CHANGE_STAIRS;
        change->amount = size.at[along];
        change->direction.at[along] = away.at[along];
        size = core_cell(1, 1, 1);
        size.at[across] = gesture->size;
        away.at[across] = 0;
    }
    change->box = box_at(start, size, away);
}

AppChange app_gesture_change(const AppGesture *gesture) {
    bool digs = is_digging(gesture);
    int size = gesture->size;
    CoreCell cube = core_cell(size, size, size);
    AppChange change = {.kind = APP_CHANGE_BOX,
                        .material = digs ? CORE_AIR : gesture->material,
                        .cell = app_gesture_cell(gesture, &gesture->start)};
    switch (gesture->tool) {
    case APP_TOOL_CELL:
    case APP_TOOL_BOX:
        change.box = box_at(change.cell, cube, growth(gesture));
        break;
    case APP_TOOL_SPHERE:
        change.kind = APP_CHANGE_SPHERE;
        change.cell = gesture->start.cell; // For both buttons, so that one outline is true of both.
        change.amount = size;
        break;
    case APP_TOOL_PUSH:
        return (AppChange){.kind = APP_CHANGE_PUSH,
                           .cell = gesture->start.cell,
                           .direction = gesture->start.normal,
                           .amount = digs ? size : -size};
    case APP_TOOL_STAMP:
        change.box = box_at(change.cell, gesture->stamp_size, growth(gesture));
        return (AppChange){.kind = APP_CHANGE_STAMP,
                           .box = change.box,
                           .cell = change.box.low,
                           .stamp = gesture->stamp,
                           .turns = gesture->turns};
    case APP_TOOL_TURN:
        return (AppChange){.kind = gesture->button == APP_FIRST_BUTTON ? APP_CHANGE_TURN
                                                                       : APP_CHANGE_TILT,
                           .box = core_box_cube(gesture->start.cell, 0),
                           .cell = gesture->start.cell};
    case APP_TOOL_REVERT:
        change.kind = APP_CHANGE_REVERT;
        change.box = box_at(change.cell, cube, core_cell(0, 0, 0));
        break;
    default:
        plan_drag(gesture, &change);
    }
    return change;
}
