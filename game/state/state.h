// All the state of a running game, and the functions that its parts share.
#ifndef GAME_STATE_STATE_H
#define GAME_STATE_STATE_H
#include "core/base/arena.h"
#include "core/cells/instance.h"
#include "game/collapse/collapse.h"
#include "game/liquids/flow.h"
#include "game/physics/index.h"
#include "game/physics/trace.h"
#include "game/state/cells.h"
#include "game/state/effects.h"
#include "game/state/object.h"
#include "game/state/paging.h"
#include "game/state/pins.h"
#include "game/state/player.h"
#include "game/state/prospect.h"

enum {
    // A tick takes time in line with the objects that are awake, and a save with all of them.
    GAME_MAX_AWAKE = 20000,
    GAME_MAX_AWAKE_FROM_LANDSCAPE = 12000, // Leaves room for what scripts spawn.
    GAME_PLAYERS_TO_DOUBLE = 32, // Those two, and the steps of a tick, grow with a level's players.
    GAME_MAX_OBJECTS = 250000,   // In memory.
    // For the state of all trees, and again for strings and lists.
    GAME_MAX_SCRIPT_BYTES = 512 << 20,
    // A tick's budget of work. A step is a node or an operation: a few nanoseconds.
    GAME_STEPS_PER_TICK = 4000000,
    GAME_STEPS_PER_OBJECT = 4000,
    GAME_FLASH_TICKS = 18,
    GAME_MESSAGE_FADE_TICKS = 30,
    GAME_MOST_WAKE_DISTANCE = 512, // A review looks at every chunk this near.
    GAME_SLEEP_MARGIN = 16,        // So that nothing wakes and sleeps by turns at the edge.
};

typedef struct GameHandler {
    const GdlRoutine *routine;
    GdlString **needs;
    int need_count;
    struct GameHandler *next; // For the same event, in the order of the text.
} GameHandler;

// What a string names, found once. See `meaning` in GdlString.
typedef struct {
    const GameKind *npc, *item;
    struct {
        int32_t *at; // The numbers of those kinds, and of all that extend them.
        int count, capacity;
    } family;
    const GdlVoxel *voxel;
    const struct GameLevel *level, *keyed_level; // Of that name; saved under it.
    GameHandler *handlers, *cell_handlers;
    bool is_trait; // An attribute that game_refresh_traits reads.
} GameMeaning;

// The strings that the engine itself looks for.
typedef enum {
    GAME_WORD_STATIC,
    GAME_WORD_GHOST,
    GAME_WORD_WEIGHT,
    GAME_WORD_MASS,
    GAME_WORD_BUOYANCY,
    GAME_WORD_CLIMBS,
    GAME_WORD_STEP_HEIGHT,
    GAME_WORD_HIDDEN,
    GAME_WORD_AIMABLE,
    GAME_WORD_ALWAYS_AWAKE,
    GAME_WORD_LIGHT,
    GAME_WORD_LAST_TRAIT = GAME_WORD_LIGHT,
    GAME_WORD_LIGHT_COLOR,
    GAME_WORD_LIGHT_POWER,
    GAME_WORD_LIGHT_OFFSET,
    GAME_WORD_HOUR,
    GAME_WORD_DAY_LENGTH,
    GAME_WORD_AMBIENT,
    GAME_WORD_GRAVITY,
    GAME_WORD_COLLAPSE,
    GAME_WORD_EFFECTS,
    GAME_WORD_PASSAGE,
    GAME_WORD_WAKE_DISTANCE,
    GAME_WORD_TICK_SECONDS,
    GAME_WORD_TICK_DISTANCE,
    GAME_WORD_HAND,
    GAME_WORD_GRIP,
    GAME_WORD_SLOTS,
    GAME_WORD_STACKS,
    GAME_WORD_STACK,
    GAME_WORD_STACK_SIZE,
    GAME_WORD_KIND,
    GAME_WORD_HOW_MANY,
    GAME_WORD_REACH,
    GAME_WORD_USE,
    GAME_WORD_AIR,
    GAME_WORD_NOTHING,
    GAME_WORD_FIRST_CAUSE, // And one for each GameCause.
    GAME_WORD_COUNT = GAME_WORD_FIRST_CAUSE + GAME_CAUSE_COUNT,
} GameWord;

typedef struct GameStage GameStage; // See stages.h.

typedef struct GameLevel {
    const GdlLevel *definition;
    GdlString *name, *key;
    GameObject self;        // Its attributes, and the state of its rules and handlers.
    GameAttributes written; // The attributes that its definition gives.
    int64_t ticks;
    uint64_t edit_hash; // As the last player left it. 0 while it is live.
    SvoHeat heat;
    GameRubble rubble;     // It waits while nobody is in the level.
    GameCells cells;       // Likewise,
    GameStirring stirring; // and so do liquids.
    int32_t resets;        // Its records of spawns and cells count only since the last.
    bool awaits_reset;     // At the end of the tick, or when it is next entered.
    GameStage *stage;      // NULL unless it is live, and another is at hand.
} GameLevel;

// What one section of a save holds of a level that the text lacks.
typedef struct {
    const char *section;
    CoreBytes bytes;
} GameShelvedLevel;

typedef struct {
    GameShelvedLevel *at;
    int count, capacity;
} GameShelvedLevels;

#define GAME_LEVELS_SECTION "levels"

typedef struct {
    GdlDatum target, sender, value;
    const GameHandler *handlers;
    GamePrompting prompting;
    GamePlayer *concerned; // Who set it off, if that is known. game_send_event fills it in,
    int level;             // and this, the one that it was sent in.
} GameEvent;

typedef struct {
    uint64_t *at; // Sorted. Each has the numbers of two objects, with the lesser in its high half.
    int count, capacity;
} GamePairs;

typedef struct {
    GameBody **at;
    int count, capacity;
} GameBodyList;

// A spatial index, which is built when it is first asked.
typedef struct {
    GameIndex *index;
    bool is_fresh;
} GameRegister;

// The objects that may shade a point: see view/shade.c.
typedef struct {
    GameIndex *index;
    double *reaches; // By kind, once needed.
    CoreVec3 sun;
    uint32_t sizes; // A bit for each that the index has.
    int listed;     // So many of the placed objects are in it.
    bool is_fresh;
} GameShade;

typedef struct GameLivelyBlocks GameLivelyBlocks; // See game/cells/lively.h.
typedef struct GameErrandIndex GameErrandIndex;   // See prompts.c.

// For heat, collapse and random ticks in the level at hand. None of it is saved.
typedef struct {
    GameCollapse *collapse;
    const GdlVoxel **voxels; // By material.
    uint32_t voxel_count;
    GameBatch bursts;
    GameLivelyBlocks *lively; // NULL until they are needed.
    GameHappening happenings[GAME_MAX_HAPPENINGS];
    uint64_t happening_count; // In this tick, listed or not.
} GameMatterState;

typedef struct {
    CoreVec3 centre;
    double radius;
    const GameMeaning *kind;  // NULL for all.
    const GdlString *flag;    // If not NULL, an attribute that must be true.
    const GameObject *except; // May be NULL.
    // If not NULL, a further test. It must not search.
    bool (*accepts)(const void *context, const GameObject *object);
    const void *context;
} GameSearch;

enum { GAME_BLOCKS_REMEMBERED = 1024 };

// What follows from the game's text: catalog.c.
typedef struct {
    CoreArena arena;
    GdlString *words[GAME_WORD_COUNT];
    const GameHandler *engine_handlers[GDL_ENGINE_EVENT_COUNT];
    GameKind *kinds;
    int kind_count;
    const GameKind *player_kind;
    GameVoxelKind *voxel_kinds; // By a voxel's own material.
    GdlString *cell_event_names[GDL_CELL_EVENT_COUNT];
    unsigned cell_events; // Those of all voxels.
    bool has_loose_voxels, has_hanging_voxels;
    double widest_reach; // From any object's position to a corner of its body.
    struct {
        const GdlRoutine **at;
        int count, capacity;
    } rules;
} GameCatalog;

// The objects that are in memory: objects.c. The first two fields are saved.
typedef struct {
    GameObjects objects; // In order of spawning.
    uint32_t last_number;
    GameObjects by_slot;
    GameNumbers free_slots;
    GameObjects placed; // In this level.
    GameObjects awake;  // Those of them that are, and the items that its players carry.
    bool has_changed;   // Something has left those lists, or should be in them.
    size_t mind_bytes;
    bool has_warned_of_crowd;
    struct {
        GameId *at; // All that are GAME_MADE_BY_EITHER_EARLIER, and some that have ceased to be.
        int count, capacity;
        bool is_fresh;
    } leftovers;
} GameRoster;

// What searches keep at hand: registers.c.
typedef struct {
    GameRegister awake, sleepers;
    // Of `players`, by their places in it: their foci, and while trees run, their objects.
    GamePins foci, bodies;
    bool are_bodies_fresh;
    GameBodyList obstacles;
    GameObjects fixtures;
    GameObjects gateways; // Those fixtures that have a "Passage".
    bool are_obstacles_fresh, are_fixtures_fresh, are_gateways_fresh;
    GameObjects found;
    struct {
        CoreBox *at;
        int count, capacity;
    } passages;
} GameRegisters;

// What running trees share within a tick: systems/minds.c.
typedef struct {
    struct {
        GameEvent *at;
        int count, capacity;
    } events;
    uint64_t delivered_events;
    uint64_t blocks_paid_for[GAME_BLOCKS_REMEMBERED]; // Hashes of a block's place and the tick.
    GameObject *thinker;                              // Whose tree is running,
    GamePlayer *concerned;    // and the player that it is, belongs to or works for, if any.
    GameCellTask *cell;       // If the thinker is a cell's. Otherwise NULL.
    GameErrandIndex *errands; // NULL until the game has company.
} GameMinds;

// systems/motion.c
typedef struct {
    GamePairs touching; // This alone is saved.
    GamePairs touches;
    GameObjects movers;
    GameBodyList bodies;
    GameCrowd *crowd;
    GamePathfinder *pathfinder;
} GameMotion;

typedef struct GameFigure GameFigure; // See view/figures.h.
typedef struct GameLivery GameLivery; // See view/livery.h.
enum { GAME_FIGURE_COLORS = 12 };

// The lists that were last made for a picture, or for Level.Light: view/lighting.c.
typedef struct {
    struct {
        CoreInstance *at;
        int count, capacity;
    } instances;
    struct {
        CoreLight *at;
        int count, capacity;
    } lights;
    bool are_lights_fresh; // Level.Light lists them once a tick, and again when one changes.
    GameShade shade;
    CoreGrid **miniatures; // By material, once needed: view/miniatures.c.
    GameKeepsake keepsake;
    const GameFigure *figures[GAME_FIGURE_COLORS];  // In the arena, once drawn.
    const GameLivery *liveries[GAME_FIGURE_COLORS]; // Likewise.
    int own_player; // Of a replica: the server's number for the guest, who is 0 here.
} GameView;

// Between the server's numbers and those of the guest who is `own` there.
static inline int game_swap_player(int own, int player) {
    return player == own ? 0 : player == 0 ? own : player;
}

struct Game {
    GameOptions options;
    GdlMachine machine; // Its tick is the game's.
    GameCatalog catalog;

    // What is saved.
    GameOutcome outcome;
    bool is_smooth; // Bodies and rays meet the smooth surface.
    GameLevel *levels;
    int level_count, level; // The one at hand, or -1 for none. See stages.h.
    GameShelvedLevels shelved_levels;
    GamePlayers everyone;
    GamePlayers players; // Those of them who are present, in the level at hand.
    GameRoster roster;
    GamePaging paging;
    GameEffects effects;

    // The level's cells: systems/levels.c.
    GameGround ground;
    SvoTree *tree;
    GameTerrain *terrain;
    GdlSpawnFinder *spawn_finder;
    GameProspect *prospect; // NULL until the level is first drawn.
    GameMatterState matter;
    GameChanges changes;
    GameFlow *flow; // NULL if no liquid of the game can move.

    GameRegisters registers;
    GameMinds minds;
    GameMotion motion;
    GameView view;
};

static inline Game *game_of(const GdlMachine *machine) { return machine->host.context; }
static inline GameLevel *game_current(const Game *game) { return &game->levels[game->level]; }
static inline const GameMeaning *game_meaning(const GdlString *string) {
    static const GameMeaning nothing;
    return string->meaning ? string->meaning : &nothing;
}
static inline int game_limit_for_players(const Game *game, int limit) {
    return limit + limit / GAME_PLAYERS_TO_DOUBLE * core_max(game->players.count - 1, 0);
}
// Between ticks: 1 until `ticks` before the tick `end`, and then falling to 0.
static inline double game_fade(const Game *game, int64_t end, int ticks) {
    return end ? core_clamp_real((double)(end - game->machine.tick + 1) / ticks, 0, 1) : 0;
}
static inline uint64_t game_hash_cell(uint64_t seed, CoreCell cell) {
    for (int axis = 0; axis < 3; axis++) seed = core_mix64(seed + 1) ^ (uint32_t)cell.at[axis];
    return core_mix64(seed + 1);
}
// Stops the game unless there was memory.
static inline bool game_has_memory(Game *game, bool has_memory) {
    if (!has_memory) gdl_machine_stop_out_of_memory(&game->machine);
    return has_memory;
}

// Stops the game for this cause. Always false.
static inline bool game_fail(Game *game, const CoreError *cause) {
    gdl_machine_fail(&game->machine, cause);
    return false;
}

// catalog.c: the kinds, levels, handlers and rules of the game's text. False when out of memory.
bool game_read_catalog(Game *game);
void game_free_catalog(Game *game);
const GameKind *game_find_kind(const Game *game, GameKindName name); // NULL if the text lacks it.
bool game_is_of_family(const GameMeaning *name, const GameKind *kind);

// voxels.c
const GdlVoxel *game_voxel_of(const Game *game, CoreMaterialId material); // NULL for a bare colour.
const GameVoxelKind *game_voxel_kind(const Game *game, const GdlVoxel *voxel); // Accepts NULL.
// Permanent. Two materials are one kind of cell if they have one name.
GdlString *game_voxel_name(Game *game, CoreMaterialId material);
GdlString *game_voxel_name_at(Game *game, CoreCell cell);
bool game_handler_is_for(const Game *game, const GameHandler *handler, const GdlVoxel *voxel);

// cell_lives.c
// For all that waiting events and running handlers hold.
void game_visit_cell_values(const GameCells *cells, void (*visit)(void *context, GdlDatum value),
                            void *context);
void game_free_cell_task(Game *game, GameCellTask *task); // Accepts NULL.
void game_free_cells(Game *game, GameCells *cells);

// players.c
GamePlayer *game_known_player(const Game *game, int number); // NULL if there is none.
GamePlayer *game_find_player(const Game *game, int number);  // Likewise, or if it is away.
GamePlayer *game_first_player(const Game *game);             // Likewise, of this level.
GamePlayer *game_player_of_object(const Game *game, uint32_t object_number); // Likewise.
GameObject *game_player_object(const Game *game, int number); // Likewise, or if it has no object.
// In this level. The first, of any that tie.
GameObject *game_nearest_player(const Game *game, CoreVec3 point);
GameObject *game_nearest_other_player(const Game *game, CoreVec3 point, const GameObject *except);
bool game_is_single_player(const Game *game); // Is player 0 the only one?
// In this level, with no object yet. The number is free. NULL, with the game stopped, when out of
// memory.
GamePlayer *game_list_player(Game *game, int number);
void game_unlist_player(Game *game, GamePlayer *player); // Frees it. No object may refer to it.
void game_free_players(Game *game);
void game_list_players(Game *game); // After one has changed level, gone away or come back.
bool game_is_short_text(const char *text, size_t most_bytes); // UTF-8, with no control code.
void game_name_player(GamePlayer *player, const char *name);  // "" for the default.
bool game_has_own_name(const GamePlayer *player);
void game_release_player(GamePlayer *player); // As it goes away: lets go of all that it holds.
void game_clear_player(GamePlayer *player);   // As it starts over: all but its object and items.
// The first outcome stands. In company, the loss of one `player` only starts that one over.
void game_decide(Game *game, GameOutcome outcome, GamePlayer *player);

// objects.c

void game_free_roster(Game *game);
// NULL if it is gone.
static inline GameObject *game_find(const Game *game, GameId id) {
    GameObject *object =
        id.slot < (uint32_t)game->roster.by_slot.count ? game->roster.by_slot.at[id.slot] : NULL;
    return object && object->id.number == id.number && !object->is_removed ? object : NULL;
}
// For an object or the level.
static inline GameObject *game_resolve(const Game *game, const GdlDatum *datum) {
    if (datum->type == GDL_TYPE_LEVEL) return &game_current(game)->self;
    return game_find(game, game_id_from_bits(datum->object));
}
static inline bool game_is_placed(const Game *game, const GameObject *object) {
    return object->level == game->level && !object->is_removed;
}

GameObject *game_find_by_number(const Game *game, uint32_t number); // NULL unless it is in memory.
// For the attributes, their names, and all that its trees hold.
void game_visit_values(const GameObject *object, void (*visit)(void *context, GdlDatum value),
                       void *context);

// Bare, and in no level. NULL, with the game stopped, when out of memory.
GameObject *game_add_object(Game *game, const GameKind *kind, uint32_t number);
void game_sort_objects(Game *game); // After adding some that are older than the newest.
// A new NPC or item, which is sent Spawned. NULL past a limit, of which it warns once.
GameObject *game_spawn(Game *game, const GameKind *kind, int level, CoreVec3 position,
                       GdlDatum sender, GdlDatum value);
GameObject *game_spawn_body(Game *game, GamePlayer *player); // Likewise, for a player with none.
bool game_renew_body(Game *game, GameObject *body);          // As new, but known by the same id.
void game_warn_of_crowd(Game *game, GdlPlace place, int limit, const char *what);
void game_remove(Game *game, GameObject *object);
// Frees what was removed, and brings the lists of objects up to date. Not while a tree is running.
void game_settle(Game *game);
void game_list_objects(Game *game); // Only the lists, for the level now at hand.
void game_free_components(Game *game, GameObject *object);
// The object's state for a handler or a rule. NULL, with the game stopped, if there is no room.
GdlMind *game_reaction(Game *game, GameObject *object, const GdlRoutine *routine);
bool game_make_poses(GameObject *object, int least); // At rest. False when out of memory.

// places.c
void game_place(GameObject *object, CoreVec3 position); // At rest.
void game_detach(const Game *game, GameObject *rider);  // From its carrier, if it has one.
// What it rides on, through any others between. Itself, if it rides on nothing.
const GameObject *game_root_carrier(const Game *game, const GameObject *object);
void game_bring_riders(Game *game, const GameObject *carrier); // Into the carrier's level.
void game_follow_carrier(const Game *game, GameObject *object);
void game_list_foci(Game *game);                                      // After one has moved.
bool game_may_stay_awake(const Game *game, const GameObject *object); // As of the last review.
bool game_is_near_focus(const Game *game, const GameObject *object, double limit);
CoreBox game_box_near_player(const GamePlayer *player, int32_t reach); // Within the world.
CoreVec3 game_eye(const GameObject *object);
GameRay game_gaze(const GameObject *object, double range);
static inline double game_wrap_degrees(double degrees) { return remainder(degrees, 360); }

// registers.c
bool game_create_registers(Game *game); // False when out of memory.
void game_free_registers(Game *game);
void game_register_newcomer(Game *game, const GameObject *object);
void game_relocate(Game *game, GameObject *object, CoreVec3 position); // game_place, for searches.
GameIndex *game_index_of(Game *game, bool is_awake);                   // Brings it up to date.
// The id that an object has in one of those, and back.
static inline uint32_t game_id_in_index(const GameObject *object, bool is_awake) {
    return is_awake ? object->order : object->id.number;
}
static inline GameObject *game_indexed_object(const Game *game, uint32_t id, bool is_awake) {
    return is_awake ? game->roster.objects.at[id] : game_find_by_number(game, id);
}
// As game_nearest_player, for trees: it is quick however many there are.
GameObject *game_nearest_body(Game *game, CoreVec3 point);

// events.c
GamePlayer *game_player_behind(const Game *game, const GameEvent *event); // May be NULL.
void game_send_event(Game *game, GameEvent event);
static inline void game_send_engine_event(Game *game, const GameObject *target,
                                          GdlEngineEvent event, GdlDatum sender, GdlDatum value) {
    game_send_event(game, (GameEvent){game_datum_of(target), sender, value,
                                      .handlers = game->catalog.engine_handlers[event]});
}

// prompts.c
GamePrompting game_new_prompting(const Game *game, GamePlayer *player);
// The tree that is running has asked for it.
void game_note_button(const Game *game, GamePlayer *player, const GdlString *button, bool is_down);
void game_note_event(const Game *game, const GameObject *object, const GdlRoutine *handler,
                     GamePrompting prompting);
GamePrompting game_prompting(const Game *game);                // Of the tree that is running.
void game_credit_player(const Game *game, GameObject *object); // If that tree is prompted.
// Notes which player a handler is running for. NULL for none, as when it has finished.
void game_note_errand(Game *game, const GameObject *object, const GdlRoutine *handler,
                      GamePlayer *player);
GamePlayer *game_errand_owner(Game *game, const GameObject *object, const GdlRoutine *handler);

// attributes.c
GdlDatum game_attribute(const Game *game, const GameObject *object, const GdlString *name);
bool game_set_attribute(Game *game, GameObject *object, GdlString *name, GdlDatum value);
// Adds those that it lacks.
bool game_add_attributes(Game *game, GameObject *object, const GameAttributes *defaults);
bool game_level_allows(const Game *game, GameWord word); // Unless that attribute says not.
double game_number_attribute(const Game *game, const GameObject *object, GameWord word,
                             double fallback);
void game_refresh_traits(const Game *game, GameObject *object);
bool game_starts_hidden(const Game *game, const GameKind *kind);

// controls.c
GameControl game_control(const GamePlayer *player, const GdlString *name);
void game_end_input(Game *game);

// inventory.c
// NULL if the slot is empty.
GameObject *game_item_in(const Game *game, const GamePlayer *player, const GdlString *slot);
GameObject *game_item_in_hand(const Game *game, const GamePlayer *player);
bool game_has_room_in(const Game *game, const GamePlayer *player, const GdlString *slot);
// Takes it from any other slot, or player. False if there is no room.
bool game_give(Game *game, GamePlayer *player, GdlString *slot, GameObject *item);
void game_empty_slot_of(GameObject *item);
int game_carried_count(const Game *game); // By the players in this level.

// levels.c
enum { GAME_NO_SUCH_LEVEL = -2 };
int game_level_with_key(const Game *game, const GdlString *key); // -1 for NULL.
void game_free_levels(Game *game);
void game_free_level(Game *game, GameLevel *level);
double game_gravity(const Game *game);
void game_name_material(const Game *game, CoreMaterialId id, char name[CORE_MAX_NAME_BYTES]);
void game_note(Game *game, GameHappening happening);

// describe.c
void game_trace_node(void *context, const GdlNode *node, GdlResults result);
void game_name_object(void *context, uint64_t object, char *text, size_t capacity);
void game_log(const Game *game, const char *text);
void game_warn(const Game *game, const char *text);
#endif
