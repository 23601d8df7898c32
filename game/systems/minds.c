// Runs trees, rules and the handlers of events.
#include "game/systems/systems.h"

static void attend(Game *game, GameObject *object, uint64_t event_number) {
    GdlMachine *machine = &game->machine;
    const char *traced = game->options.traced_kind;
    game->thinker = object;
    machine->self = game_datum_of(object);
    machine->occasion = event_number << 32 | object->id.number;
    machine->is_tracing =
        object->kind ? object->kind->is_traced : traced && strcmp(traced, "Level") == 0;
}

static void run_tree(Game *game, GameObject *object) {
    GdlResults result = gdl_machine_tick(&game->machine, &object->mind);
    if (result == GDL_RUNNING) return;
    if (object != game->player)
        game_remove(game, object);
    else if (game->outcome == GAME_UNDECIDED)
        game->outcome = result == GDL_SUCCESS ? GAME_WON : GAME_LOST;
}

// A handler's parameters are locals, which a finished one has no more use for.
static void run_handler(Game *game, GdlMind *mind) {
    if (gdl_machine_tick(&game->machine, mind) == GDL_RUNNING) return;
    for (int i = 0; i < mind->routine->definition->parameter_count; i++)
        mind->locals[i] = gdl_none();
}

static void think(Game *game, GameObject *object) {
    attend(game, object, 0);
    if (object->mind.routine && !object->is_removed) run_tree(game, object);
    for (int i = 0; i < object->reaction_count && !object->is_removed; i++) {
        GdlMind *mind = &object->reactions[i];
        if (gdl_mind_is_running(mind) && mind->routine->definition->kind == GDL_KIND_HANDLER)
            run_handler(game, mind);
    }
}

// Rules run in the order in which their states were made, so `*next` saves a search for each.
static GdlMind *rule_state(Game *game, GameObject *object, const GdlRoutine *rule, int *next) {
    bool is_next = *next < object->reaction_count && object->reactions[*next].routine == rule;
    GdlMind *mind = is_next ? &object->reactions[*next] : game_reaction(game, object, rule);
    if (mind) *next = (int)(mind - object->reactions) + 1;
    return mind;
}

// `next` has a place among the level's states, then among the player's.
static void run_rule(Game *game, const GdlRoutine *rule, int next[2]) {
    const GdlSubject *subject = &rule->definition->subject;
    GameLevel *level = game_current(game);
    GameObject *object = subject->is_player ? game->player : &level->self;
    if (!object || (subject->level.text && strcmp(subject->level.text, level->name->text) != 0))
        return;
    attend(game, object, 0);
    GdlMind *mind = rule_state(game, object, rule, &next[subject->is_player]);
    if (mind) gdl_machine_tick(&game->machine, mind);
}

static void prefetch_ahead(const Game *game, int index) {
    game_prefetch_object(&game->awake, index, sizeof(GameObject));
    if (index + GAME_PREFETCH_AHEAD >= game->awake.count) return;
    const GameObject *object = game->awake.at[index + GAME_PREFETCH_AHEAD];
    if (!object->mind.routine) return;
    game_prefetch(object->mind.locals, gdl_mind_bytes(object->mind.routine));
    game_prefetch(object->attributes.at, (size_t)object->attributes.count * sizeof(GameAttribute));
    game_terrain_prefetch(game->terrain, object->body.position);
}

// The player is the first object, and what is spawned meanwhile starts in the next tick.
void game_think(Game *game) {
    for (int i = 0, count = game->awake.count; i < count; i++) {
        prefetch_ahead(game, i);
        think(game, game->awake.at[i]);
    }
    think(game, &game_current(game)->self);
    int next[2] = {0};
    for (int i = 0; i < game->rules.count; i++) run_rule(game, game->rules.at[i], next);
    game->thinker = NULL;
}

static bool takes(const Game *game, const GameObject *object, const GameHandler *handler) {
    for (int i = 0; i < handler->need_count; i++)
        if (game_attribute(game, object, handler->needs[i]).type == GDL_TYPE_NONE) return false;
    return true;
}

static void handle(Game *game, GameObject *object, const GameHandler *handler,
                   const GameEvent *event) {
    GdlMind *mind = game_reaction(game, object, handler->routine);
    if (!mind) return;
    attend(game, object, ++game->delivered_events);
    if (event->prompt_end) game_prompt(game, object, handler->routine, event->prompt_end);
    gdl_machine_halt(&game->machine, mind);
    for (int i = 0; i < handler->routine->definition->parameter_count; i++)
        mind->locals[i] = i == 0 ? event->sender : event->value;
    run_handler(game, mind);
}

void game_deliver_events(Game *game) {
    for (int i = 0; i < game->events.count && !game->machine.is_stopped; i++) {
        GameEvent event = game->events.at[i];
        for (const GameHandler *handler = event.handlers; handler; handler = handler->next) {
            GameObject *object = game_resolve(game, &event.target);
            if (!object || !gdl_machine_spend(&game->machine, 1 + handler->need_count)) break;
            if (takes(game, object, handler)) handle(game, object, handler, &event);
        }
    }
    game->events.count = 0;
    game->thinker = NULL;
}
