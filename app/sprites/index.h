// A sprite sheet's index, in the JSON hash form of TexturePacker and Aseprite.
#ifndef APP_SPRITES_INDEX_H
#define APP_SPRITES_INDEX_H
#include "app/sprites/layout.h"

bool app_name_sprite_index(const char *picture, char path[PATH_MAX], CoreError *error);
bool app_write_sprite_index(const AppSpriteLayout *layout, AppFrameRate rate, const char *picture,
                            const char *path, CoreError *error);
#endif
