#include "game/replica/guest/prediction.h"

#include "game/calls/calls.h"
#include "game/screens/screens.h"

#include <stdlib.h>

enum { MOST_BYSTANDERS = 48, BYSTANDER_GAP = 3, MOST_GUESSES = 4096 };

static bool is_among(const char *name, const char *const *names) {
    while (*names && strcmp(*names, name) != 0) names++;
    return *names != NULL;
}

static GamePrediction *prediction_of(const GdlMachine *machine) {
    return game_of(machine)->options.listener.context;
}

static GdlResults act(GdlMachine *machine, const GdlDatum *arguments) {
    return prediction_of(machine)->calls[machine->node->builtin - machine->builtins].action(
        machine, arguments);
}

static GdlResults leave_to_server(GdlMachine *machine, const GdlDatum *arguments) {
    (void)machine, (void)arguments;
    return GDL_SUCCESS;
}

static bool is_own(const GamePrediction *prediction, const GdlDatum *datum) {
    const GameObject *object =
        datum->type & GDL_TYPE_OBJECT ? game_resolve(prediction->game, datum) : NULL;
    return object && object->player == prediction->player;
}

static GdlResults act_on_own(GdlMachine *machine, const GdlDatum *arguments) {
    return is_own(prediction_of(machine), arguments) ? act(machine, arguments) : GDL_SUCCESS;
}

static GdlResults act_on_cell(GdlMachine *machine, const GdlDatum *arguments) {
    GamePrediction *prediction = prediction_of(machine);
    if (arguments[1].type != GDL_TYPE_POSITION || !core_is_in_world(arguments[1].position) ||
        prediction->guesses.count >= MOST_GUESSES)
        return GDL_FAILURE;
    const CoreCell cell = game_cell_at(arguments[1].position);
    const GameCellLook before = game_look_at_cell(prediction->game, cell);
    const GdlResults result = act(machine, arguments);
    game_guesses_add(&prediction->guesses, prediction->game, cell, before, prediction->input);
    return result;
}

// One that is not named here is safe: it is only not predicted.
static GdlAction *stand_in_for(const GdlBuiltin *builtin, GdlAction *action) {
    static const char *const effects[] = {"Chips",  "Puff",  "Sparks",  "Flames",
                                          "Tracer", "Sound", "SoundAt", NULL};
    static const char *const on_cells[] = {"SetVoxel", "Damage", NULL};
    static const char *const on_own[] = {
        "MoveX",       "MoveY",  "MoveZ",    "Push",     "Teleport", "Turn", "Face",
        "MoveTowards", "WalkTo", "SetAttr",  "AddAttr",  "Send",     "Pose", "ShowPart",
        "Store",       "Take",   "TakeFrom", "SetStack", "Trade",    NULL};
    if (is_among(builtin->name, effects)) return action;
    if (is_among(builtin->name, on_cells)) return act_on_cell;
    return is_among(builtin->name, on_own) ? act_on_own : leave_to_server;
}

static bool allows_effect(void *context, const GameEffect *effect) {
    GamePrediction *prediction = context;
    if (prediction->mode == GAME_PREDICTING)
        game_echoes_add(&prediction->echoes, effect, prediction->input);
    return prediction->mode != GAME_PREDICTING_AGAIN;
}

bool game_prediction_start(GamePrediction *prediction, Game *game) {
    GdlMachine *machine = &game->machine;
    size_t count = 0;
    while (machine->builtins[count].name) count++;
    prediction->game = game;
    prediction->player = game_find_player(game, 0);
    prediction->calls = malloc((count + 1) * sizeof *prediction->calls);
    if (!prediction->calls) return false;
    memcpy(prediction->calls, machine->calls, count * sizeof *prediction->calls);
    for (size_t i = 0; i < count; i++)
        if (machine->calls[i].action)
            machine->calls[i].action =
                stand_in_for(&machine->builtins[i], machine->calls[i].action);
    int kept = 0;
    for (int i = 0; i < game->catalog.rules.count; i++)
        if (game->catalog.rules.at[i]->definition->subject.is_player)
            game->catalog.rules.at[kept++] = game->catalog.rules.at[i];
    game->catalog.rules.count = kept;
    game->catalog.engine_handlers[GDL_EVENT_TOUCHED] = NULL;
    game->options.listener = (GameListener){prediction, allows_effect};
    // What goes wrong here with what a guest knows may be right on the server, which warns if not.
    game->options.host.warn = game->options.host.trace = NULL;
    return true;
}

void game_prediction_free(GamePrediction *prediction) {
    free(prediction->calls);
    game_guesses_free(&prediction->guesses);
    free((void *)prediction->bystanders.at);
}

static void deliver(GamePrediction *prediction) {
    Game *game = prediction->game;
    int kept = 0;
    for (int i = 0; i < game->minds.events.count; i++)
        if (is_own(prediction, &game->minds.events.at[i].target))
            game->minds.events.at[kept++] = game->minds.events.at[i];
    game->minds.events.count = kept;
    game_deliver_events(game);
    game_settle(game);
}

// The others have no trees, and no rule runs for other players.
static void think(GamePrediction *prediction) {
    Game *game = prediction->game;
    const int players = game->players.count;
    game->players.count = 1;
    game_think(game);
    game->players.count = players;
    deliver(prediction);
}

static bool list_bystanders(GamePrediction *prediction) {
    const GameObjects *awake = &prediction->game->roster.awake;
    const GameBody *own = &prediction->player->object->body;
    const double reach = BYSTANDER_GAP + core_vec3_length(own->velocity) / GAME_TICKS_PER_SECOND;
    const GameObject *carrier = game_root_carrier(prediction->game, prediction->player->object);
    int others = 0;
    prediction->bystanders.count = 0;
    for (int i = 0; i < awake->count; i++) {
        GameObject *object = awake->at[i];
        const CoreVec3 gap = core_vec3_subtract(object->body.position, own->position);
        const double limit = reach + 2 * prediction->game->catalog.widest_reach;
        if (object->player != prediction->player &&
            (object->level == GAME_CARRIED || object->body.is_ghost || object == carrier ||
             core_vec3_dot(gap, gap) > limit * limit || game_body_gap(own, &object->body) > reach ||
             others++ >= MOST_BYSTANDERS))
            continue;
        if (!CORE_APPEND(prediction->bystanders, object)) return false;
    }
    return true;
}

// Physics is shown only the player and what it may run into, and those are then put back.
static void move(GamePrediction *prediction, void (*phase)(Game *game)) {
    Game *game = prediction->game;
    if (!game_has_memory(game, list_bystanders(prediction))) return;
    const GameObjects awake = game->roster.awake, *near = &prediction->bystanders;
    GameObject kept[MOST_BYSTANDERS];
    for (int i = 0, others = 0; i < near->count; i++) {
        if (near->at[i]->player == prediction->player) continue;
        kept[others++] = *near->at[i];
        near->at[i]->poses = NULL;
    }
    game->roster.awake = *near;
    const int players = game->players.count;
    game->players.count = 1;
    phase(game);
    game->players.count = players;
    game->roster.awake = awake;
    for (int i = 0, others = 0; i < near->count; i++)
        if (near->at[i]->player != prediction->player) *near->at[i] = kept[others++];
    deliver(prediction);
}

void game_predict(GamePrediction *prediction, GamePredictionMode mode, int64_t input) {
    Game *game = prediction->game;
    GdlMachine *machine = &game->machine;
    if (!prediction->player->object || game->outcome != GAME_UNDECIDED || game_is_paused(game) ||
        machine->is_stopped)
        return;
    prediction->mode = mode;
    prediction->input = input;
    machine->steps_left = GAME_STEPS_PER_TICK;
    game->minds.delivered_events = game->matter.happening_count = 0;
    game->view.are_lights_fresh = game->view.shade.is_fresh = false;
    think(prediction);
    move(prediction, game_move);
    if (mode == GAME_PREDICTING) game_advance_effects(game);
    move(prediction, game_finish_moves);
    game_cell_set_clear(&game_current(game)->rubble.disturbed);
    game->outcome = GAME_UNDECIDED;
    machine->is_stopped &= machine->stop_cause.status != VXK_BAD_GAME;
    machine->node = NULL;
    prediction->mode = GAME_NOT_PREDICTING;
}
