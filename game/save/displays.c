#include "game/save/displays.h"

#include "game/hud/style_keys.h"
#include "game/paging/forms.h"
#include "game/view/director.h"

static void archive_spot(GameArchive *archive, GameSpot *spot) {
    spot->object = (uint32_t)game_archive_integer(archive, spot->object, 0, UINT32_MAX);
    game_archive_vector(archive, &spot->position, GAME_FARTHEST_SPOT);
}

static void archive_mark(GameArchive *archive, GameHudMark *mark) {
    mark->kind =
        (GameHudKind)game_archive_integer(archive, mark->kind, GAME_HUD_ICON, GAME_HUD_AIM);
    mark->name = game_archive_string(archive, mark->name, false);
    mark->text = game_archive_string(archive, mark->text, true);
    mark->icon = game_archive_string(archive, mark->icon, true);
    mark->color = (uint32_t)game_archive_integer(archive, mark->color, 0, 0xffffff);
    game_archive_real(archive, &mark->value, GAME_ARCHIVE_FAR);
    game_archive_require(archive, game_is_hud_value_sound(mark->kind, mark->value),
                         "a HUD has an impossible size");
    game_archive_tick(archive, &mark->end);
    if (!game_hud_has_target(mark->kind)) return;
    archive_spot(archive, &mark->spot);
    mark->level = core_max(game_archive_level_number(archive, mark->level), -1);
    game_archive_flag(archive, &mark->is_paged_out);
}

static void archive_style(GameArchive *archive, GameNamedStyle *style) {
    GameHudStyle *numbers = &style->numbers;
    style->name = game_archive_string(archive, style->name, false);
    style->image = game_archive_string(archive, style->image, true);
    style->text = game_archive_string(archive, style->text, true);
    numbers->given = (uint32_t)game_archive_integer(archive, numbers->given, 0, UINT32_MAX);
    for (int key = 0; key < GAME_STYLE_NUMBERS; key++)
        if (numbers->given >> key & 1)
            game_archive_real(archive, &numbers->numbers[key], GAME_ARCHIVE_FAR);
    game_archive_require(archive, game_is_style_sound(numbers), "a HUD has an impossible style");
}

static void archive_glide(GameArchive *archive, GameGlide *glide) {
    game_archive_flag(archive, &glide->is_set);
    archive_spot(archive, &glide->spot);
    game_archive_vector(archive, &glide->offset, GAME_FARTHEST_SPOT);
    game_archive_vector(archive, &glide->from, GAME_ARCHIVE_FAR);
    game_archive_tick(archive, &glide->start);
    glide->ticks = game_archive_integer(archive, glide->ticks, 0, GAME_MOST_GLIDE_TICKS);
    game_archive_flag(archive, &glide->is_eased);
}

static void archive_display(GameArchive *archive, GameDisplay *display) {
    display->mark_count = game_archive_count(archive, display->mark_count, GAME_MAX_HUD_MARKS);
    for (int i = 0; i < display->mark_count; i++) archive_mark(archive, &display->marks[i]);
    display->style_count = game_archive_count(archive, display->style_count, GAME_MAX_HUD_STYLES);
    for (int i = 0; i < display->style_count; i++) archive_style(archive, &display->styles[i]);
    for (int part = 0; part < GAME_CAMERA_PARTS; part++)
        archive_glide(archive, &display->camera[part]);
    GameShake *shake = &display->shake;
    game_archive_real(archive, &shake->degrees, GAME_MOST_SHAKE);
    game_archive_tick(archive, &shake->start);
    shake->ticks = game_archive_integer(archive, shake->ticks, 0, GAME_MOST_GLIDE_TICKS);
    game_archive_flag(archive, &display->shows_pointer);
}

bool game_has_displays(const Game *game) {
    for (int i = 0; i < game->everyone.count; i++)
        if (game->everyone.at[i]->display) return true;
    return false;
}

void game_archive_displays(GameArchive *archive) {
    Game *game = archive->game;
    for (int i = 0; i < game->everyone.count && !archive->fault.status; i++) {
        GamePlayer *player = game->everyone.at[i];
        bool has_display = player->display != NULL;
        game_archive_flag(archive, &has_display);
        if (has_display && game_archive_has_memory(archive, game_open_display(game, player)))
            archive_display(archive, player->display);
    }
}
