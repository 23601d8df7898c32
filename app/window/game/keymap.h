// Which keys and buttons drive a game's controls. One keymap serves every game.
#ifndef APP_WINDOW_GAME_KEYMAP_H
#define APP_WINDOW_GAME_KEYMAP_H
#include "app/window/game/triggers.h"
#include "engine/session/input_check.h"
#include "gdl/game.h"

enum { APP_MAX_GAME_CONTROLS = 120, APP_MAX_TRIGGERS = 6, APP_CONTROL_NAME_BYTES = 64 };

// A button, or one half of an axis.
typedef struct {
    char label[APP_CONTROL_NAME_BYTES]; // In the menu and the file.
    char name[APP_CONTROL_NAME_BYTES];  // In GDL.
    int sign;                           // 0 for a button.
    int triggers[APP_MAX_TRIGGERS];     // Zeros follow the last.
    int preset[APP_MAX_TRIGGERS]; // Those that the game being played gives it, if it has a preset.
    bool has_preset;
    bool is_chosen;   // By the player, so it is kept in the file.
    bool is_changed;  // Since the file was read or written.
    bool is_read;     // By the game being played, surely or most likely.
    bool is_ignored;  // By that game, surely.
    char purpose[64]; // What the game says that it does, or "".
} AppGameControl;

typedef enum {
    APP_LOOK_SPEED,
    APP_INVERT_LOOK,
    APP_DEAD_ZONE,
    APP_MUSIC_VOLUME,
    APP_SOUND_VOLUME,
    APP_SETTING_COUNT,
    APP_FIRST_VOLUME = APP_MUSIC_VOLUME,
} AppSetting;

typedef struct {
    const char *label;
    double usual, low, high, step; // With a step of 1, it is "no" or "yes".
} AppSettingInfo;

const AppSettingInfo *app_setting_info(AppSetting setting);
AppSetting app_setting_find(const char *label); // In any case. APP_SETTING_COUNT if it is none.

typedef struct {
    AppGameControl controls[APP_MAX_GAME_CONTROLS];
    int count;
    int read[APP_MAX_GAME_CONTROLS], read_count; // The game's controls, in its own order.
    double settings[APP_SETTING_COUNT];
    bool is_setting_changed[APP_SETTING_COUNT];
} AppKeymap;

void app_keymap_start(AppKeymap *keymap); // With the standard controls and their usual keys.
// Forgets what the player chose, but for the volumes and the controls that only other games have.
void app_keymap_reset(AppKeymap *keymap);

void app_keymap_forget_presets(AppKeymap *keymap);

// Finds the controls that the game reads, and gives spare keys to those that are not standard.
void app_keymap_fit(AppKeymap *keymap, const GdlGame *game);

// Adds the control if it is new. "NAME +" and "NAME -" are the halves of an axis. NULL if the
// keymap is full or the label too long.
AppGameControl *app_keymap_control(AppKeymap *keymap, const char *label);
// Puts the trigger in place of the control's others on its device, and takes it from any other
// control of this game. Gives the last of those, or NULL.
const AppGameControl *app_keymap_bind(AppKeymap *keymap, AppGameControl *control, int trigger);

// The window's own control, which path traces the view. No game reads it.
const AppGameControl *app_keymap_tracing(const AppKeymap *keymap);
bool app_keymap_game_takes(const AppKeymap *keymap, int trigger);
// One with no triggers, if there is none of that name.
const AppGameControl *app_keymap_button(const AppKeymap *keymap, const char *name);
bool app_control_has(const AppGameControl *control, int trigger);

// The player may know of a name that the game only works out in play.
bool app_control_is_live(const AppGameControl *control);
AppKeySet app_keymap_held_keys(const AppKeymap *keymap); // Those of axes, and Ctrl if it has a use.

// Such as "Left button, F": those on any of the AppDevices in `devices`.
void app_control_name_triggers(const AppGameControl *control, int devices, AppKeyboardLayout layout,
                               char *text, size_t capacity);
void app_keymap_name_setting(const AppKeymap *keymap, AppSetting setting, char *text,
                             size_t capacity);
void app_keymap_write_help(const AppKeymap *keymap, AppKeyboardLayout layout, UiPanel *panel);
#endif
