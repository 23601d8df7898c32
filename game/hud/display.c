#include "game/hud/display.h"

#include "game/records/store.h"

#include <stdlib.h>

GameDisplay *game_open_display(Game *game, GamePlayer *player) {
    if (!player->display) player->display = calloc(1, sizeof *player->display);
    game_has_memory(game, player->display != NULL);
    return player->display;
}

// A carried item is where its holder is.
static const GameObject *placed_form(const GameObject *object) {
    const bool is_held = object->level == GAME_CARRIED && object->player && object->player->object;
    return is_held ? object->player->object : object;
}

static CoreVec3 within_reach(CoreVec3 point) {
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] = core_clamp_real(point.at[axis], -GAME_FARTHEST_SPOT, GAME_FARTHEST_SPOT);
    return point;
}

GameSpot game_spot_of(const Game *game, const GdlDatum *target) {
    if (target->type == GDL_TYPE_POSITION) return (GameSpot){0, within_reach(target->position)};
    const GameObject *object = game_resolve(game, target);
    return (GameSpot){object->id.number, within_reach(placed_form(object)->position)};
}

const GameObject *game_object_at_spot(const Game *game, GameSpot spot) {
    const GameObject *object = spot.object ? game_find_by_number(game, spot.object) : NULL;
    return object && !object->is_removed ? placed_form(object) : NULL;
}

static bool is_like(const GameHudMark *a, const GameHudMark *b) {
    return a->name == b->name && a->spot.object == b->spot.object && a->kind == b->kind;
}

bool game_put_mark(GameDisplay *display, const GameHudMark *mark) {
    int place = display->next_mark, tried = 0;
    for (; tried < display->mark_count; tried++, place++) {
        if (place >= display->mark_count) place = 0;
        if (is_like(&display->marks[place], mark)) break;
    }
    if (tried == GAME_MAX_HUD_MARKS) return false;
    if (tried == display->mark_count) place = display->mark_count++;
    display->marks[place] = *mark;
    display->next_mark = place + 1;
    return true;
}

void game_remove_marks(GameDisplay *display, const GdlString *name, uint32_t object) {
    if (!display) return;
    int kept = 0;
    for (int i = 0; i < display->mark_count; i++) {
        const GameHudMark *mark = &display->marks[i];
        if (mark->name != name || (object && mark->spot.object != object))
            display->marks[kept++] = *mark;
    }
    display->mark_count = kept;
}

int game_find_style(const GameDisplay *display, const char *name) {
    for (int i = 0; display && i < display->style_count; i++)
        if (strcmp(display->styles[i].name->text, name) == 0) return i;
    return -1;
}

int64_t game_style_ticks(const GameDisplay *display, const GdlString *name) {
    for (int i = 0; display && i < display->style_count; i++)
        if (display->styles[i].name == name)
            return gdl_seconds_to_ticks(
                game_style_or(&display->styles[i].numbers, GAME_STYLE_SECONDS, 0));
    return 0;
}

static bool has_ended(const Game *game, int64_t end) { return end && end <= game->machine.tick; }

// False once its object is gone.
static bool follow(Game *game, GameHudMark *mark) {
    const GameObject *object = game_object_at_spot(game, mark->spot);
    if (object) {
        mark->spot.position = within_reach(object->position);
        mark->level = core_max(object->level, -1);
    }
    mark->is_paged_out = mark->spot.object && !object &&
                         (mark->is_paged_out || game_store_find(game, mark->spot.object));
    return !mark->spot.object || object || mark->is_paged_out;
}

static void tend(Game *game, GamePlayer *player) {
    GameDisplay *display = player->display;
    int kept = 0;
    for (int i = 0; i < display->mark_count; i++)
        if (!has_ended(game, display->marks[i].end) && follow(game, &display->marks[i]))
            display->marks[kept++] = display->marks[i];
    display->mark_count = kept;
    kept = 0;
    for (int i = 0; i < player->hud_count; i++)
        if (!player->hud[i].name || !has_ended(game, player->hud[i].end))
            player->hud[kept++] = player->hud[i];
    player->hud_count = kept;
    for (GameGlide *glide = display->camera; glide < display->camera + GAME_CAMERA_PARTS; glide++) {
        const GameObject *object = game_object_at_spot(game, glide->spot);
        if (object) glide->spot.position = within_reach(object->position);
    }
}

void game_tend_displays(Game *game) {
    for (int i = 0; i < game->players.count; i++)
        if (game->players.at[i]->display) tend(game, game->players.at[i]);
}

static void keep(GdlString *name, GdlString *text, GdlString *picture) {
    gdl_heap_mark(gdl_string(name));
    gdl_heap_mark(gdl_string(text));
    gdl_heap_mark(gdl_string(picture));
}

void game_keep_display_strings(const GameDisplay *display) {
    if (!display) return;
    for (int i = 0; i < display->mark_count; i++)
        keep(display->marks[i].name, display->marks[i].text, display->marks[i].icon);
    for (int i = 0; i < display->style_count; i++)
        keep(display->styles[i].name, display->styles[i].text, display->styles[i].image);
}
