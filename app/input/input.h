// What the user asked for during one frame, as plain data.
#ifndef APP_INPUT_INPUT_H
#define APP_INPUT_INPUT_H
#include <stdbool.h>

typedef enum {
    // Axes that are held: -1 to 1.
    APP_AXIS_FORWARD,
    APP_AXIS_RIGHT,
    APP_AXIS_UP,
    APP_AXIS_TURN,
    APP_AXIS_TILT,
    APP_AXIS_BOOST,
    APP_AXIS_SUN_AZIMUTH,
    APP_AXIS_SUN_ELEVATION,
    // Axes that add up since the last frame: mouse counts right and up, and notches faster.
    APP_AXIS_MOUSE_X,
    APP_AXIS_MOUSE_Y,
    APP_AXIS_SPEED,
    // Actions: how many times each was asked for.
    APP_ACTION_RESET,
    APP_ACTION_NEXT_PASS,
    APP_ACTION_NEXT_SCALE,
    APP_ACTION_NEXT_RENDERER,
    APP_ACTION_NEXT_SURFACE,
    APP_ACTION_SCREENSHOT,
    APP_ACTION_PRINT_COMMAND,
    APP_ACTION_STATISTICS,
    APP_ACTION_INSPECT,
    APP_ACTION_FULLSCREEN,
    APP_ACTION_HELP,
    APP_ACTION_ESCAPE,
    APP_ACTION_QUIT,
    APP_ACTION_TERMINATE, // A signal: quit, and ask no questions.
    // Held: 1 in the edit mode, outside which all that follow are 0.
    APP_AXIS_EDITING,
    APP_AXIS_USE,
    APP_AXIS_USE_OTHER,
    // Counted.
    APP_ACTION_USE,
    APP_ACTION_USE_OTHER,
    APP_ACTION_PICK,
    APP_ACTION_TURN_VOXEL,
    APP_ACTION_TILT_VOXEL,
    APP_ACTION_CANCEL,
    APP_ACTION_UNDO,
    APP_ACTION_REDO,
    APP_AXIS_TOOL,
    APP_AXIS_SIZE,
    APP_AXIS_MATERIAL,
    APP_AXIS_PAGE,
    APP_ACTION_SLOT, // The first of ten.
    APP_CONTROL_COUNT = APP_ACTION_SLOT + 10,
    APP_FIRST_EDITING_COUNT = APP_ACTION_USE,
} AppControl;

#define APP_DEGREES_A_MOUSE_COUNT 0.11

// Who has the mouse and the letters.
typedef enum {
    APP_MODE_FLYING,
    APP_MODE_PLAYING, // Entering it takes the mouse.
    APP_MODE_MENU,    // The mouse stays free.
} AppMode;

// A change in a trigger of bindings.h, whatever it is bound to. A game has bindings of its own, and
// a menu needs the order.
typedef struct {
    int trigger;
    float level;   // From 0 to 1. Only a gamepad has levels in between.
    bool is_down;  // As a button.
    bool is_press; // It has just gone down, or is repeating.
    bool is_repeat;
    float x, y; // Where the pointer was, in the desktop's points.
    bool has_shift, has_ctrl;
    int letter;    // Of a key: the scancode of the letter that is printed on it, or 0.
    char text[32]; // Of APP_TEXT.
} AppSignal;

enum { APP_MAX_SIGNALS = 128 }; // In a frame. More than that let go of everything.

typedef struct {
    double values[APP_CONTROL_COUNT];
    AppSignal signals[APP_MAX_SIGNALS];
    int signal_count;
} AppInput;

// What to press for each control, in short, for hints on the screen.
typedef struct {
    char of[APP_CONTROL_COUNT][48];
} AppKeyNames;
#endif
