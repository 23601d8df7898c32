#include "game/view/guest_hud.h"

#include "game/hud/bytes.h"
#include "game/view/camera.h"

#include <stdlib.h>

enum { TICKS_BETWEEN_MESSAGES = 4 }; // And one to spare. A guest spreads each step over them.

bool game_write_hud(Game *game, int player, CoreBytes *bytes, CoreError *error) {
    const GamePlayer *found = game_find_player(game, player);
    const GameDisplay *display = found ? found->display : NULL;
    GameDirections directions = {0};
    if (display) {
        memcpy(directions.camera, display->camera, sizeof directions.camera);
        directions.shows_pointer = display->shows_pointer;
        if (game->machine.tick <= display->shake.start + display->shake.ticks)
            directions.shake = display->shake;
    }
    GameHud hud;
    game_hud(game, player, &hud);
    if (!core_bytes_create(bytes, game_encode_hud(&hud, &directions, NULL), error)) return false;
    game_encode_hud(&hud, &directions, bytes->bytes);
    return true;
}

static void follow_directions(Game *game, GamePlayer *player, const GameDirections *directions) {
    GameDisplay *display = player->display;
    const GameVantage now = game_vantage(game, player);
    for (int part = 0; part < GAME_CAMERA_PARTS; part++) {
        GameGlide goal = directions->camera[part];
        if (goal.ticks == 1) goal.ticks = 0;
        game_direct(game, display, (GameCameraPart)part, goal, now, TICKS_BETWEEN_MESSAGES);
        display->camera[part].spot = goal.spot; // The guest may not have that object.
    }
    const GameShake *shake = &directions->shake;
    const int64_t told = shake->ticks ? shake->start : -1;
    if (shake->ticks && (told != display->told_shake || !display->told_size))
        game_shake(game, display, shake->degrees, shake->ticks);
    display->told_shake = told;
    display->shows_pointer = directions->shows_pointer;
}

bool game_adopt_hud(Game *replica, int player, const uint8_t *bytes, size_t size,
                    CoreError *error) {
    GamePlayer *found = game_find_player(replica, player);
    GameHud hud;
    GameDirections directions;
    if (!found) return core_fail(error, "the game has no player %d", player);
    if (!game_decode_hud(bytes, size, &hud, &directions))
        return core_fail_as(error, VXK_DAMAGED, "the HUD that was sent is malformed");
    GameDisplay *display = game_open_display(replica, found);
    if (display) display = realloc(display, sizeof *display + size);
    if (!display) return core_fail_out_of_memory(error);
    found->display = display;
    follow_directions(replica, found, &directions);
    memcpy(display->told, bytes, size);
    display->told_size = size;
    return true;
}
