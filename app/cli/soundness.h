// The faults of a game that reading its text does not show.
#ifndef APP_CLI_SOUNDNESS_H
#define APP_CLI_SOUNDNESS_H
#include "engine/scene/scene.h"

bool app_is_game_sound(EngineScene *scene); // Prints what is wrong.
#endif
