// The text file that keeps a player's keys: see docs/playing.md.
#ifndef APP_WINDOW_GAME_KEYMAP_FILE_H
#define APP_WINDOW_GAME_KEYMAP_FILE_H
#include "app/window/game/keymap.h"

// In the user's configuration folder. Empty if there is none.
void app_keymap_default_path(char path[PATH_MAX]);

// Lays the file's lines over the keymap. A file that does not exist has none.
bool app_keymap_read(AppKeymap *keymap, const char *path, CoreError *error);
// Takes the keys that the game's Game definition gives. Call it before app_keymap_fit. Of those
// that cannot be read, it reports each in the terminal, and then gives false.
bool app_keymap_preset(AppKeymap *keymap, const GdlGame *game);
// Changes the lines of what has changed in the keymap, and leaves the rest as the file has it now.
bool app_keymap_write(AppKeymap *keymap, const char *path, CoreError *error);
// Of each of those presets that is for a control which the game never reads.
void app_keymap_warn_of_unread(const AppKeymap *keymap, const GdlGame *game);
#endif
