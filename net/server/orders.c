#include "net/server/orders.h"

#include "core/base/suggest.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    NetServer *server;
    const char *rest;
    void (*answer)(void *context, const char *line);
    void *context;
    CoreError *error;
} Call;

static bool say(Call call) { return net_server_say(call.server, call.rest, call.error); }
static bool kick(Call call) { return net_server_kick(call.server, call.rest, call.error); }
static bool unban(Call call) {
    return net_server_set_banned(call.server, call.rest, false, call.error);
}
static bool trust(Call call) {
    return net_server_set_editor(call.server, call.rest, true, call.error);
}
static bool distrust(Call call) {
    return net_server_set_editor(call.server, call.rest, false, call.error);
}
static bool forget(Call call) { return net_server_forget(call.server, call.rest, call.error); }

static bool show_invite(Call call) {
    call.answer(call.context, net_server_invite(call.server));
    return true;
}

static bool ban(Call call) {
    if (!net_server_set_banned(call.server, call.rest, true, call.error)) return false;
    call.answer(call.context, "Those who have not played here yet need this invite:");
    return show_invite(call);
}

static bool renew_invite(Call call) {
    return net_server_renew_invite(call.server, call.error) && show_invite(call);
}

static bool is_here(const NetRoom *room, int player) {
    for (int i = 0; i < room->player_count; i++)
        if (room->players[i].player == player) return true;
    return false;
}

static bool list_players(Call call) {
    const NetRoom *room = net_server_room(call.server);
    char line[2 * NET_MAX_NAME_BYTES];
    (void)snprintf(line, sizeof line, "%d playing", room->player_count);
    call.answer(call.context, line);
    for (int i = 0; i < NET_MAX_MEMBERS; i++) {
        const NetMember *member = &net_server_roster(call.server)->members[i];
        if (!member->name[0]) continue;
        (void)snprintf(line, sizeof line, "  %s: %s%s%s", member->name,
                       is_here(room, i) ? "here" : "away", member->is_editor ? ", editor" : "",
                       member->is_banned ? ", banned" : "");
        call.answer(call.context, line);
    }
    return true;
}

static bool help(Call call);

static const struct {
    const char *word, *form, *help;
    bool (*obey)(Call call);
} orders[] = {
    {"help", "", "List these commands", help},
    {"players", "", "List all who have played here", list_players},
    {"say", "TEXT", "Say it to everyone", say},
    {"kick", "NAME", "Send a guest away, who may come back", kick},
    {"ban", "NAME", "Send a guest away for good", ban},
    {"unban", "NAME", "Lift a ban", unban},
    {"editor", "NAME", "Let a guest use the editor", trust},
    {"noeditor", "NAME", "Take that back", distrust},
    {"forget", "NAME", "Delete a player who is away, and free the name", forget},
    {"invite", "", "Show the invite", show_invite},
    {"reinvite", "", "Make a new invite; the old ones stop working", renew_invite},
};

static bool help(Call call) {
    for (size_t i = 0; i < CORE_COUNT(orders); i++) {
        char line[128];
        (void)snprintf(line, sizeof line, "%s %-*s%s", orders[i].word,
                       NET_ORDER_COLUMN - 1 - (int)strlen(orders[i].word), orders[i].form,
                       orders[i].help);
        call.answer(call.context, line);
    }
    return true;
}

bool net_server_obey(NetServer *server, const char *line,
                     void (*answer)(void *context, const char *line), void *context,
                     CoreError *error) {
    const size_t length = strcspn(line, " ");
    const Call call = {server, line + length + strspn(line + length, " "), answer, context, error};
    char word[32];
    (void)snprintf(word, sizeof word, "%.*s", (int)length, line);
    CoreSuggestion suggestion = {.typed = word};
    for (size_t i = 0; i < CORE_COUNT(orders); i++) {
        core_suggestion_offer(&suggestion, orders[i].word);
        if (strcmp(word, orders[i].word) != 0) continue;
        if (!call.rest[0] == !orders[i].form[0]) return orders[i].obey(call);
        return core_fail(error, "type: %s%s%s", word, call.rest[0] ? "" : " ", orders[i].form);
    }
    const CoreHint hint = core_hint(suggestion.best);
    return core_fail(error, "unknown command '%s'%s", word,
                     suggestion.best ? hint.text : "; 'help' lists them");
}
