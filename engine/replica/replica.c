#include "engine/replica/replica.h"

#include "core/base/host.h"
#include "engine/replica/edit_limits.h"
#include "engine/replica/guest_input.h"
#include "game/replica/guest/guest.h"
#include "game/replica/guest/puppets.h"

#include <stdlib.h>

struct EngineReplica {
    EngineScene *scene;
    EngineGameSession *session;
    GameGuest *guest;
};

static bool tick(void *context, CoreError *error) {
    const EngineReplica *replica = context;
    return game_guest_tick(replica->guest, true, error);
}

static bool may_send_edit(const EngineReplica *replica, const char *line) {
    CoreError cause;
    const bool is_allowed = engine_replica_may_edit(replica)
                                ? engine_measure_guest_edit(replica->scene, engine_guest_line(line),
                                                            &(double){0}, &cause)
                                : core_fail(&cause, "the host has not let this guest edit");
    if (!is_allowed)
        core_warn(engine_scene_host(replica->scene), "'%.80s' is not done: %s", line,
                  cause.message);
    return is_allowed;
}

// An edit shows at once, and the server's word on those cells then takes its place.
static bool send(void *context, const GameInputEvent *event, bool is_made, CoreError *error) {
    const EngineReplica *replica = context;
    Game *game = engine_game(replica->session);
    if (!engine_check_guest_event(event, error)) return false;
    if (game_input_is_control(event)) return game_send_input(game, event, error);
    if (event->kind == GAME_INPUT_SURFACE) return true; // The server's holds for all.
    if (event->kind == GAME_INPUT_EDIT) {
        if (!may_send_edit(replica, event->text)) return true;
        if (!is_made && !game_send_input(game, event, error)) return false;
    }
    return game_guest_send(replica->guest, event, error);
}

EngineReplica *engine_replica_open(EngineScene *scene, const EngineGameOptions *options,
                                   EngineLink link, CoreError *error) {
    EngineReplica *replica = calloc(1, sizeof *replica);
    if (!replica) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    replica->scene = scene;
    EngineGameOptions driven = *options;
    driven.driver = (EngineGameDriver){replica, tick, send};
    replica->session = engine_game_open(scene, &driven, error);
    if (replica->session) {
        replica->guest =
            game_guest_create(engine_game(replica->session), (GameLink){link.context, link.send});
        if (replica->guest) return replica;
        core_fail_out_of_memory(error);
    }
    engine_replica_close(replica);
    return NULL;
}

void engine_replica_close(EngineReplica *replica) {
    if (!replica) return;
    game_guest_destroy(replica->guest);
    engine_game_close(replica->session);
    free(replica);
}

EngineGameSession *engine_replica_session(const EngineReplica *replica) { return replica->session; }

bool engine_replica_receive(EngineReplica *replica, const uint8_t *bytes, size_t size,
                            CoreError *error) {
    return game_guest_receive(replica->guest, (CoreBytes){(uint8_t *)bytes, size}, error);
}

bool engine_replica_update(EngineReplica *replica, CoreError *error) {
    const bool is_updated = game_guest_tick(replica->guest, false, error);
    return engine_game_watch(replica->session, 0, is_updated ? error : &(CoreError){0}) &&
           is_updated;
}

bool engine_replica_is_ready(const EngineReplica *replica) {
    return game_guest_status(replica->guest).is_ready;
}

bool engine_replica_is_settled(const EngineReplica *replica) {
    return game_guest_status(replica->guest).is_settled;
}

bool engine_replica_has_all_edits(const EngineReplica *replica) {
    return game_guest_status(replica->guest).has_all_edits;
}

int engine_replica_lead(const EngineReplica *replica) {
    return game_guest_status(replica->guest).lead;
}

int engine_replica_swap_player(const EngineReplica *replica, int player) {
    return game_swap_player(game_guest_status(replica->guest).player, player);
}

bool engine_replica_may_edit(const EngineReplica *replica) {
    return game_guest_status(replica->guest).may_edit;
}

EngineReplicaCounts engine_replica_counts(const EngineReplica *replica) {
    const GamePredictionCounts counts = game_guest_status(replica->guest).counts;
    return (EngineReplicaCounts){counts.replays, counts.corrections, counts.worst_correction};
}
