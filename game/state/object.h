// An object's components, which are plain data. The logic is in the other folders.
#ifndef GAME_STATE_OBJECT_H
#define GAME_STATE_OBJECT_H
#include "core/base/list.h"
#include "game/physics/steering.h"
#include "game/state/facts.h"
#include "game/state/fixture.h"
#include "gdl/behavior/machine.h"

typedef struct {
    GdlString *name;
    GdlDatum value;
} GameAttribute;

// In the order in which they were first set.
typedef struct {
    GameAttribute *at;
    int count, capacity;
} GameAttributes;

// What every object of one definition shares.
typedef struct {
    const GdlDefinition *definition;
    GdlString *name;
    GdlTypes type;
    int32_t number;
    GameAttributes attributes;
    GameBody body;
    CoreVec3 offset; // From the base of its body to its position.
    bool is_visible, is_traced, never_sleeps;
    bool shows_stack; // It has no look of its own, and is drawn as what is in its "Hand".
} GameKind;

// A kind as a save knows it. The text may lack it.
typedef struct {
    GdlKind keyword;
    GdlString *name; // Permanent.
} GameKindName;

typedef struct {
    bool is_rule;
    GdlString *name; // Permanent.
} GameMindLabel;

// The saved state of a tree that the text no longer has in that shape.
typedef struct {
    GameMindLabel label;
    CoreBytes bytes;
} GameShelvedMind;

typedef struct {
    GameShelvedMind *at;
    int count, capacity;
} GameShelvedMinds;

// How it wants to move in this tick.
typedef struct {
    double right, forward;
    CoreVec3 steer;
} GameIntent;

// Angles in degrees: pitch, yaw and roll.
typedef struct {
    CoreVec3 angles, target;
} GamePose;

// What is only drawn.
typedef struct {
    double yaw;    // Follows the object's smoothly.
    double stride; // The phase of its legs, in degrees.
    double gait;   // From 0 at rest to 1 in full swing.
    double sink;   // How far it is drawn below its position, just after stepping up.
} GameLook;

// Whose doing an object is. All but the game's outlast a restart. Saves hold these values.
typedef enum {
    GAME_MADE_BY_GAME,
    GAME_MADE_BY_PLAYER,
    GAME_MADE_BY_EITHER,
    GAME_MADE_BY_EITHER_EARLIER, // Before a restart. It makes way if the game spawns it again.
} GameMaker;

typedef struct GamePlayer GamePlayer;

typedef struct {
    GameId id;            // {0} for a level.
    const GameKind *kind; // NULL for a level.
    int level;            // Its number, GAME_CARRIED or GAME_AWAY.
    uint32_t order;       // Its place among all objects.
    bool is_removed, is_awake, is_hidden, is_aimable, never_sleeps;
    bool was_sleeper;   // At the last game_settle, or since then in their index.
    uint8_t maker;      // A GameMaker.
    double light_range; // 0 if it carries no light.

    CoreVec3 position;
    double yaw, pitch;
    CoreVec3 velocity; // As measured over the last tick.
    GameIntent intent;
    GameBody body;

    GameAttributes attributes;
    GdlMind mind;
    GdlMind *reactions; // Of the handlers and rules that have run for it.
    int reaction_count;

    GameId carrier;
    CoreVec3 carried_at;

    GameLook look, last_look;
    CoreVec3 last_position;
    int64_t flash_end; // A tick.
    GamePose *poses;   // NULL until it is posed: the whole model's, then each part's.
    int pose_count;    // Poses of parts that the text has lost are kept.
    GameSteering steering;
    uint64_t hidden_parts;     // A bit for each.
    GameFixture *fixture;      // NULL until it first becomes cells.
    GameShelvedMinds *shelved; // NULL if it has none.
    GamePlayer *player;        // Whose body it is, or whose inventory holds it. Otherwise NULL.
} GameObject;

enum { GAME_CARRIED = -1, GAME_AWAY = -3 }; // The second is for the object of a player who is.
// In an id, for an object that is kept but is not in memory. It names nothing, and is saved whole.
#define GAME_NO_SLOT UINT32_MAX

typedef struct {
    GameObject **at;
    int count, capacity;
} GameObjects;

static inline GdlDatum *game_find_attribute(const GameAttributes *attributes,
                                            const GdlString *name) {
    for (int i = 0; i < attributes->count; i++)
        if (attributes->at[i].name == name) return &attributes->at[i].value;
    return NULL;
}

static inline GameKindName game_name_of_kind(const GameKind *kind) {
    return (GameKindName){kind->definition->kind, kind->name};
}

static inline bool game_is_same_kind(GameKindName a, GameKindName b) {
    return a.keyword == b.keyword && a.name == b.name;
}

static inline uint64_t game_id_bits(GameId id) { return (uint64_t)id.number << 32 | id.slot; }
static inline GameId game_id_from_bits(uint64_t bits) {
    return (GameId){(uint32_t)bits, (uint32_t)(bits >> 32)};
}

// None for NULL.
static inline GdlDatum game_datum_of(const GameObject *object) {
    if (!object) return gdl_none();
    if (!object->kind) return (GdlDatum){.type = GDL_TYPE_LEVEL};
    return (GdlDatum){object->kind->type, .object = game_id_bits(object->id)};
}

// A static object's body turns with it. That of any other keeps to the grid.
static inline void game_set_yaw(GameObject *object, double yaw) {
    object->yaw = yaw;
    if (object->body.is_static || object->body.is_turned)
        game_body_turn(&object->body, object->body.is_static ? yaw : 0, object->kind->offset);
}

static inline bool game_is_player(const GameObject *object) {
    return object->kind && object->kind->type == GDL_TYPE_PLAYER;
}

static inline bool game_is_cells(const GameObject *object) {
    return object->fixture && object->fixture->is_cells;
}

static inline const GdlObject *game_syntax_of(const GameObject *object) {
    return object->kind->definition->object;
}
#endif
