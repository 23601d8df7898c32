#include "game/replica/server/server.h"

#include "game/replica/forms/delta.h"
#include "game/replica/forms/own.h"
#include "game/replica/server/commotion.h"
#include "game/replica/server/coverage.h"
#include "game/replica/server/interest.h"
#include "game/replica/server/patches.h"
#include "game/replica/server/stream.h"
#include "game/state/stages.h"

#include <stdlib.h>

enum {
    // With the carrier's headers, 20 rounds of this are about 14 KB.
    ROUND_BYTES = 600,
    LEAST_MOTION_BYTES = 200,
    MOST_EFFECT_BYTES = 80,
    MOST_DELTA_BYTES = 560,    // In a snapshot.
    PIECES_A_ROUND = 24 << 10, // For one guest,
    PIECES_A_TICK = 48 << 10,  // and for all.
    HEAT_SIGHT = 128,
    REFRESH_TICKS = 30,
    NO_LEVEL = -1,
};

typedef struct {
    int player;
    bool may_edit;
    GameInbox inbox;
    int64_t answered;         // The inputs that had been played by its last state.
    int64_t refreshed, heard; // By the server's clock. It has had the effects before the second.

    int level;
    int32_t resets; // Of that level.
    int64_t first_epoch, epoch;
    bool is_ready; // It has been told so.
    GameInterest interest;
    GameCoverage coverage;
    int materials; // So many have been described to it.

    GameArchive records; // Of the next batch.
    bool has_patches;
    int64_t streamed; // Bytes of batches.
    double mean_batch_bytes;
    GameReceipt receipt;
    GameArchive states[GAME_KEPT_STATES]; // State n is at n % GAME_KEPT_STATES.
    int64_t state, base;                  // The last that was sent, and that it has or will have.
} Guest;

struct GameServer {
    Game *game;
    GameInputSink sink;
    GameSender sender;
    Guest *guests[GAME_MAX_PLAYERS];
    int guest_count;
    int64_t clock; // It counts ticks, even while the game stands still.
    int64_t census_clock, last_tick, last_epoch;
    GameMaterials materials;
    GameCensus census;
    GamePatches patches;
    GameCommotion commotion;
    SvoPieces pieces;
    int pieces_left;
    GameArchive batch, snapshot, scratch;
};

GameServer *game_server_create(GameLink link, GameInputSink sink) {
    GameServer *server = calloc(1, sizeof *server);
    if (server) *server = (GameServer){.sink = sink, .sender = {.link = link}};
    return server;
}

static void free_guest(GameServer *server, int player) {
    Guest *guest = server->guests[player];
    if (!guest) return;
    game_inbox_free(&guest->inbox);
    game_interest_free(&guest->interest);
    game_coverage_free(&guest->coverage);
    free(guest->records.output);
    for (int i = 0; i < GAME_KEPT_STATES; i++) free(guest->states[i].output);
    free(guest);
    server->guests[player] = NULL;
    server->guest_count--;
}

void game_server_destroy(GameServer *server) {
    if (!server) return;
    for (int player = 0; player < GAME_MAX_PLAYERS; player++) free_guest(server, player);
    game_sender_free(&server->sender);
    game_free_materials(&server->materials);
    game_census_free(&server->census);
    game_patches_free(&server->patches);
    free(server->commotion.at);
    free(server->pieces.at);
    free(server->batch.output);
    free(server->snapshot.output);
    free(server->scratch.output);
    free(server);
}

static bool note_effect(void *context, const GameEffect *effect) {
    GameServer *server = context;
    if (server->guest_count)
        game_commotion_add(&server->commotion, server->clock, server->game->level, effect);
    return true;
}

void game_server_attach(GameServer *server, Game *game) {
    server->game = server->batch.game = server->snapshot.game = server->scratch.game = game;
    game->options.listener = (GameListener){server, note_effect};
    for (int player = 0; player < GAME_MAX_PLAYERS; player++) {
        Guest *guest = server->guests[player];
        if (!guest) continue;
        game_interest_free(&guest->interest);
        guest->level = NO_LEVEL;
    }
    game_census_free(&server->census);
    server->commotion.count = 0;
    server->last_tick = game->machine.tick;
    if (server->guest_count == 0) game_free_materials(&server->materials);
}

bool game_server_admit(GameServer *server, int player) {
    free_guest(server, player);
    Guest *guest = server->guests[player] = calloc(1, sizeof *guest);
    if (!guest) return false;
    guest->player = player;
    guest->level = NO_LEVEL;
    guest->first_epoch = server->last_epoch + 1;
    server->guest_count++;
    return true;
}

void game_server_dismiss(GameServer *server, int player, Game *game) {
    if (game) game_release_controls(game, player, server->sink);
    free_guest(server, player);
}

bool game_server_has_guest(const GameServer *server, int player) {
    return player >= 0 && player < GAME_MAX_PLAYERS && server->guests[player];
}

void game_server_set_editor(GameServer *server, int player, bool may_edit) {
    server->guests[player]->may_edit = may_edit;
}

// What an earlier guest with this player sent may still be on its way.
static void read_input(Guest *guest, GameArchive *archive) {
    GameReceipt receipt = {0};
    game_archive_receipt(archive, &receipt);
    if (receipt.epoch < guest->first_epoch) {
        game_take_bytes(archive, game_unread(archive));
        return;
    }
    game_archive_require(archive,
                         receipt.stream <= guest->streamed && receipt.state <= guest->state,
                         "it acknowledges what was never sent");
    if (archive->fault.status) return;
    if (receipt.stream > guest->receipt.stream) guest->receipt.stream = receipt.stream;
    if (receipt.state > guest->base) guest->base = receipt.state;
    game_inbox_read_frames(&guest->inbox, archive);
}

bool game_server_receive(GameServer *server, int player, CoreBytes message, CoreError *error) {
    Guest *guest = server->guests[player];
    GameArchive archive = game_archive_reader(server->game, message);
    game_archive_require(&archive, message.size <= GAME_MAX_DATAGRAM_BYTES, "it is too long");
    if (game_take_number(&archive, GAME_MESSAGE_INPUT, GAME_MESSAGE_ORDER) == GAME_MESSAGE_ORDER)
        game_inbox_read_order(&guest->inbox, &archive);
    else
        read_input(guest, &archive);
    return game_finish_message(&archive, "a guest", error);
}

void game_server_play_input(GameServer *server) {
    for (int player = 0; player < GAME_MAX_PLAYERS && server->guest_count; player++)
        if (server->guests[player] && game_find_player(server->game, player))
            game_inbox_play(&server->guests[player]->inbox, server->game, player, server->sink);
}

static GameOutlook outlook_of(const Game *game, const GamePlayer *player) {
    const GameObject *object = player->object;
    return (GameOutlook){game->level, object ? object->position : game_level(game)->spawn_point,
                         game_guest_sight(game), object ? object->id.number : 0};
}

static bool must_start(const Game *game, const Guest *guest, int level) {
    return level >= 0 && (guest->level != level || guest->resets != game->levels[level].resets);
}

// What the guest has of the level's edits, from any earlier stay, is replaced as it goes.
static void start_level(GameServer *server, Guest *guest) {
    game_interest_free(&guest->interest);
    game_coverage_free(&guest->coverage);
    guest->level = server->game->level;
    guest->resets = game_current(server->game)->resets;
    guest->epoch = ++server->last_epoch;
    guest->is_ready = guest->has_patches = false;
    guest->base = 0;
    guest->records.at = 0;
    game_put_number(&guest->records, GAME_RECORD_START);
    game_archive_counter(&guest->records, guest->epoch);
    game_put_number(&guest->records, guest->level);
    game_put_number(&guest->records, guest->player);
}

static bool is_congested(const Guest *guest) {
    return guest->streamed - guest->receipt.stream + (int64_t)guest->records.at >
           GAME_STREAM_WINDOW_BYTES;
}

static bool shows_heat(CoreVec3 viewer, CoreCell brick) {
    return core_vec3_length(core_vec3_subtract(core_cell_corner(brick), viewer)) <= HEAT_SIGHT;
}

static void follow_patches(const GameServer *server, Guest *guest, CoreVec3 viewer) {
    const GamePatches *patches = &server->patches;
    for (int i = 0; i < patches->count; i++) {
        const GamePatch *patch = &patches->at[i];
        const size_t size = is_congested(guest) ? 0 : patch->size;
        if (patch->is_heat ? !size || !shows_heat(viewer, patch->box.low)
                           : !game_coverage_follow(&guest->coverage, viewer, patch->box, size))
            continue;
        game_put_bytes(&guest->records, game_patch_record(patches, patch));
        guest->has_patches = true;
    }
    if (core_box_is_empty(guest->inbox.refresh) || server->clock - guest->refreshed < REFRESH_TICKS)
        return;
    game_coverage_follow(&guest->coverage, viewer, guest->inbox.refresh, 0);
    guest->inbox.refresh = (CoreBox){0};
    guest->refreshed = server->clock;
}

static bool write_edits(GameServer *server, Guest *guest, CoreVec3 viewer, CoreError *error) {
    const int allowed = core_min(server->pieces_left, PIECES_A_ROUND);
    int left = allowed;
    const GameCoverageSource source = {server->game->ground.edits, &server->materials,
                                       &server->pieces, &left};
    if (!game_coverage_write(&guest->coverage, viewer, source, &guest->records, error))
        return false;
    server->pieces_left -= allowed - left;
    if (guest->is_ready || !game_coverage_has_ground(&guest->coverage)) return true;
    guest->is_ready = true;
    game_put_number(&guest->records, GAME_RECORD_READY);
    const SvoHeat *heat = game_heat(server->game);
    for (int i = 0; i < heat->count && !is_congested(guest); i++)
        if (shows_heat(viewer, heat->bricks[i].origin))
            game_write_heat(&guest->records, &heat->bricks[i], 0);
    return true;
}

// Leaves its delta in the scratch.
static GameStateHead write_state(GameServer *server, Guest *guest, GamePlayer *player) {
    GameStateHead head = {++guest->state,
                          guest->base,
                          guest->inbox.played,
                          guest->inbox.orders_played,
                          .may_edit = guest->may_edit,
                          .has_ground = game_coverage_has_ground(&guest->coverage) &&
                                        core_box_is_empty(guest->inbox.refresh),
                          .has_all_edits = game_coverage_is_idle(&guest->coverage) &&
                                           core_box_is_empty(guest->inbox.refresh)};
    if (head.number - head.base >= GAME_KEPT_STATES) head.base = 0;
    guest->answered = head.inputs;
    GameArchive *state = &guest->states[head.number % GAME_KEPT_STATES];
    state->game = server->game;
    state->at = server->scratch.at = 0;
    game_write_state(state, player);
    game_archive_adopt(&server->scratch, state);
    game_write_delta(&server->scratch,
                     head.base ? game_written(&guest->states[head.base % GAME_KEPT_STATES])
                               : (CoreBytes){0},
                     game_written(state));
    return head;
}

// Patches wait at the guest for the state that they go with, or it would predict its digging twice.
// If `state` is not NULL, that is in this batch.
static void send_batch(GameServer *server, Guest *guest, GameStateHead *state) {
    GameArchive *batch = &server->batch;
    size_t sent = 0;
    if (state || guest->records.at) {
        batch->at = 0;
        game_archive_put(batch, (uint8_t[GAME_BATCH_HEAD_BYTES]){0}, GAME_BATCH_HEAD_BYTES);
        game_archive_counter(batch, guest->has_patches && !state ? guest->state : 0);
        game_archive_counter(batch, server->census_clock);
        if (guest->materials < server->materials.count) {
            game_put_number(batch, GAME_RECORD_MATERIALS);
            game_write_materials(batch, &server->materials, guest->materials);
            guest->materials = server->materials.count;
        }
        game_put_bytes(batch, game_written(&guest->records));
        if (state) {
            game_put_number(batch, GAME_RECORD_STATE);
            game_archive_state_head(batch, state);
            game_put_bytes(batch, game_written(&server->scratch));
            guest->base = state->number;
        }
        game_archive_adopt(batch, &guest->records);
        if (!batch->fault.status)
            sent = game_send_batch(&server->sender, guest->player, game_written(batch));
        game_archive_has_memory(batch, sent != 0);
        guest->streamed += (int64_t)batch->at;
    }
    guest->records.at = 0;
    guest->has_patches = false;
    guest->mean_batch_bytes += (fmin((double)sent, ROUND_BYTES) - guest->mean_batch_bytes) / 16;
}

static void send_snapshot(GameServer *server, Guest *guest, GameOutlook outlook,
                          GameStateHead *state) {
    GameArchive *snapshot = &server->snapshot;
    CoreCell anchor = game_cell_at(core_inside_world(outlook.position));
    snapshot->at = 0;
    game_put_number(snapshot, GAME_MESSAGE_SNAPSHOT);
    game_archive_counter(snapshot, guest->epoch);
    game_archive_counter(snapshot, server->clock);
    game_put_number(snapshot, server->clock - server->census_clock);
    game_archive_counter(snapshot, guest->inbox.received);
    game_put_number(snapshot, state != NULL);
    if (state) {
        state->stream = guest->streamed;
        game_archive_state_head(snapshot, state);
        game_put_bytes(snapshot, game_written(&server->scratch));
    }
    game_archive_cell(snapshot, &anchor);
    game_commotion_write(&server->commotion, guest->heard, outlook.level, outlook.position,
                         snapshot, &server->scratch, MOST_EFFECT_BYTES);
    guest->heard = server->clock + 1;
    const double end =
        fmax(ROUND_BYTES - guest->mean_batch_bytes, (double)snapshot->at + LEAST_MOTION_BYTES);
    game_interest_write_motion(&guest->interest, server->census.round, anchor, snapshot,
                               (size_t)end);
    const GameLink *link = &server->sender.link;
    if (!snapshot->fault.status)
        link->send(link->context, guest->player, false, snapshot->output, snapshot->at);
}

static bool send_round(GameServer *server, Guest *guest, GamePlayer *player, CoreError *error) {
    const GameOutlook outlook = outlook_of(server->game, player);
    if (guest->streamed - guest->receipt.stream > GAME_STREAM_WINDOW_BYTES) {
        send_snapshot(server, guest, outlook, NULL);
        return true;
    }
    if (!game_interest_review(&guest->interest, &server->census, server->game, outlook))
        return core_fail_out_of_memory(error);
    game_interest_write_records(&guest->interest, server->census.round, outlook, &guest->records);
    if (!write_edits(server, guest, outlook.position, error)) return false;
    GameStateHead state = write_state(server, guest, player);
    const bool is_in_batch = !state.base || server->scratch.at > MOST_DELTA_BYTES;
    send_batch(server, guest, is_in_batch ? &state : NULL);
    send_snapshot(server, guest, outlook, is_in_batch ? NULL : &state);
    return game_finish_message(&server->scratch, "the server", error) &&
           game_finish_message(&server->batch, "the server", error) &&
           game_finish_message(&server->snapshot, "the server", error);
}

// Guests take turns, so that each tick has a third of the work. One does not wait its turn while it
// cannot play yet, nor for the answer to its last input.
static bool is_due(const GameServer *server, const Guest *guest) {
    return (server->clock + guest->player) % GAME_ROUND_TICKS == 0 ||
           (!guest->is_ready && !is_congested(guest)) ||
           (game_inbox_is_at_rest(&guest->inbox) && guest->answered < guest->inbox.played);
}

static bool serve_level(GameServer *server, CoreError *error) {
    Game *game = server->game;
    if (!game_patches_gather(&server->patches, game, &server->materials, server->last_tick, error))
        return false;
    for (int i = 0; i < game->players.count; i++) {
        GamePlayer *player =
            game->players.at[(i + server->clock / GAME_ROUND_TICKS) % game->players.count];
        Guest *guest = server->guests[player->number];
        if (!guest) continue;
        guest->records.game = game;
        if (must_start(game, guest, game->level)) start_level(server, guest);
        follow_patches(server, guest, outlook_of(game, player).position);
        if (is_due(server, guest) && !send_round(server, guest, player, error)) return false;
    }
    return true;
}

static bool has_newcomers(const GameServer *server) {
    const GamePlayers *everyone = &server->game->everyone;
    for (int i = 0; i < everyone->count; i++) {
        const Guest *guest = server->guests[everyone->at[i]->number];
        if (guest && !everyone->at[i]->is_away &&
            must_start(server->game, guest, everyone->at[i]->level))
            return true;
    }
    return false;
}

static bool serve(GameServer *server, CoreError *error) {
    Game *game = server->game;
    const bool is_thorough = has_newcomers(server);
    if (is_thorough || server->clock - server->census_clock >= GAME_ROUND_TICKS) {
        server->census_clock = server->clock;
        if (!game_census_take(&server->census, game, &server->materials, is_thorough))
            return core_fail_out_of_memory(error);
    }
    server->pieces_left = PIECES_A_TICK;
    const int watched = game->level;
    bool is_served = true;
    for (int level = -1; is_served && (level = game_next_live_level(game, level)) >= 0;) {
        game_turn_to(game, level);
        is_served = !game->terrain || serve_level(server, error);
    }
    game_turn_to(game, watched);
    return is_served;
}

bool game_server_publish(GameServer *server, CoreError *error) {
    // One who is away misses the level's changes.
    for (int player = 0; player < GAME_MAX_PLAYERS && server->guest_count; player++)
        if (server->guests[player] && !game_find_player(server->game, player))
            server->guests[player]->level = NO_LEVEL;
    const bool is_served = server->guest_count == 0 || serve(server, error);
    server->last_tick = server->game->machine.tick;
    game_commotion_forget(&server->commotion, ++server->clock - GAME_ROUND_TICKS + 1);
    return is_served;
}
