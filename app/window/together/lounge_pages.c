#include "app/window/together/lounge_pages.h"

#include "engine/scene/editor_rule.h"

enum { FORM_WIDTH = 540, LIST_WIDTH = 860, ROW_HEIGHT = 46, RULING_WIDTH = 92, PORT_DIGITS = 5 };

static void write_offer(const AppLounge *lounge, CoreWidgets *list) {
    const int card =
        app_card_begin(list, FORM_WIDTH, "Play together", UI_TEXT_COLOR,
                       "You get an invite to send to your friends.\nNobody can join without it.");
    app_add_name_field(list, lounge->name.text);
    ui_add_note(list, "UDP port to listen on: 0 picks a free one");
    app_add_field(list, APP_PORT, lounge->port.text, "")->count = PORT_DIGITS;
    app_card_complain(list, lounge->complaint.text);
    ui_add(list, CORE_WIDGET_SPACE, NULL, NULL)->height = 8;
    const int row = ui_begin(list, CORE_WIDGET_ROW);
    app_card_share(list, APP_OPEN_GAME)->flags |= CORE_WIDGET_FOCUSED;
    app_card_share(list, APP_BACK);
    core_widgets_end(list, row);
    app_card_end(list, card, app_card_hint(lounge->sheet.navigator.has_pad));
}

static int begin_strip(CoreWidgets *list, uint32_t color) {
    const int row = ui_begin(list, CORE_WIDGET_ROW);
    CoreWidget *widget = ui_last(list);
    widget->height = ROW_HEIGHT;
    widget->background = UI_OPAQUE(color);
    widget->radius = UI_CONTROL_RADIUS;
    widget->padding = 5;
    widget->gap = 6;
    ui_add(list, CORE_WIDGET_SPACE, NULL, NULL)->width = 3;
    return row;
}

static CoreWidget *add_small_button(CoreWidgets *list, const char *name, const char *label,
                                    const char *tooltip) {
    CoreWidget *button = ui_add_button(list, name, label);
    button->height = ROW_HEIGHT - 10;
    button->text_size = UI_TEXT_SIZE - 2;
    button->tooltip = core_widgets_keep(list, tooltip);
    return button;
}

static bool is_loopback(const char *address) {
    return address && (!strncmp(address, "127.", strlen("127.")) || !strcmp(address, "localhost"));
}

static void add_invite(const AppLounge *lounge, const NetServer *server, CoreWidgets *list) {
    ui_add_note(list, "Send this invite to your friends");
    const int row = begin_strip(list, UI_WELL_COLOR);
    CoreWidget *invite = ui_add_text(list, "%s", net_server_invite(server));
    invite->color = UI_OPAQUE(UI_ACCENT_COLOR);
    invite->text_size = UI_TEXT_SIZE - 1;
    invite->flags = CORE_WIDGET_GROWS;
    CoreWidget *copy =
        add_small_button(list, APP_COPY, lounge->has_copied ? "Copied" : APP_COPY, "");
    copy->flags = CORE_WIDGET_FOCUSED;
    copy->width = RULING_WIDTH;
    add_small_button(list, APP_NEW_INVITE, APP_NEW_INVITE,
                     "The old one stops working. Those who are playing stay.");
    core_widgets_end(list, row);
    ui_add_note(list,
                is_loopback(lounge->hosting.address)
                    ? "Only this machine can join. For friends elsewhere, leave out --bind."
                    : "For friends beyond your own network, forward that UDP port at your router, "
                      "and put your public address before the colon.");
    ui_add(list, CORE_WIDGET_SPACE, NULL, NULL)->height = 2;
}

static CoreWidget *add_ruling(CoreWidgets *list, AppRuling ruling, int player, const char *label) {
    char name[16];
    (void)snprintf(name, sizeof name, "%c%c%d", APP_RULING_MARK, (char)ruling, player);
    CoreWidget *button = add_small_button(list, name, label, "");
    button->width = RULING_WIDTH;
    return button;
}

static void add_rulings(const AppGameplay *gameplay, int player, bool is_here, CoreWidgets *list) {
    const NetMember *member = &net_server_roster(gameplay->sharing.server)->members[player];
    if (engine_scene_has_editor(gameplay->scene))
        add_ruling(list, APP_RULE_EDITOR, player, "Editor")->flags =
            member->is_editor ? CORE_WIDGET_SELECTED : 0;
    add_ruling(list, APP_RULE_KICK, player, "Kick")->flags = is_here ? 0 : CORE_WIDGET_DISABLED;
    add_ruling(list, APP_RULE_BAN, player, member->is_banned ? "Unban" : "Ban")->color =
        member->is_banned ? 0 : UI_OPAQUE(0xffa79e);
}

// Tooltips would cover the buttons below the list.
static void explain_rulings(const AppGameplay *gameplay, CoreWidgets *list) {
    if (engine_scene_has_editor(gameplay->scene))
        ui_add_note(list, "An editor may fly, and change the world.");
    ui_add_note(
        list, "After a kick, a guest may come back. After a ban, new friends need the new invite.");
}

static void add_player(const AppGameplay *gameplay, const NetPlayer *player, const char *standing,
                       bool is_here, CoreWidgets *list) {
    const int row = begin_strip(list, 0x283145);
    ui_add_text(list, "%s", player->name)->color = UI_OPAQUE(is_here ? UI_INK_COLOR : UI_DIM_COLOR);
    ui_add(list, CORE_WIDGET_SPACE, NULL, NULL)->width = 4;
    ui_add_note(list, standing);
    ui_add(list, CORE_WIDGET_SPACE, NULL, NULL);
    if (gameplay->sharing.server && !player->is_host)
        add_rulings(gameplay, player->player, is_here, list);
    core_widgets_end(list, row);
}

static void add_players(const AppGameplay *gameplay, CoreWidgets *list) {
    const AppSharing sharing = gameplay->sharing;
    const NetRoom *room = app_sharing_room(sharing);
    bool is_here[NET_MAX_MEMBERS] = {0};
    const int column = ui_begin(list, CORE_WIDGET_COLUMN);
    ui_last(list)->flags = CORE_WIDGET_GROWS;
    ui_last(list)->gap = 4;
    for (const NetPlayer *player = room->players; player < room->players + room->player_count;
         player++) {
        const bool is_own = app_sharing_number(sharing, player) == 0;
        const char *rank = player->is_host ? "host" : player->is_editor ? "editor" : "";
        char standing[32];
        (void)snprintf(standing, sizeof standing, "%s%s%s", is_own ? "you" : "",
                       is_own && rank[0] ? ", " : "", rank);
        add_player(gameplay, player, standing, true, list);
        is_here[player->player] = true;
    }
    for (int i = 0; sharing.server && i < NET_MAX_MEMBERS; i++) {
        const NetMember *member = &net_server_roster(sharing.server)->members[i];
        NetPlayer player = {.player = i};
        memcpy(player.name, member->name, sizeof player.name);
        if (member->name[0] && !is_here[i])
            add_player(gameplay, &player, member->is_banned ? "banned" : "away", false, list);
    }
    core_widgets_end(list, column);
}

static void write_players(const AppLounge *lounge, const AppGameplay *gameplay, CoreWidgets *list) {
    const AppSharing sharing = gameplay->sharing;
    char line[64];
    const int length =
        snprintf(line, sizeof line, "%d playing", app_sharing_room(sharing)->player_count);
    if (sharing.guest)
        (void)snprintf(line + length, sizeof line - (size_t)length, "      Round trip: %d ms",
                       net_guest_stats(sharing.guest).round_trip);
    const int card = app_card_begin(list, sharing.server ? LIST_WIDTH : FORM_WIDTH, "Players",
                                    UI_TEXT_COLOR, line);
    if (sharing.server) add_invite(lounge, sharing.server, list);
    add_players(gameplay, list);
    if (sharing.server && app_sharing_room(sharing)->player_count > 1)
        explain_rulings(gameplay, list);
    app_card_complain(list, lounge->complaint.text);
    ui_add(list, CORE_WIDGET_SPACE, NULL, NULL)->height = 4;
    const int row = ui_begin(list, CORE_WIDGET_ROW);
    app_card_share(list, APP_BACK);
    app_card_share(list, APP_CHAT);
    if (sharing.server) app_card_share(list, APP_CLOSE_GAME);
    core_widgets_end(list, row);
    app_card_end(list, card, app_card_hint(lounge->sheet.navigator.has_pad));
}

void app_lounge_write(const AppLounge *lounge, const AppGameplay *gameplay, CoreWidgets *list) {
    const bool is_shared = app_sharing_is_on(gameplay->sharing);
    if (!ui_start_list(list, is_shared ? "Players" : "Offer")) return;
    if (is_shared)
        write_players(lounge, gameplay, list);
    else
        write_offer(lounge, list);
}
