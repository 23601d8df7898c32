// The input that a guest may send.
#ifndef ENGINE_REPLICA_GUEST_INPUT_H
#define ENGINE_REPLICA_GUEST_INPUT_H
#include "game/input.h"

bool engine_check_guest_event(const GameInputEvent *event, CoreError *error);
// For before a guest calls. NULL passes, and so does a pipe, which can be read only once.
bool engine_check_guest_input(const char *path, CoreError *error);
#endif
