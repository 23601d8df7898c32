#include "game/replica/guest/guest.h"

#include "game/game.h"
#include "game/records/records.h"
#include "game/replica/guest/mailbox.h"
#include "game/replica/guest/puppets.h"
#include "game/systems/cells.h"
#include "game/systems/travel.h"
#include "game/view/drawing.h"
#include "svo/edits/watch.h"

#include <stdlib.h>

enum {
    INPUTS_A_PACKET = 2,
    PATIENCE_TICKS = 12, // A batch waits so long for its state.
    CLOCK_SLACK = 60,
    SHEDDING_TICKS = 60,
    MOST_HOT_BRICKS = 1 << 10,
};
#define CLOCK_PULL 0.05

struct GameGuest {
    Game *game;
    GameMailbox mailbox;
    GameMaterials materials;
    GamePuppets puppets;
    GameSelf self;
    int64_t epoch; // 0 until the first start.
    bool is_ready, had_input;
    int waited;
    int64_t ticks, last_snapshot;
    double clock;   // The server's, of the placements that are arriving.
    CoreBox edited; // By the editor here, and not yet asked for again.
};

static void before_edit(void *context, CoreBox box) {
    GameGuest *guest = context;
    if (guest->self.prediction.mode == GAME_NOT_PREDICTING)
        guest->edited = core_box_join(guest->edited, box);
}

static void after_edit(void *context, CoreBytes old_note, CoreBytes *note) {
    (void)context, (void)old_note, (void)note;
}

// No cell of a replica has events.
static void watch_edits(GameGuest *guest) {
    game_unwatch_cells(guest->game);
    svo_edits_watch(guest->game->ground.edits, (SvoEditsWatcher){guest, before_edit, after_edit});
}

GameGuest *game_guest_create(Game *game, GameLink link) {
    GameGuest *guest = calloc(1, sizeof *guest);
    if (!guest) return NULL;
    guest->game = guest->self.outbox.archive.game = game;
    guest->self.outbox.link = link;
    game_find_player(game, 0)->level = game->level;
    game_list_players(game);
    watch_edits(guest);
    if (game_prediction_start(&guest->self.prediction, game)) return guest;
    game_guest_destroy(guest);
    return NULL;
}

void game_guest_destroy(GameGuest *guest) {
    if (!guest) return;
    game_unwatch_cells(guest->game);
    guest->game->options.listener = (GameListener){0};
    game_mailbox_free(&guest->mailbox);
    game_free_materials(&guest->materials);
    game_puppets_free(&guest->puppets);
    game_self_free(&guest->self);
    free(guest);
}

bool game_guest_receive(GameGuest *guest, CoreBytes message, CoreError *error) {
    return game_mailbox_receive(&guest->mailbox, message, error);
}

bool game_guest_send(GameGuest *guest, const GameInputEvent *event, CoreError *error) {
    return game_outbox_add_order(&guest->self.outbox,
                                 &(GameOrder){GAME_ORDER_EVENT, .event = *event}) ||
           core_fail(error, "too many edits and clicks are waiting for the server");
}

static void read_start(GameGuest *guest, GameArchive *archive, int64_t clock) {
    Game *game = guest->game;
    guest->epoch = game_take_number(archive, guest->epoch + 1, INT64_MAX / 8);
    const int level = (int)game_take_number(archive, 0, game->level_count - 1);
    guest->puppets.own_player = (int)game_take_number(archive, 0, GAME_MAX_PLAYERS - 1);
    if (archive->fault.status) return;
    game->view.own_player = guest->puppets.own_player;
    game_puppets_clear(&guest->puppets, game);
    game_guesses_take_back_from(&guest->self.prediction.guesses, game, 0);
    svo_heat_free(&game_current(game)->heat);
    game_current(game)->heat = (SvoHeat){0};
    game->effects.particle_count = 0;
    guest->self.must_take = true;
    guest->self.taken = guest->self.latest.number;
    guest->edited = (CoreBox){0};
    guest->clock = (double)clock;
    GamePlayer *player = guest->self.prediction.player;
    player->level = level;
    if (player->object) player->object->level = level;
    if (game_keep_live_levels(game)) watch_edits(guest);
}

static void read_record(GameGuest *guest, GameArchive *archive, int64_t clock) {
    const GameRecordKind kind =
        (GameRecordKind)game_take_number(archive, 0, GAME_RECORD_KIND_COUNT - 1);
    game_archive_require(archive,
                         guest->epoch || kind == GAME_RECORD_START || kind == GAME_RECORD_MATERIALS,
                         "the game has not started");
    if (archive->fault.status) return;
    if (kind == GAME_RECORD_START)
        read_start(guest, archive, clock);
    else if (kind == GAME_RECORD_READY)
        guest->is_ready = true;
    else if (kind == GAME_RECORD_STATE)
        game_self_read_state(&guest->self, archive);
    else if (kind == GAME_RECORD_MATERIALS)
        game_read_materials(archive, &guest->materials);
    else if (kind < GAME_RECORD_LOOKS)
        game_guesses_read_record(&guest->self.prediction.guesses, archive, kind, &guest->materials);
    else
        game_puppets_read_record(&guest->puppets, archive, kind, &guest->materials, clock);
    if (game_heat(guest->game)->count <= MOST_HOT_BRICKS) return;
    svo_heat_free(&game_current(guest->game)->heat);
    game_current(guest->game)->heat = (SvoHeat){0};
}

static bool is_going(const GameGuest *guest, const GameArchive *faults) {
    return !faults->fault.status && !guest->game->machine.is_stopped;
}

// False if one waits for its state.
static bool read_batches(GameGuest *guest, GameArchive *faults) {
    CoreBytes batch;
    while (is_going(guest, faults) && game_mailbox_peek_batch(&guest->mailbox, &batch)) {
        GameArchive archive = game_archive_reader(guest->game, batch);
        if (game_archive_counter(&archive, 0) > guest->self.latest.number &&
            guest->waited < PATIENCE_TICKS)
            return false;
        const int64_t clock = game_archive_counter(&archive, 0);
        while (game_unread(&archive) && is_going(guest, faults))
            read_record(guest, &archive, clock);
        if (is_going(guest, faults)) game_archive_adopt(faults, &archive);
        game_mailbox_drop_batch(&guest->mailbox, batch);
    }
    return true;
}

static void read_snapshot(GameGuest *guest, GameArchive *archive) {
    GameOutbox *outbox = &guest->self.outbox;
    const int64_t epoch = game_archive_counter(archive, 0),
                  clock = game_archive_counter(archive, 0);
    if (!guest->epoch || epoch != guest->epoch || clock < guest->last_snapshot) {
        game_take_bytes(archive, game_unread(archive));
        return;
    }
    guest->last_snapshot = clock + 1;
    const int64_t census_clock = clock - game_take_number(archive, 0, clock);
    const int64_t received = game_take_number(archive, 0, outbox->made);
    if (received > outbox->received) outbox->received = received;
    if (game_take_number(archive, 0, 1)) game_self_read_state(&guest->self, archive);
    const double lag = (double)census_clock - guest->clock;
    guest->clock += fabs(lag) > CLOCK_SLACK ? lag : lag * CLOCK_PULL;
    CoreCell anchor = {0};
    game_archive_cell_near_world(archive, &anchor, 0);
    game_echoes_read(&guest->self.prediction.echoes, archive, anchor);
    game_puppets_read_motion(&guest->puppets, archive, anchor, census_clock);
}

static void take_in(GameGuest *guest, GameArchive *faults) {
    CoreBytes snapshot;
    read_batches(guest, faults);
    game_settle(guest->game);
    while (is_going(guest, faults) && game_mailbox_take_snapshot(&guest->mailbox, &snapshot)) {
        GameArchive archive = game_archive_reader(guest->game, snapshot);
        read_snapshot(guest, &archive);
        game_archive_adopt(faults, &archive);
    }
    guest->waited = read_batches(guest, faults) ? 0 : guest->waited + 1;
    if (is_going(guest, faults)) game_puppets_realise(&guest->puppets, faults);
    if (is_going(guest, faults)) game_self_reconcile(&guest->self, faults, guest->mailbox.streamed);
}

static void answer(GameGuest *guest, bool has_input) {
    GameOutbox *outbox = &guest->self.outbox;
    // Any sooner, and the cells would come back without the edits that still wait.
    if (!core_box_is_empty(guest->edited) && outbox->orders_sent == outbox->orders &&
        game_outbox_add_order(outbox, &(GameOrder){GAME_ORDER_REFRESH, .box = guest->edited}))
        guest->edited = (CoreBox){0};
    game_outbox_send_orders(outbox);
    if (guest->epoch && (guest->ticks % INPUTS_A_PACKET == 0 || (guest->had_input && !has_input)))
        game_outbox_send_frames(
            outbox, (GameReceipt){guest->epoch, guest->mailbox.streamed, guest->self.latest.number},
            !has_input);
    guest->had_input = has_input;
}

static void advance(GameGuest *guest, bool has_input) {
    Game *game = guest->game;
    GameObject *own = guest->self.prediction.player->object;
    const int64_t made = guest->self.outbox.made;
    if (own) own->last_position = own->position;
    game_puppets_move(&guest->puppets, game, guest->clock++);
    if (has_input && guest->is_ready) game_self_play(&guest->self);
    if (!own || made == guest->self.outbox.made) game_move_particles(game);
    if (game->outcome != GAME_UNDECIDED || game_is_paused(game)) return;
    game_turn_clock(game);
    svo_heat_sweep(&game_current(game)->heat, ++game->machine.tick);
}

bool game_guest_tick(GameGuest *guest, bool has_input, CoreError *error) {
    Game *game = guest->game;
    GameArchive faults = game_archive_reader(game, (CoreBytes){0});
    CoreError cause;
    if (!game_check(game, error)) return false;
    game->machine.steps_left = INT64_MAX;
    game_begin_effects(game);
    game_self_begin(&guest->self);
    take_in(guest, &faults);
    if (is_going(guest, &faults)) advance(guest, has_input);
    if (!has_input) guest->self.error = core_vec3(0, 0, 0); // Nobody is watching it move.
    game_self_end(&guest->self);
    game_settle(game);
    game_puppets_follow(&guest->puppets, game);
    game->view.are_lights_fresh = false;
    game_collect_garbage(game);
    if (++guest->ticks % SHEDDING_TICKS == 0) game_release_records(game, false);
    if (is_going(guest, &faults)) answer(guest, has_input);
    game_archive_adopt(&faults, &guest->self.outbox.archive);
    if (!game_finish_message(&faults, "the server", &cause)) game_fail(game, &cause);
    return game_check(game, error);
}

GameGuestStatus game_guest_status(const GameGuest *guest) {
    const GameSelf *self = &guest->self;
    const GameStateHead *latest = &self->latest;
    GameGuestStatus status = {.is_ready = guest->is_ready && self->taken,
                              .may_edit = latest->may_edit,
                              .player = guest->puppets.own_player,
                              .lead = (int)(self->outbox.made - self->outbox.played),
                              .counts = self->counts};
    status.is_settled =
        status.is_ready && !self->must_take && latest->has_ground &&
        latest->inputs == self->outbox.made && latest->orders == self->outbox.orders &&
        latest->stream <= guest->mailbox.streamed && core_box_is_empty(guest->edited);
    status.has_all_edits = status.is_settled && latest->has_all_edits;
    return status;
}
