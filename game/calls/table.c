#include "game/calls/table.h"

#define FILES(ROW)                                                                                 \
    ROW(game_object_calls)                                                                         \
    ROW(game_sense_calls)                                                                          \
    ROW(game_movement_calls)                                                                       \
    ROW(game_stack_calls)                                                                          \
    ROW(game_company_calls)                                                                        \
    ROW(game_player_calls)                                                                         \
    ROW(game_hud_calls)                                                                            \
    ROW(game_camera_calls)                                                                         \
    ROW(game_screen_calls)                                                                         \
    ROW(game_level_calls)                                                                          \
    ROW(game_fixture_calls)                                                                        \
    ROW(game_effect_calls)

#define DECLARE(calls) extern const GdlHostCall calls[];
#define LIST(calls) calls,

FILES(DECLARE)
const GdlHostCall *const game_calls[] = {FILES(LIST) NULL};
