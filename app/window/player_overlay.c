#include "app/window/player_overlay.h"

#include "app/editor/hud.h"
#include "app/editor/preview.h"
#include "app/window/player_company.h"
#include "app/window/player_hosting.h"
#include "engine/hud/screens.h"
#include "engine/renderer/hud.h"

#include <SDL_keyboard.h>

// Gives the part of the surface that is left for other panels.
static UiSurface draw_editor(AppPlayer *player, const UiSurface *surface) {
    if (!player->is_editing) return *surface;
    app_preview_draw(&player->editor, &player->camera, surface);
    AppKeyNames keys;
    app_window_name_keys(&keys);
    if (player->gameplay.sharing.guest)
        keys.of[APP_ACTION_UNDO][0] = keys.of[APP_ACTION_REDO][0] = '\0';
    return app_editor_hud_draw(&player->editor_hud, &player->editor, &keys, surface,
                               player->typeface);
}

static EngineCrosshair crosshair_of(const AppPlayer *player) {
    return app_player_is_in_game(player) ? app_sight_crosshair(&player->gameplay, &player->camera)
                                         : (EngineCrosshair){.is_shown = true};
}

// Empty if there is none.
static UiArea notice_area(const AppPlayer *player, const UiBrush *brush) {
    if (player->explorer.notice_seconds <= 0) return (UiArea){0};
    GameHud hud;
    game_hud(engine_game(player->gameplay.session), 0, &hud);
    UiArea area = engine_game_notice_area(brush, &hud, player->explorer.notice);
    area.top -= app_screens_footing(&player->gameplay.screens);
    return area;
}

static void draw_hud(AppPlayer *player, const UiBrush *brush) {
    AppGameplay *gameplay = &player->gameplay;
    EngineNameTag tags[APP_MOST_NAME_TAGS];
    EngineHudView view = app_sight_hud(gameplay, &player->camera);
    app_player_date_hud(player, &view);
    view.name_tags = tags;
    view.name_tag_count = app_sharing_name_tags(gameplay->sharing, view.game, tags);
    view.crosshair.is_shown &= !gameplay->screens.is_open && app_player_is_in_game(player);
    if (!app_player_is_in_game(player)) {
        GameHud none;
        game_clear_hud(&none);
        engine_hud_draw_given(brush, &none, &view);
        return;
    }
    AppScreens *screens = &gameplay->screens;
    view.screen = app_screens_cover(screens);
    view.notice = notice_area(player, brush);
    engine_hud_draw(brush, &view);
    app_screens_draw(screens, view.game, &brush->surface,
                     render_thread_count(player->painter.stats.threads));
    engine_hud_draw_news(brush, &view);
    app_pointer_draw(&gameplay->pointer, brush, view, app_gameplay_is_pointing(gameplay));
}

static void draw_game(AppPlayer *player, const UiBrush *brush) {
    AppGameplay *gameplay = &player->gameplay;
    if (player->lounge.is_open || (player->title && player->doorway->is_open)) {
        ui_form_draw(player->title ? &player->doorway->sheet.form : &player->lounge.sheet.form,
                     &brush->surface, (UiIcons){0});
        return;
    }
    if (!app_player_is_in_game(player) && !player->title) {
        if (app_sharing_is_on(gameplay->sharing)) draw_hud(player, brush);
        return;
    }
    ui_form_draw(&gameplay->menu.form, &brush->surface, (UiIcons){0});
    if (gameplay->menu.page != APP_PAGE_NONE) return;
    if (player->title)
        app_title_draw(player->title, brush,
                       gameplay->session ? engine_game_icons(engine_game(gameplay->session))
                                         : (UiIcons){0});
    else
        draw_hud(player, brush);
}

static void leave_out(UiPanel *panel, const char *label) {
    int kept = 0;
    for (int i = 0; i < panel->count; i++)
        if (strcmp(panel->rows[i].label, label) != 0) panel->rows[kept++] = panel->rows[i];
    panel->count = kept;
}

static void leave_out_hosts_keys(UiPanel *panel) {
    AppKeyNames keys;
    app_window_name_keys(&keys);
    leave_out(panel, keys.of[APP_ACTION_UNDO]);
    leave_out(panel, keys.of[APP_ACTION_REDO]);
    leave_out(panel, keys.of[APP_ACTION_PRINT_COMMAND]);
}

static void write_help(const AppPlayer *player, UiPanel *panel) {
    if (app_player_is_in_game(player)) {
        app_keymap_write_help(&player->gameplay.keymap, SDL_GetKeyFromScancode, panel);
        ui_panel_add(panel, "", " ");
        app_bindings_write_help(app_playing_bindings(), SDL_GetKeyFromScancode, panel);
    } else {
        app_window_write_help(player->window, panel);
        if (player->gameplay.sharing.guest) leave_out_hosts_keys(panel);
    }
    if (!app_player_may_edit(player)) leave_out(panel, SDL_GetScancodeName(SDL_SCANCODE_TAB));
    app_player_write_company_help(player, panel);
    if (app_sharing_is_on(player->gameplay.sharing)) return;
    char keys[UI_PANEL_TEXT_BYTES];
    app_control_name_triggers(app_keymap_tracing(&player->gameplay.keymap),
                              APP_KEYBOARD | APP_MOUSE, SDL_GetKeyFromScancode, keys, sizeof keys);
    if (keys[0] && !player->is_editing) ui_panel_add(panel, keys, "Path trace, and save");
}

static void write_alerts(const AppPlayer *player, UiPanel *panel) {
    app_keeper_write_alerts(&player->keeper, panel);
    const char *failure = player->gameplay.failure.message;
    if (!failure[0]) return;
    ui_panel_add(panel, "STOPPED", "Nothing is lost. Mend the game's file, and it goes on.");
    ui_panel_add_lines(panel, failure);
}

static void write_statistics(const AppPlayer *player, UiPanel *panel) {
    const AppPainter *painter = &player->painter;
    size_t edit_bytes = svo_edits_bytes(engine_scene_edits(player->keeper.scene));
    RenderMeshStats meshes = painter->stats.meshes;
    AppStatistics statistics = {.times = player->meter.mean,
                                .width = painter->picture.width,
                                .height = painter->picture.height,
                                .world_bytes = svo_tree_bytes(painter->tree) + edit_bytes +
                                               meshes.mesh_bytes + painter->stats.light_bytes,
                                .budget_bytes = player->scene_options.memory,
                                .stats = painter->stats,
                                .drawing = painter->stats.drawing,
                                .meshes = meshes};
    AppExplorer explorer = app_player_as_drawn(player);
    app_statistics_write(&statistics, &explorer, panel);
}

// Draws and empties the panel, and gives the room that is left below it.
static UiSurface stack(UiPanel *panel, const UiSurface *room, UiTypeface *typeface) {
    UiRectangle area = ui_panel_draw(panel, UI_PANEL_TOP_LEFT, room, typeface);
    *panel = (UiPanel){0};
    return ui_surface_band(room, area.top + area.height, room->height);
}

// Gives the area that it takes. `room` starts at the top of the brush's surface, or below it.
static UiArea draw_notice(const AppPlayer *player, UiBrush brush, const UiSurface *room) {
    const AppExplorer *explorer = &player->explorer;
    if (explorer->notice_seconds <= 0) return (UiArea){0};
    if (app_player_is_in_game(player)) {
        const UiArea area = notice_area(player, &brush);
        GameHud hud;
        game_hud(engine_game(player->gameplay.session), 0, &hud);
        brush.top += app_screens_footing(&player->gameplay.screens);
        engine_game_notice_draw(&brush, &hud, explorer->notice);
        return area;
    }
    UiPanel panel = {0};
    ui_panel_add_lines(&panel, explorer->notice);
    const UiRectangle area = ui_panel_draw(&panel, UI_PANEL_BOTTOM, room, player->typeface);
    const size_t top = (size_t)(room->pixels - brush.surface.pixels) / room->stride;
    return (UiArea){area.left, (double)top + area.top, area.width, area.height};
}

void app_player_draw_overlay(AppPlayer *player, const UiSurface *surface) {
    const AppExplorer *explorer = &player->explorer;
    UiPanel panel = {0};
    if (explorer->shows_help) {
        write_help(player, &panel);
        ui_panel_draw(&panel, UI_PANEL_CENTRE, surface, player->typeface);
        return; // The other panels would run into it.
    }
    UiBrush brush = ui_brush(surface, player->typeface);
    draw_game(player, &brush);
    UiSurface room = draw_editor(player, surface);
    const UiArea notice = draw_notice(player, brush, &room);
    if (!player->lounge.is_open) app_chat_draw(&player->chat, &brush, notice);
    player->chat.is_stale = false;
    write_alerts(player, &panel);
    room = stack(&panel, &room, player->typeface);
    bool is_in_menu = app_player_is_in_game(player) && player->gameplay.menu.page != APP_PAGE_NONE;
    if (explorer->shows_statistics) write_statistics(player, &panel);
    room = stack(&panel, &room, player->typeface);
    if (player->sight.is_inspecting && player->gameplay.session && !is_in_menu) {
        app_sight_inspect(&player->sight, engine_game(player->gameplay.session), &player->camera,
                          crosshair_of(player), &brush, &panel);
        size_t top = (size_t)(room.pixels - surface->pixels) / surface->stride;
        engine_game_description_draw(&brush, &panel, (int)top);
        panel = (UiPanel){0};
    }
}
