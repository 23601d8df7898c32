#include "game/replica/server/inbox.h"

#include <stdlib.h>

enum {
    FILLING_TICKS = 6,
    // What the queue keeps at its shortest. If its length varies by more than a packet's inputs,
    // packets are being lost, and two more in a row may be.
    STEADY_SPARE = 1,
    STEADY_SPREAD = 2,
    LOSSY_SPARE = 4,
    WATCHED_TICKS = 300,
    LONGEST_QUEUE = 24, // Any longer, and it is cut short at once.
    HOLDING_TICKS = 6,  // A silent guest's buttons stay down so long.
    MOST_ORDER_BYTES = 256 << 10,
    ORDER_BURST_TICKS = 8,
};
// What an order adds to the debt. One for a screen costs the server as much as showing it.
#define SCREEN_ORDER_TICKS 1.0
#define EDIT_ORDER_TICKS 0.25

void game_inbox_free(GameInbox *inbox) { free(inbox->orders.output); }

static void read_frame(GameArchive *outer, CoreBytes bytes, GameControls *controls) {
    GameArchive archive = game_archive_reader(outer->game, bytes);
    game_read_frame(&archive, controls);
    game_archive_adopt(outer, &archive);
}

// An empty frame repeats the one before.
void game_inbox_read_frames(GameInbox *inbox, GameArchive *archive) {
    CoreBytes frame = {0};
    const bool is_last = game_take_number(archive, 0, 1);
    int64_t number = game_archive_counter(archive, 0);
    for (; game_unread(archive); number++) {
        const CoreBytes bytes = game_archive_run(archive, (CoreBytes){0}, GAME_MAX_FRAME_BYTES);
        if (bytes.size) frame = bytes;
        if (number != inbox->received || number - inbox->played == GAME_KEPT_INPUTS) continue;
        GameControls controls;
        read_frame(archive, frame, &controls);
        if (archive->fault.status || !frame.bytes) return;
        GameFrame *kept = &inbox->frames[inbox->received++ % GAME_KEPT_INPUTS];
        kept->size = (uint8_t)frame.size;
        memcpy(kept->bytes, frame.bytes, frame.size);
    }
    if (is_last && number == inbox->received) inbox->rests_at = number;
}

void game_inbox_read_order(GameInbox *inbox, GameArchive *archive) {
    const size_t start = archive->at;
    GameOrder order = {0};
    game_archive_order(archive, &order);
    game_archive_require(archive, inbox->orders.at < MOST_ORDER_BYTES,
                         "it sends edits and clicks faster than they are played");
    if (archive->fault.status) return;
    game_archive_put(&inbox->orders, archive->input + start, archive->at - start);
    game_archive_adopt(archive, &inbox->orders);
}

static void play_orders(GameInbox *inbox, Game *game, int player, GameInputSink sink) {
    GameArchive *queue = &inbox->orders;
    inbox->order_debt = fmax(inbox->order_debt - 1, 0);
    while (inbox->orders_at < queue->at && inbox->order_debt < ORDER_BURST_TICKS) {
        GameArchive archive = game_archive_reader(game, game_written(queue));
        GameOrder order = {0};
        archive.at = inbox->orders_at;
        game_archive_order(&archive, &order);
        if (order.input > inbox->played) break;
        inbox->orders_at = archive.at;
        inbox->orders_played++;
        const bool is_for_screen =
            order.kind == GAME_ORDER_EVENT && order.event.kind != GAME_INPUT_EDIT;
        inbox->screen_orders_played += is_for_screen;
        inbox->order_debt += is_for_screen ? SCREEN_ORDER_TICKS : EDIT_ORDER_TICKS;
        order.event.player = player;
        if (order.kind == GAME_ORDER_EVENT)
            inbox->order_debt += sink.play(sink.context, &order.event);
        else
            inbox->refresh = core_box_join(inbox->refresh, order.box);
    }
    if (inbox->orders_at == 0 || 2 * inbox->orders_at < queue->at) return;
    queue->at -= inbox->orders_at;
    memmove(queue->output, queue->output + inbox->orders_at, queue->at);
    inbox->orders_at = 0;
}

static void unpack(Game *game, const GameFrame *frame, GameControls *controls) {
    read_frame(&(GameArchive){.game = game}, game_frame_bytes(frame), controls);
}

static GameControl *find_control(GameControls *controls, const GdlString *name) {
    for (int i = 0; i < controls->count; i++)
        if (controls->at[i].name == name) return &controls->at[i];
    return NULL;
}

static void set_control(GameControl old, GameControl now, int player, GameInputSink sink) {
    GameInputEvent event = {.text = now.name->text, .player = player};
    const bool is_pressed = now.was_pressed || (now.is_held && !old.is_held);
    const GameInputKind kinds[] = {GAME_INPUT_PRESS, GAME_INPUT_RELEASE, GAME_INPUT_AXIS};
    const bool is_needed[] = {is_pressed, (is_pressed || old.is_held) && !now.is_held,
                              now.axis != old.axis};
    for (size_t i = 0; i < CORE_COUNT(kinds); i++) {
        event.kind = kinds[i];
        event.value = event.kind == GAME_INPUT_AXIS ? now.axis : 0;
        if (is_needed[i]) sink.play(sink.context, &event);
    }
}

// As events, so that a recording of the server plays back.
static void set_controls(Game *game, int number, GameControls *controls, GameInputSink sink) {
    const GamePlayer *player = game_find_player(game, number);
    for (int i = 0; player && i < player->control_count; i++) {
        const GameControl old = player->controls[i];
        if (!find_control(controls, old.name))
            set_control(old, (GameControl){.name = old.name}, number, sink);
    }
    for (int i = 0; player && i < controls->count; i++)
        set_control(game_control(player, controls->at[i].name), controls->at[i], number, sink);
}

void game_release_controls(Game *game, int player, GameInputSink sink) {
    set_controls(game, player, &(GameControls){0}, sink);
}

// What a tick with no input does: the body goes on as it was, and nothing is done twice.
static void hold_controls(const GameInbox *inbox, Game *game, int player, GameInputSink sink) {
    GameControls controls = {0};
    if (inbox->is_flowing) unpack(game, &inbox->last, &controls);
    for (int i = 0; i < controls.count; i++) {
        controls.at[i].was_pressed = false;
        if (game_axis_is_relative(controls.at[i].name)) controls.at[i].axis = 0;
    }
    set_controls(game, player, &controls, sink);
}

// No press and no turn is lost: only a tick of holding.
static void merge(GameControls *later, const GameControls *earlier) {
    for (int i = 0; i < earlier->count; i++) {
        const GameControl *old = &earlier->at[i];
        GameControl *now = find_control(later, old->name);
        if (!now && later->count < GAME_MAX_FRAME_CONTROLS) {
            now = &later->at[later->count++];
            *now = (GameControl){.name = old->name};
        }
        if (!now) continue;
        now->was_pressed |= old->was_pressed;
        if (game_axis_is_relative(old->name)) now->axis += old->axis;
    }
}

// Unless a click that came before it is still on its way.
static bool take_frame(GameInbox *inbox, Game *game, GameControls *controls) {
    const GameFrame *frame = &inbox->frames[inbox->played % GAME_KEPT_INPUTS];
    if (inbox->played == inbox->received) return false;
    unpack(game, frame, controls);
    const int64_t lead =
        (controls->screen_orders - inbox->screen_orders_played) & (GAME_SCREEN_ORDER_CYCLE - 1);
    if (lead > 0 && lead < GAME_SCREEN_ORDER_CYCLE / 2) return false;
    inbox->last = *frame;
    inbox->played++;
    return true;
}

// A stall leaves the queue longer than it need be.
static void watch_queue(GameInbox *inbox) {
    const int spare = (int)(inbox->received - inbox->played);
    if (inbox->watched++ == 0) inbox->least_spare = inbox->most_spare = spare;
    inbox->least_spare = core_min(inbox->least_spare, spare);
    inbox->most_spare = core_max(inbox->most_spare, spare);
    if (inbox->watched == WATCHED_TICKS) {
        const bool is_steady = inbox->most_spare - inbox->least_spare <= STEADY_SPREAD;
        inbox->excess = inbox->least_spare - (is_steady ? STEADY_SPARE : LOSSY_SPARE);
        inbox->watched = 0;
    }
    if (spare > LONGEST_QUEUE) inbox->excess = spare - STEADY_SPARE;
    inbox->excess = core_min(inbox->excess, spare - STEADY_SPARE);
}

// Leaving out a tick sets a busy player back a little, so a small excess waits for one at rest.
static bool should_merge(const GameInbox *inbox, const GameControls *controls,
                         const GameObject *body) {
    const bool is_busy = controls->count > 0 || (body && core_vec3_length(body->velocity) > 0);
    return inbox->excess > (is_busy ? FILLING_TICKS : 0);
}

void game_inbox_play(GameInbox *inbox, Game *game, int player, GameInputSink sink) {
    GameControls controls, next;
    play_orders(inbox, game, player, sink);
    if (!inbox->is_flowing && inbox->played < inbox->received)
        inbox->is_flowing = inbox->waited++ == FILLING_TICKS || inbox->rests_at == inbox->received;
    if (!inbox->is_flowing || !take_frame(inbox, game, &controls)) {
        if (inbox->is_flowing &&
            (inbox->waited++ >= HOLDING_TICKS || game_inbox_is_at_rest(inbox))) {
            inbox->is_flowing = false;
            inbox->waited = 0;
        }
        hold_controls(inbox, game, player, sink);
        return;
    }
    inbox->waited = 0;
    watch_queue(inbox);
    if (should_merge(inbox, &controls, game_player_object(game, player)) &&
        take_frame(inbox, game, &next)) {
        merge(&next, &controls);
        controls = next;
        inbox->excess--;
        inbox->watched = 0;
    }
    set_controls(game, player, &controls, sink);
}
