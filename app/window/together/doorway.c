#include "app/window/together/doorway.h"

#include "app/terminal/host.h"
#include "core/os/clock.h"
#include "net/base/text.h"
#include "net/keys/invite.h"

#define INVITE "Invite"
#define PASTE "Paste"
#define JOIN "Join"
#define CANCEL "Cancel"
// A download is only as fast as it is acknowledged, so each frame gives it a while.
#define FETCHING_SECONDS 0.04
#define FETCHING_PAUSE 0.002
#define MEGABYTE 1e6
enum { WIDTH = 760 };

static void write_progress(const AppDoorway *doorway, CoreWidgets *list) {
    const NetGuestStats stats = net_guest_stats(doorway->guest);
    const double fetched =
        stats.wanted_bytes ? fmin((double)stats.fetched_bytes / (double)stats.wanted_bytes, 1) : 0;
    const char *invite = doorway->invite.text;
    char line[sizeof(AppTyped) + 32] = "Entering the world…";
    if (doorway->state == NET_GUEST_CONNECTING)
        (void)snprintf(line, sizeof line, "Calling %.*s…", (int)strcspn(invite, "/"), invite);
    if (doorway->state == NET_GUEST_FETCHING)
        (void)snprintf(line, sizeof line, "Fetching the game: %.1f of %.1f MB",
                       (double)stats.fetched_bytes / MEGABYTE,
                       (double)stats.wanted_bytes / MEGABYTE);
    const int card = app_card_begin(
        list, WIDTH, doorway->has_played ? "The game has changed" : "Joining", UI_TEXT_COLOR, line);
    CoreWidget *bar = ui_add(list, CORE_WIDGET_BAR, NULL, NULL);
    bar->value = doorway->state == NET_GUEST_CONNECTING ? 0.04
                 : doorway->state == NET_GUEST_FETCHING ? 0.1 + 0.8 * fetched
                                                        : 0.9;
    bar->color = UI_OPAQUE(UI_ACCENT_COLOR);
    bar->height = 14;
    ui_add(list, CORE_WIDGET_SPACE, NULL, NULL)->height = 8;
    app_card_button(list, CANCEL);
    app_card_end(list, card, app_card_hint(doorway->sheet.navigator.has_pad));
}

static void write_form(const AppDoorway *doorway, CoreWidgets *list) {
    const bool has_failed = doorway->failure.message[0];
    const int card = app_card_begin(
        list, WIDTH, has_failed && doorway->has_played ? "Disconnected" : "Join a friend",
        UI_TEXT_COLOR, has_failed ? "" : "The game and all its files come from the host.");
    app_card_complain(list, doorway->complaint.text);
    ui_add_note(list, "The host's invite");
    int row = ui_begin(list, CORE_WIDGET_ROW);
    app_add_field(list, INVITE, doorway->invite.text, "address:port/code")->flags =
        CORE_WIDGET_GROWS;
    ui_add_button(list, PASTE, PASTE)->height = APP_FIELD_HEIGHT;
    core_widgets_end(list, row);
    app_add_name_field(list, doorway->name.text);
    ui_add(list, CORE_WIDGET_SPACE, NULL, NULL)->height = 8;
    row = ui_begin(list, CORE_WIDGET_ROW);
    CoreWidget *button = app_card_share(list, JOIN);
    button->flags |= CORE_WIDGET_FOCUSED;
    if (has_failed) button->text = core_widgets_keep(list, "Try again");
    button = app_card_share(list, APP_BACK);
    if (!doorway->has_title) button->text = core_widgets_keep(list, "Quit");
    core_widgets_end(list, row);
    app_card_end(list, card, app_card_hint(doorway->sheet.navigator.has_pad));
}

static void refresh(AppDoorway *doorway, const UiBrush *brush) {
    CoreWidgets *list = &doorway->sheet.list;
    if (!ui_start_list(list, doorway->guest ? CANCEL : JOIN)) return;
    (doorway->guest ? write_progress : write_form)(doorway, list);
    app_sheet_show(&doorway->sheet, brush);
}

static void go_to_what_lacks(AppDoorway *doorway) {
    if (doorway->invite.text[0] && doorway->name.text[0])
        ui_form_set_focus(&doorway->sheet.form, JOIN);
    else
        app_sheet_type_in(&doorway->sheet, doorway->invite.text[0] ? APP_YOUR_NAME : INVITE);
}

void app_doorway_open(AppDoorway *doorway, const UiBrush *brush, bool has_pad) {
    doorway->is_open = true;
    app_sheet_open(&doorway->sheet, has_pad);
    refresh(doorway, brush);
    if (!doorway->guest) go_to_what_lacks(doorway);
}

void app_doorway_hang_up(AppDoorway *doorway) {
    if (doorway->guest) net_guest_leave_and_wait(doorway->guest);
    net_guest_close(doorway->guest);
    doorway->guest = NULL;
}

void app_doorway_free(AppDoorway *doorway) {
    app_doorway_hang_up(doorway);
    app_sheet_free(&doorway->sheet);
}

// The card shows the address already, and a sentence reads better without it.
static void note_failure(AppDoorway *doorway) {
    const char *reason = doorway->failure.message;
    char place[sizeof(NetInviteText)];
    NetInvite invite;
    if (net_invite_parse(doorway->invite.text, &invite, &(CoreError){0})) {
        const int length = snprintf(place, sizeof place, "%s:%d: ", invite.address, invite.port);
        if (strncmp(reason, place, (size_t)length) == 0) reason += length;
    }
    doorway->complaint = app_full_sentence(reason);
    app_fail(&doorway->failure);
}

static void leave_level(void *context) {
    const AppSceneReader *reader = context;
    if (reader->leave_level) reader->leave_level(reader->context);
}

static void leave_scene(void *context) {
    const AppSceneReader *reader = context;
    if (reader->leave_scene) reader->leave_scene(reader->context);
}

bool app_doorway_call(AppDoorway *doorway) {
    NetGuestOptions options = doorway->options;
    options.invite = doorway->invite.text;
    options.name = doorway->name.text;
    options.game.leave_level = leave_level;
    options.leave_scene = leave_scene;
    options.context = options.game.context = &doorway->reader;
    doorway->has_played = false;
    doorway->heard = 0;
    doorway->state = NET_GUEST_CONNECTING;
    doorway->failure.message[0] = doorway->complaint.text[0] = '\0';
    doorway->guest = net_guest_open(&options, &doorway->failure);
    if (!doorway->guest) note_failure(doorway);
    return doorway->guest != NULL;
}

NetGuestState app_doorway_poll(AppDoorway *doorway) {
    if (doorway->state == NET_GUEST_GONE) return NET_GUEST_GONE;
    doorway->state = net_guest_poll(doorway->guest, core_clock_seconds(), &doorway->failure);
    doorway->has_played |= doorway->state == NET_GUEST_PLAYING;
    if (doorway->state == NET_GUEST_GONE) note_failure(doorway);
    return doorway->state;
}

static void go_on_joining(AppDoorway *doorway) {
    const double deadline = core_clock_seconds() + FETCHING_SECONDS;
    while (app_doorway_poll(doorway) < NET_GUEST_PLAYING && core_clock_seconds() < deadline)
        net_guest_wait(doorway->guest, FETCHING_PAUSE);
    if (doorway->state == NET_GUEST_GONE) app_doorway_hang_up(doorway);
}

static void join(AppDoorway *doorway) {
    if (!doorway->invite.text[0] || !doorway->name.text[0]) {
        doorway->complaint = app_full_sentence(
            doorway->invite.text[0] ? "type your name first" : "ask the host for an invite first");
        go_to_what_lacks(doorway);
    } else if (app_doorway_call(doorway)) {
        app_remember_name(doorway->name.text);
    }
}

static void go_back(AppDoorway *doorway) {
    doorway->is_open = doorway->guest != NULL;
    app_doorway_hang_up(doorway);
    if (doorway->has_title) doorway->failure.message[0] = doorway->complaint.text[0] = '\0';
}

static bool act(AppDoorway *doorway, const UiBrush *brush) {
    bool wants_paste = false;
    for (UiEvent event; ui_form_next_event(&doorway->sheet.form, &event);) {
        const char *clicked = event.kind == UI_EVENT_CLICK ? event.name : "";
        wants_paste |= !strcmp(clicked, PASTE);
        if (!strcmp(clicked, JOIN)) join(doorway);
        if (event.kind == UI_EVENT_BACK || !strcmp(clicked, APP_BACK) || !strcmp(clicked, CANCEL))
            go_back(doorway);
        if (event.kind != UI_EVENT_ENTER) continue;
        *(!strcmp(event.name, INVITE) ? &doorway->invite : &doorway->name) = app_typed(event.text);
        refresh(doorway, brush);
        if (event.value > 0) go_to_what_lacks(doorway);
    }
    refresh(doorway, brush);
    return wants_paste;
}

bool app_doorway_step(AppDoorway *doorway, const UiBrush *brush, const AppInput *input,
                      double seconds) {
    AppSheet *sheet = &doorway->sheet;
    app_navigator_wait(&sheet->navigator, &sheet->form, seconds);
    bool wants_paste = act(doorway, brush);
    for (int i = 0; i < input->signal_count && doorway->is_open; i++) {
        (void)app_navigator_feel(&sheet->navigator, &sheet->form, &input->signals[i]);
        wants_paste |= act(doorway, brush);
    }
    if (doorway->guest) go_on_joining(doorway);
    refresh(doorway, brush);
    return wants_paste;
}

void app_doorway_paste(AppDoorway *doorway, const char *text) {
    NetInvite invite;
    NetInviteText alone = {""};
    if (net_invite_parse(text, &invite, &(CoreError){0})) alone = net_invite_text(&invite);
    const UiField field = ui_field(alone.text[0] ? alone.text : text, CORE_MAX_WIDGET_ENTRY_BYTES);
    if (!app_typed(field.text).text[0]) {
        doorway->complaint = app_full_sentence("there is nothing to paste; copy the invite first");
        return;
    }
    doorway->invite = app_typed(field.text);
    doorway->complaint.text[0] = '\0';
    go_to_what_lacks(doorway);
}
