// Runs trees, rules and the handlers of events.
#include "game/state/stages.h"
#include "game/systems/systems.h"

#include <stdlib.h>

void game_free_minds(Game *game) {
    free(game->minds.events.at);
    free(game->minds.errands);
}

// What `Player` means: the player that the object is or belongs to, or else the one that set off
// its handler, or else the nearest. For the level, the last is its first player.
static void concern(Game *game, GamePlayer *player) {
    const GameObject *thinker = game->minds.thinker;
    game->minds.concerned = player = thinker->player ? thinker->player : player;
    if (!player && !thinker->kind) player = game_first_player(game);
    game->machine.player =
        game_datum_of(player ? player->object : game_nearest_body(game, thinker->position));
}

void game_attend(Game *game, GameObject *object, uint64_t event_number) {
    GdlMachine *machine = &game->machine;
    const char *traced = game->options.traced_kind;
    game->minds.thinker = object;
    machine->self = game_datum_of(object);
    machine->occasion = event_number << 32 | object->id.number;
    machine->is_tracing =
        object->kind ? object->kind->is_traced : traced && strcmp(traced, "Level") == 0;
}

static void run_tree(Game *game, GameObject *object) {
    concern(game, NULL);
    GdlResults result = gdl_machine_tick(&game->machine, &object->mind);
    if (result == GDL_RUNNING) return;
    if (!game_is_player(object))
        game_remove(game, object);
    else
        game_decide(game, result == GDL_SUCCESS ? GAME_WON : GAME_LOST, object->player);
}

void game_restart_handler(Game *game, GdlMind *mind, GdlDatum sender, GdlDatum value) {
    gdl_machine_halt(&game->machine, mind);
    for (int i = 0; i < mind->routine->definition->parameter_count; i++)
        mind->locals[i] = i == 0 ? sender : value;
}

// Its parameters are locals, which a finished one has no more use for.
bool game_tick_handler(Game *game, GdlMind *mind) {
    if (gdl_machine_tick(&game->machine, mind) == GDL_RUNNING) return true;
    for (int i = 0; i < mind->routine->definition->parameter_count; i++)
        mind->locals[i] = gdl_none();
    return false;
}

bool game_run_handler(Game *game, GdlMind *mind, GamePlayer *player) {
    concern(game, player);
    return game_tick_handler(game, mind);
}

static void think(Game *game, GameObject *object) {
    game_attend(game, object, 0);
    if (object->mind.routine && !object->is_removed) run_tree(game, object);
    for (int i = 0; i < object->reaction_count && !object->is_removed; i++) {
        GdlMind *mind = &object->reactions[i];
        if (!gdl_mind_is_running(mind) || mind->routine->definition->kind != GDL_KIND_HANDLER)
            continue;
        GamePlayer *player = game_errand_owner(game, object, mind->routine);
        if (!game_run_handler(game, mind, player) && player)
            game_note_errand(game, object, mind->routine, NULL);
    }
}

// Rules run in the order in which their states were made, so `*next` saves a search for each.
static GdlMind *rule_state(Game *game, GameObject *object, const GdlRoutine *rule, int *next) {
    bool is_next = *next < object->reaction_count && object->reactions[*next].routine == rule;
    GdlMind *mind = is_next ? &object->reactions[*next] : game_reaction(game, object, rule);
    if (mind) *next = (int)(mind - object->reactions) + 1;
    return mind;
}

static void run_rule_for(Game *game, GameObject *object, const GdlRoutine *rule, int *next) {
    if (!object) return;
    game_attend(game, object, 0);
    concern(game, NULL);
    GdlMind *mind = rule_state(game, object, rule, next);
    if (mind) gdl_machine_tick(&game->machine, mind);
}

static void run_rule(Game *game, const GdlRoutine *rule, int *next_of_level) {
    const GdlSubject *subject = &rule->definition->subject;
    GameLevel *level = game_current(game);
    if (subject->level.text && strcmp(subject->level.text, level->name->text) != 0) return;
    if (!subject->is_player) run_rule_for(game, &level->self, rule, next_of_level);
    for (int i = 0; subject->is_player && i < game->players.count; i++)
        run_rule_for(game, game->players.at[i]->object, rule, &game->players.at[i]->next_rule);
}

static void prefetch_ahead(const Game *game, int index) {
    game_prefetch_object(&game->roster.awake, index, sizeof(GameObject));
    if (index + GAME_PREFETCH_AHEAD >= game->roster.awake.count) return;
    const GameObject *object = game->roster.awake.at[index + GAME_PREFETCH_AHEAD];
    if (!object->mind.routine) return;
    game_prefetch(object->mind.locals, gdl_mind_bytes(object->mind.routine));
    game_prefetch(object->attributes.at, (size_t)object->attributes.count * sizeof(GameAttribute));
    game_terrain_prefetch(game->terrain, object->body.position);
}

// What is spawned meanwhile starts in the next tick.
void game_think(Game *game) {
    for (int i = 0, count = game->roster.awake.count; i < count; i++) {
        prefetch_ahead(game, i);
        think(game, game->roster.awake.at[i]);
    }
    think(game, &game_current(game)->self);
    int next = 0;
    for (int i = 0; i < game->players.count; i++) game->players.at[i]->next_rule = 0;
    for (int i = 0; i < game->catalog.rules.count; i++)
        run_rule(game, game->catalog.rules.at[i], &next);
    game->minds.thinker = NULL;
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
    game_attend(game, object, ++game->minds.delivered_events);
    game_note_event(game, object, handler->routine, event->prompting);
    game_restart_handler(game, mind, event->sender, event->value);
    bool is_running = game_run_handler(game, mind, event->concerned);
    game_note_errand(game, object, handler->routine,
                     is_running && !object->player ? event->concerned : NULL);
}

// That of the receiver, if it is live. Otherwise the sender's.
static int level_to_handle(const Game *game, const GameEvent *event) {
    const GameObject *object =
        event->target.type == GDL_TYPE_LEVEL ? NULL : game_resolve(game, &event->target);
    const int level = !object ? -1 : object->player ? object->player->level : object->level;
    return game_is_live(game, level) ? level : event->level;
}

static void deliver(Game *game, const GameEvent *event) {
    const int level = game->everyone.count > 1 ? level_to_handle(game, event) : game->level;
    if (level != game->level && gdl_machine_spend(&game->machine, game->roster.objects.count))
        game_turn_to(game, level);
    for (const GameHandler *handler = event->handlers; handler; handler = handler->next) {
        GameObject *object = game_resolve(game, &event->target);
        if (!object || (object->player && object->player->is_away) ||
            !gdl_machine_spend(&game->machine, 1 + handler->need_count))
            break;
        if (takes(game, object, handler)) handle(game, object, handler, event);
    }
}

void game_deliver_events(Game *game) {
    const int level = game->level;
    for (int i = 0; i < game->minds.events.count && !game->machine.is_stopped; i++) {
        const GameEvent event = game->minds.events.at[i];
        deliver(game, &event);
    }
    game->minds.events.count = 0;
    game->minds.thinker = NULL;
    game_turn_to(game, level);
}
