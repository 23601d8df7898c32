#include "app/cli/run_guest.h"

#include "app/cli/game_report.h"
#include "app/cli/json.h"
#include "app/serve/beat.h"
#include "core/os/clock.h"
#include "core/os/signals.h"
#include "engine/api/world.h"
#include "net/base/text.h"
#include "net/guest/guest.h"

#include <stdlib.h>

#define JOINING_PAUSE 0.004
enum { SETTLING_SECONDS = 10, PATIENCE_SECONDS = 60 };
enum { MOST_LEAD = 20 }; // In ticks, beyond the round trip.

typedef struct {
    NetGuest *guest;
    CoreInterrupts interrupts;
    double due, progressed_at;
    CoreError error;
} Visit;

// Comes back when it is playing, and a tick is due. False if it has to stop.
static bool await_tick(Visit *visit) {
    for (;;) {
        const double now = core_clock_seconds();
        const NetGuestState state = net_guest_poll(visit->guest, now, &visit->error);
        if (state == NET_GUEST_GONE) return false;
        if (core_interrupts_are_waiting(&visit->interrupts))
            return core_fail_as(&visit->error, VXK_CANCELLED, "interrupted");
        if (state < NET_GUEST_ARRIVING) visit->progressed_at = now;
        if (now - visit->progressed_at > PATIENCE_SECONDS)
            return core_fail_as(&visit->error, VXK_IO,
                                "the server's game has stood still for %d seconds",
                                PATIENCE_SECONDS);
        const bool is_playing = state == NET_GUEST_PLAYING;
        if (app_take_beat(&visit->due, now, is_playing)) return true;
        net_guest_wait(visit->guest, is_playing ? visit->due - now : JOINING_PAUSE);
    }
}

static EngineGameSession *session_of(const Visit *visit) {
    return engine_replica_session(net_guest_replica(visit->guest));
}

// A server that is behind would have to leave some of the input out, and guests that ran on would
// only take more of the processor from it.
static bool is_too_far_ahead(const Visit *visit) {
    const int round_trip = net_guest_stats(visit->guest).round_trip * GAME_TICKS_PER_SECOND / 1000;
    return engine_replica_lead(net_guest_replica(visit->guest)) >=
           MOST_LEAD + core_min(round_trip, 2 * MOST_LEAD);
}

static bool play(Visit *visit, const char *chat, int ticks) {
    if (!await_tick(visit) || (chat && !net_guest_say(visit->guest, chat, &visit->error)))
        return false;
    while (ticks > 0 && game_outcome(engine_game(session_of(visit))) == GAME_UNDECIDED) {
        if (is_too_far_ahead(visit)) {
            net_guest_watch(visit->guest);
        } else {
            net_guest_tick(visit->guest);
            visit->progressed_at = core_clock_seconds();
            ticks--;
        }
        if (!await_tick(visit)) return false;
    }
    return true;
}

// What it prints is then the server's word, and no prediction.
static bool settle(Visit *visit) {
    for (int i = 0; i < SETTLING_SECONDS * GAME_TICKS_PER_SECOND; i++) {
        net_guest_watch(visit->guest);
        if (net_guest_is_settled(visit->guest)) return true;
        if (!await_tick(visit)) return false;
    }
    app_warning("the server has not answered all of the input, so some of this is prediction");
    return true;
}

// A guest knows where a player is only while it sees that one.
static json_t *player_to_json(const EngineReplica *replica, const NetPlayer *player) {
    const Game *game = engine_game(engine_replica_session(replica));
    const int number = engine_replica_swap_player(replica, player->player);
    const json_int_t object = game_player(game, number).number;
    return json_pack("{si ss so so sb sb sb}", "number", player->player, "name", player->name,
                     "level", object ? app_json_text(game_level(game)->name) : json_null(),
                     "object", object ? json_integer(object) : json_null(), "you", number == 0,
                     "host", player->is_host, "editor", player->is_editor);
}

static json_t *room_to_json(const NetGuest *guest) {
    const NetRoom *room = net_guest_room(guest);
    const EngineReplica *replica = net_guest_replica(guest);
    json_t *players = json_array(), *chat = json_array();
    for (int i = 0; i < room->player_count; i++) {
        players = app_json_append(players, player_to_json(replica, &room->players[i]));
    }
    for (int64_t i = net_room_first_line(room); i < room->line_count; i++) {
        const NetLine *line = net_room_line(room, i);
        chat =
            app_json_append(chat, json_pack("{ss? ss}", "name", line->name[0] ? line->name : NULL,
                                            "text", line->text));
    }
    const NetGuestStats stats = net_guest_stats(guest);
    return json_pack("{so so s{sI sI sI si}}", "players", players, "chat", chat, "network",
                     "sent_bytes", (json_int_t)stats.traffic.sent, "received_bytes",
                     (json_int_t)stats.traffic.received, "fetched_bytes",
                     (json_int_t)stats.fetched_bytes, "round_trip_ms", stats.round_trip);
}

static void print_room(const NetRoom *room) {
    printf("\nplayers    ");
    for (int i = 0; i < room->player_count; i++)
        printf("%s %s", i ? "," : "", room->players[i].name);
    printf("\n");
    for (int64_t i = net_room_first_line(room); i < room->line_count; i++)
        printf("%s\n", net_line_text(net_room_line(room, i)).text);
}

static bool print_world(const Visit *visit, VxkWorld *world, bool as_json, CoreError *error) {
    json_t *room = as_json ? room_to_json(visit->guest) : NULL;
    if (as_json && !room) return core_fail_out_of_memory(error);
    uint64_t hash = 0;
    const bool is_printed = vxk_game_end_recording(world, error) &&
                            vxk_game_hash(world, &hash, error) &&
                            app_print_game(world, hash, as_json, room, error);
    if (is_printed && !as_json) print_room(net_guest_room(visit->guest));
    json_decref(room);
    return is_printed;
}

// The guest lends its scene and session to a world, so that both kinds of run print alike.
static bool report(const Visit *visit, bool as_json, CoreError *error) {
    VxkWorld *world = calloc(1, sizeof *world);
    if (!world) return core_fail_out_of_memory(error);
    *world = (VxkWorld){.scene = net_guest_scene(visit->guest), .session = session_of(visit)};
    const bool is_printed = print_world(visit, world, as_json, error);
    world->scene = NULL;
    world->session = NULL;
    vxk_world_close(world);
    return is_printed;
}

AppStatus app_run_as_guest(const AppGuestRun *run, const VxkWorldDef *def, int ticks,
                           bool as_json) {
    const NetGuestOptions options = {
        run->joining.invite, run->joining.name, .scene = engine_scene_options_from(def),
        .game = {.input = def->input_file, .record = def->record_file}};
    Visit visit = {0};
    if (!run->chat || net_check_chat(run->chat, &visit.error))
        visit.guest = net_guest_open(&options, &visit.error);
    if (!visit.guest) return app_fail(&visit.error);
    visit.interrupts = core_interrupts_hold();
    const bool has_played = play(&visit, run->chat, ticks) && settle(&visit);
    // First, since whoever reads the report may keep it waiting.
    net_guest_leave_and_wait(visit.guest);
    core_interrupts_release(&visit.interrupts);
    const bool is_done = has_played && report(&visit, as_json, &visit.error);
    net_guest_close(visit.guest);
    return is_done ? APP_DONE : app_fail(&visit.error);
}
