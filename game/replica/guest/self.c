#include "game/replica/guest/self.h"

#include "game/replica/forms/delta.h"

#include <stdlib.h>

enum { CLOCK_SLACK = 2 * GAME_ROUND_TICKS, MOST_EASED_CELLS = 3 };
#define KEPT_ERROR 0.86 // After a tick.
#define LEAST_ERROR 1e-3

void game_self_free(GameSelf *self) {
    game_prediction_free(&self->prediction);
    game_outbox_free(&self->outbox);
    for (int i = 0; i < GAME_KEPT_STATES; i++) free(self->states[i].bytes.output);
    free(self->scratch.output);
}

static GameKeptState *slot_of(GameSelf *self, int64_t number) {
    return &self->states[number % GAME_KEPT_STATES];
}

void game_self_read_state(GameSelf *self, GameArchive *archive) {
    GameStateHead head = {0};
    game_archive_state_head(archive, &head);
    game_archive_require(archive,
                         head.inputs <= self->outbox.made && head.orders <= self->outbox.orders,
                         "it has played what was never sent");
    if (archive->fault.status) return;
    GameKeptState *slot = slot_of(self, head.number);
    const GameKeptState *base = slot_of(self, head.base);
    if (slot->head.number >= head.number || (head.base && base->head.number != head.base)) {
        game_read_delta(archive, (CoreBytes){0}, NULL, GAME_MAX_STATE_BYTES);
        return;
    }
    slot->bytes.at = 0;
    game_read_delta(archive, head.base ? game_written(&base->bytes) : (CoreBytes){0}, &slot->bytes,
                    GAME_MAX_STATE_BYTES);
    if (archive->fault.status) return;
    slot->head = head;
    if (head.number > self->latest.number) self->latest = head;
}

void game_self_begin(GameSelf *self) {
    GameObject *object = self->prediction.player->object;
    if (object) object->position = self->position;
}

static uint64_t hash_of_player(GameSelf *self) {
    self->scratch.game = self->prediction.game;
    self->scratch.at = 0;
    game_write_predicted(&self->scratch, self->prediction.player);
    return game_hash_bytes(game_written(&self->scratch));
}

static void predict(GameSelf *self, GamePredictionMode mode, int64_t input) {
    Game *game = self->prediction.game;
    GamePlayer *player = self->prediction.player;
    const int64_t tick = game->machine.tick, level_ticks = game_current(game)->ticks;
    GameControl controls[GAME_MAX_CONTROLS];
    const int control_count = player->control_count;
    memcpy(controls, player->controls, (size_t)control_count * sizeof *controls);
    game_outbox_load_frame(&self->outbox, input, player);
    game->machine.tick = self->next_tick++;
    game_current(game)->ticks = game->machine.tick - self->level_start;
    game_predict(&self->prediction, mode, input);
    self->forecasts[input % GAME_KEPT_INPUTS].tick = self->next_tick;
    self->forecasts[input % GAME_KEPT_INPUTS].hash = hash_of_player(self);
    game->machine.tick = tick;
    game_current(game)->ticks = level_ticks;
    player->control_count = control_count;
    memcpy(player->controls, controls, (size_t)control_count * sizeof *controls);
}

static bool was_foreseen(const GameSelf *self, int64_t tick, CoreBytes predicted) {
    const int64_t input = self->latest.inputs - 1;
    return !self->must_take && input >= 0 && self->outbox.made - input <= GAME_KEPT_INPUTS &&
           self->forecasts[input % GAME_KEPT_INPUTS].tick == tick &&
           self->forecasts[input % GAME_KEPT_INPUTS].hash == game_hash_bytes(predicted);
}

static void note_correction(GameSelf *self, GameObject *object, CoreVec3 before) {
    const CoreVec3 change = core_vec3_subtract(before, object->position);
    const double size = core_vec3_length(change);
    self->error = core_vec3_add(self->error, change);
    if (size > MOST_EASED_CELLS) self->error = core_vec3(0, 0, 0);
    self->counts.corrections += size > LEAST_ERROR;
    self->counts.worst_correction = fmax(self->counts.worst_correction, size);
}

// How the player is drawn goes on from where it was, and does not live those ticks twice.
static void play_again(GameSelf *self, GameArchive *archive, CoreBytes predicted, int64_t tick) {
    Game *game = archive->game;
    GamePlayer *player = self->prediction.player;
    const GameObject before = player->object ? *player->object : (GameObject){0};
    GameArchive reader = game_archive_reader(game, predicted);
    game_guesses_take_back_from(&self->prediction.guesses, game, self->latest.inputs);
    game_read_predicted(&reader, player);
    game_archive_adopt(archive, &reader);
    self->next_tick = tick;
    self->counts.replays++;
    GameObject *object = player->object;
    for (int64_t input = self->latest.inputs; input < self->outbox.made && !archive->fault.status;
         input++)
        predict(self, GAME_PREDICTING_AGAIN, input);
    if (!object) return;
    object->look = before.look;
    object->last_look = before.last_look;
    if (before.kind && !self->must_take) {
        note_correction(self, object, before.position);
    } else {
        object->look = object->last_look = (GameLook){.yaw = object->yaw};
        self->error = core_vec3(0, 0, 0);
    }
    object->last_position = object->position;
}

static void take_latest(GameSelf *self, GameArchive *archive) {
    Game *game = archive->game;
    GamePlayer *player = self->prediction.player;
    GameArchive state =
        game_archive_reader(game, game_written(&slot_of(self, self->latest.number)->bytes));
    CoreBytes parts[GAME_PART_COUNT];
    game_split_state(&state, parts);
    game_archive_adopt(archive, &state);
    game_archive_require(archive, self->latest.inputs >= self->outbox.played,
                         "time runs backwards");
    GameArchive level = game_archive_reader(game, parts[GAME_PART_LEVEL]);
    int64_t tick = 0, level_ticks = 0;
    game_read_level_part(&level, player, &tick, &level_ticks);
    game_archive_adopt(archive, &level);
    if (archive->fault.status) return;
    self->level_start = tick - level_ticks;
    if (self->must_take || llabs(game->machine.tick - tick) > CLOCK_SLACK)
        game->machine.tick = tick;
    game_current(game)->ticks = level_ticks;
    if (!was_foreseen(self, tick, parts[GAME_PART_PREDICTED]))
        play_again(self, archive, parts[GAME_PART_PREDICTED], tick);
    for (int part = GAME_PART_HUD; part < GAME_PART_COUNT && !archive->fault.status; part++) {
        const uint64_t hash = game_hash_bytes(parts[part]) | 1;
        if (hash == self->shown[part] && !self->must_take) continue;
        GameArchive reader = game_archive_reader(game, parts[part]);
        game_read_display_part(&reader, player, (GameStatePart)part);
        game_archive_adopt(archive, &reader);
        self->shown[part] = hash;
    }
    self->outbox.played = self->latest.inputs;
    self->outbox.orders_played = self->latest.orders;
    if (self->outbox.received < self->outbox.played) self->outbox.received = self->outbox.played;
    self->taken = self->latest.number;
    self->must_take = false;
}

void game_self_reconcile(GameSelf *self, GameArchive *archive, int64_t streamed) {
    int64_t settled = 0;
    for (int i = 0; i < GAME_KEPT_STATES; i++) {
        const GameStateHead *head = &self->states[i].head;
        if (head->stream <= streamed && head->inputs > settled) settled = head->inputs;
    }
    game_guesses_settle_before(&self->prediction.guesses, archive->game, settled);
    if (self->latest.number > self->taken && !archive->fault.status) take_latest(self, archive);
    game_echoes_forget(&self->prediction.echoes, self->outbox.played);
}

void game_self_play(GameSelf *self) {
    if (game_outbox_is_full(&self->outbox)) return;
    game_outbox_add_frame(&self->outbox, self->prediction.player);
    predict(self, GAME_PREDICTING, self->outbox.made - 1);
    game_end_input(self->prediction.game);
}

void game_self_end(GameSelf *self) {
    GamePlayer *player = self->prediction.player;
    GameObject *object = player->object;
    Game *game = self->prediction.game;
    // A replica knows what is round its own player alone.
    for (int i = 0; i < game->players.count; i++)
        game->players.at[i]->focus = object ? object->position : game_level(game)->spawn_point;
    game_list_foci(game);
    if (!object) return;
    self->position = object->position;
    object->last_position = core_vec3_add(object->last_position, self->error);
    self->error =
        core_vec3_scale(self->error, core_vec3_length(self->error) < LEAST_ERROR ? 0 : KEPT_ERROR);
    object->position = core_vec3_add(object->position, self->error);
}
