// All the state of a running game, and the functions that its parts share.
#ifndef GAME_STATE_STATE_H
#define GAME_STATE_STATE_H
#include "core/base/arena.h"
#include "core/cells/instance.h"
#include "game/collapse/collapse.h"
#include "game/physics/index.h"
#include "game/physics/trace.h"
#include "game/state/effects.h"
#include "game/state/object.h"
#include "game/state/paging.h"
#include "game/state/prospect.h"

enum {
    // A tick takes time in line with the objects that are awake, and a save with all of them.
    GAME_MAX_AWAKE = 20000,
    GAME_MAX_AWAKE_FROM_LANDSCAPE = 12000, // Leaves room for what scripts spawn.
    GAME_MAX_OBJECTS = 250000,             // In memory.
    GAME_MAX_PROMPTS = 64,
    GAME_MAX_SLOTS = 256, // Of the inventory, which is searched linearly.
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
    GameHandler *handlers;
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
    GAME_WORD_HAND,
    GAME_WORD_GRIP,
    GAME_WORD_REACH,
    GAME_WORD_USE,
    GAME_WORD_AIR,
    GAME_WORD_NOTHING,
    GAME_WORD_COUNT,
} GameWord;

typedef struct GameLevel {
    const GdlLevel *definition;
    GdlString *name, *key;
    GameObject self;        // Its attributes, and the state of its rules and handlers.
    GameAttributes written; // The attributes that its definition gives.
    int64_t ticks;
    uint64_t edit_hash; // As the player left it. 0 while the player is there.
    SvoHeat heat;
    GameRubble rubble; // It waits while the player is in another level.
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

// Where the player was when that level left the text.
typedef struct {
    GdlString *level; // A permanent key, or NULL.
    CoreVec3 position;
    double yaw, pitch;
} GameExile;

// See game/state/prompts.c.
typedef struct {
    uint64_t tree;
    int64_t end; // A tick.
} GamePrompt;

typedef struct {
    GdlDatum target, sender, value;
    const GameHandler *handlers;
    int64_t prompt_end; // 0 unless the player is behind it.
} GameEvent;

typedef struct {
    GdlString *name;
    double axis;
    bool is_held, was_pressed;
} GameControl;

typedef struct {
    GdlString *name;
    GameId item;
} GameSlot;

// Holds an item of a kind that the text lacks.
typedef struct {
    GameSlot slot;
    int place; // Among all slots.
} GameUnseenSlot;

typedef struct {
    GameHudKind kind;
    GdlString *name, *text;
    uint32_t color;
    double fraction;
    int64_t end; // Of a message: a tick.
} GameHudEntry;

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

// For heat and collapse in the level at hand. None of it is saved.
typedef struct {
    GameCollapse *collapse;
    const GdlVoxel **voxels; // By material.
    uint32_t voxel_count;
    GameBatch bursts;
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

struct Game {
    // What follows from the game's text.
    GameOptions options;
    CoreArena arena;
    GdlMachine machine; // Its tick is the game's.
    GdlString *words[GAME_WORD_COUNT];
    const GameHandler *engine_handlers[GDL_ENGINE_EVENT_COUNT];
    GameKind *kinds;
    int kind_count;
    const GameKind *player_kind;
    double widest_reach; // From any object's position to a corner of its body.
    struct {
        const GdlRoutine **at;
        int count, capacity;
    } rules;

    // What is saved.
    GameOutcome outcome;
    GameLevel *levels;
    int level_count, level, next_level; // -1 for none.
    GameObjects objects;                // In order of spawning.
    uint32_t last_number, player_number;
    GamePaging paging;
    GameShelvedLevels shelved_levels;
    GameExile exile;
    struct {
        GameUnseenSlot *at;
        int count, capacity;
    } unseen_slots;
    GamePrompt prompts[GAME_MAX_PROMPTS];
    int prompt_count;
    GameControl controls[GAME_MAX_CONTROLS]; // Those that are not at rest.
    int control_count;
    GameSlot inventory[GAME_MAX_SLOTS];
    int slot_count;
    GameHudEntry hud[GAME_MAX_HUD_ITEMS];
    int hud_count;
    int64_t hit_marker_end;
    GamePairs touching;
    GameEffects effects;

    // What follows from that.
    GameObject *player;
    GameObjects by_slot;
    struct {
        uint32_t *at;
        int count, capacity;
    } free_slots;
    GameObjects placed;      // In this level.
    GameObjects awake;       // Those of them that are, and carried items.
    bool has_changed_roster; // Something has left those lists, or should be in them.
    size_t mind_bytes;
    GameRegister awake_register, sleeper_register;
    GameBodyList obstacles;
    bool are_obstacles_fresh;
    GameObjects fixtures;
    bool are_fixtures_fresh;
    GameObjects gateways; // Those fixtures that have a "Passage".
    bool are_gateways_fresh;

    // The level's cells.
    GameTerrain *terrain;
    GameGround ground;
    SvoTree *tree;
    CoreVec3 terrain_shed_at;
    GdlSpawnFinder *spawn_finder;
    GameProspect *prospect; // NULL until the level is first drawn.
    GameMatterState matter;

    // Scratch space.
    struct {
        GameEvent *at;
        int count, capacity;
    } events;
    uint64_t delivered_events;                        // In this tick.
    uint64_t blocks_paid_for[GAME_BLOCKS_REMEMBERED]; // Hashes of a block's place and the tick.
    GameObject *thinker;                              // Whose tree is running.
    GameObjects found, movers;
    GameBodyList bodies;
    struct {
        CoreBox *at;
        int count, capacity;
    } passages;
    GamePairs touches;
    GameCrowd *crowd;
    GamePathfinder *pathfinder;
    struct {
        CoreInstance *at;
        int count, capacity;
    } instances;
    struct {
        CoreLight *at;
        int count, capacity;
    } lights;
    GameShade shade;
    bool are_lights_fresh; // Level.Light lists them once a tick, and again when one changes.
    bool has_warned_of_crowd;
};

static inline Game *game_of(const GdlMachine *machine) { return machine->host.context; }
static inline GameLevel *game_current(const Game *game) { return &game->levels[game->level]; }
static inline const GameMeaning *game_meaning(const GdlString *string) {
    static const GameMeaning nothing;
    return string->meaning ? string->meaning : &nothing;
}
// Between ticks: 1 until `ticks` before the tick `end`, and then falling to 0.
static inline double game_fade(const Game *game, int64_t end, int ticks) {
    return end ? core_clamp_real((double)(end - game->machine.tick + 1) / ticks, 0, 1) : 0;
}
// Stops the game unless there was memory.
static inline bool game_has_memory(Game *game, bool has_memory) {
    if (!has_memory) gdl_machine_stop_out_of_memory(&game->machine);
    return has_memory;
}

// catalog.c: the kinds, levels, handlers and rules of the game's text. False when out of memory.
bool game_read_catalog(Game *game);
void game_free_catalog(Game *game);
const GameKind *game_find_kind(const Game *game, GameKindName name); // NULL if the text lacks it.
bool game_is_of_family(const GameMeaning *name, const GameKind *kind);

// objects.c

// NULL if it is gone.
static inline GameObject *game_find(const Game *game, GameId id) {
    GameObject *object = id.slot < (uint32_t)game->by_slot.count ? game->by_slot.at[id.slot] : NULL;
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
// A new object, which is sent Spawned. NULL past a limit, of which it warns once.
GameObject *game_spawn(Game *game, const GameKind *kind, int level, CoreVec3 position,
                       GdlDatum sender, GdlDatum value);
void game_warn_of_crowd(Game *game, GdlPlace place, int limit, const char *what);
void game_remove(Game *game, GameObject *object);
// Frees what was removed, and brings the lists of objects up to date. Not while a tree is running.
void game_settle(Game *game);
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
bool game_may_stay_awake(const Game *game, const GameObject *object); // As of the last review.
bool game_is_near_focus(const Game *game, const GameObject *object, double limit);
CoreVec3 game_eye(const GameObject *object);
GameRay game_gaze(const GameObject *object, double range);
static inline double game_wrap_degrees(double degrees) { return remainder(degrees, 360); }

// registers.c
void game_register_newcomer(Game *game, const GameObject *object);
void game_relocate(Game *game, GameObject *object, CoreVec3 position); // game_place, for searches.
GameIndex *game_index_of(Game *game, bool is_awake);                   // Brings it up to date.

// events.c
void game_send_event(Game *game, GameEvent event);
static inline void game_send_engine_event(Game *game, const GameObject *target,
                                          GdlEngineEvent event, GdlDatum sender, GdlDatum value) {
    game_send_event(
        game, (GameEvent){game_datum_of(target), sender, value, game->engine_handlers[event], 0});
}

// prompts.c
int64_t game_new_prompt_end(const Game *game);
void game_prompt(Game *game, const GameObject *object, const GdlRoutine *routine, int64_t end);
int64_t game_prompt_end(const Game *game); // Of the tree that is running, or 0 if it has none.
void game_credit_player(const Game *game, GameObject *object); // If that tree is prompted.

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
GameControl game_control(const Game *game, const GdlString *name);
void game_end_input(Game *game);

// inventory.c
GameObject *game_item_in(const Game *game, const GdlString *slot); // NULL if it is empty.
bool game_give(Game *game, GdlString *slot, GameObject *item);     // False if there is no room.
void game_empty_slot_of(Game *game, const GameObject *item);
bool game_has_room_in(const Game *game, const GdlString *slot);

// levels.c
enum { GAME_NO_SUCH_LEVEL = -2 };
int game_level_with_key(const Game *game, const GdlString *key); // -1 for NULL.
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
