#include "app/window/together/lounge.h"

#include "app/window/together/lounge_pages.h"

#include <stdlib.h>

static void refresh(AppLounge *lounge, const AppGameplay *gameplay) {
    app_lounge_write(lounge, gameplay, &lounge->sheet.list);
    app_sheet_show(&lounge->sheet, &gameplay->brush);
}

void app_lounge_open(AppLounge *lounge, const AppGameplay *gameplay, bool has_pad) {
    lounge->is_open = true;
    lounge->has_copied = false;
    lounge->complaint.text[0] = '\0';
    (void)snprintf(lounge->port.text, sizeof lounge->port.text, "%d", lounge->hosting.port);
    app_sheet_open(&lounge->sheet, has_pad);
    refresh(lounge, gameplay);
    if (!lounge->name.text[0]) app_sheet_type_in(&lounge->sheet, APP_YOUR_NAME);
}

void app_lounge_free(AppLounge *lounge) { app_sheet_free(&lounge->sheet); }

static void print_invite(const NetServer *server) {
    (void)puts(net_server_invite(server));
    (void)fflush(stdout);
}

bool app_lounge_host(AppLounge *lounge, AppGameplay *gameplay, CoreError *error) {
    NetServerOptions options = lounge->hosting;
    options.host_name = lounge->name.text;
    gameplay->sharing.server = net_server_open(gameplay->scene, gameplay->session, &options, error);
    if (gameplay->sharing.server) print_invite(gameplay->sharing.server);
    return gameplay->sharing.server != NULL;
}

static bool open_game(AppLounge *lounge, AppGameplay *gameplay, CoreError *error) {
    const char *digits = lounge->port.text;
    const long port = strtol(digits, NULL, 10);
    if (!lounge->name.text[0]) return core_fail(error, "type your name first");
    if (!digits[0] || digits[strspn(digits, "0123456789")] || port > UINT16_MAX)
        return core_fail(error, "the port is a number from 0 to %d", UINT16_MAX);
    lounge->hosting.port = (int)port;
    if (!app_lounge_host(lounge, gameplay, error)) return false;
    app_remember_name(lounge->name.text);
    return true;
}

static bool rule(NetServer *server, const char *button, CoreError *error) {
    const NetMember member = net_server_roster(server)->members[strtol(button + 2, NULL, 10)];
    if (button[1] == APP_RULE_KICK) return net_server_kick(server, member.name, error);
    if (button[1] == APP_RULE_EDITOR)
        return net_server_set_editor(server, member.name, !member.is_editor, error);
    if (!net_server_set_banned(server, member.name, !member.is_banned, error)) return false;
    if (!member.is_banned) print_invite(server);
    return true;
}

static bool renew_invite(NetServer *server, CoreError *error) {
    if (!net_server_renew_invite(server, error)) return false;
    print_invite(server);
    return true;
}

static bool click(AppLounge *lounge, AppGameplay *gameplay, const char *name, AppLoungeNews *news,
                  CoreError *error) {
    NetServer *server = gameplay->sharing.server;
    lounge->has_copied = !strcmp(name, APP_COPY);
    news->wants_copy |= lounge->has_copied;
    news->wants_chat |= !strcmp(name, APP_CHAT);
    lounge->is_open = !news->wants_chat && strcmp(name, APP_BACK) != 0;
    if (!strcmp(name, APP_CLOSE_GAME)) app_sharing_stop_serving(&gameplay->sharing);
    if (!strcmp(name, APP_OPEN_GAME)) return open_game(lounge, gameplay, error);
    if (!strcmp(name, APP_NEW_INVITE)) return renew_invite(server, error);
    return name[0] != APP_RULING_MARK || rule(server, name, error);
}

void app_lounge_feel(AppLounge *lounge, AppGameplay *gameplay, const AppSignal *signal,
                     AppLoungeNews *news) {
    UiForm *form = &lounge->sheet.form;
    if (signal) (void)app_navigator_feel(&lounge->sheet.navigator, form, signal);
    for (UiEvent event; ui_form_next_event(form, &event);) {
        CoreError error;
        lounge->complaint.text[0] = '\0';
        if (event.kind == UI_EVENT_BACK) lounge->is_open = false;
        if (event.kind == UI_EVENT_CLICK && !click(lounge, gameplay, event.name, news, &error))
            lounge->complaint = app_full_sentence(error.message);
        if (event.kind != UI_EVENT_ENTER) continue;
        *(!strcmp(event.name, APP_PORT) ? &lounge->port : &lounge->name) = app_typed(event.text);
        if (event.value > 0) ui_form_set_focus(form, APP_OPEN_GAME);
    }
    refresh(lounge, gameplay);
}
