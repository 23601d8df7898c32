// A game being played: all that a window or a command needs. For one thread, between frames.
#ifndef GAME_GAME_H
#define GAME_GAME_H
#include "core/cells/instance.h"
#include "core/math/camera.h"
#include "core/os/file.h"
#include "game/input.h"
#include "gdl/game.h"
#include "gdl/landscape/landscape.h"
#include "render/options.h"
#include "svo/edits/edits.h"
#include "svo/tree/heat.h"

enum { GAME_TICKS_PER_SECOND = 60 };

typedef struct Game Game;

// A level's cells. Both must last until another level is entered.
typedef struct {
    const GdlLandscape *landscape;
    SvoEdits *edits; // Over the landscape.
} GameGround;

// Names one of the records in which a game keeps what is out of memory.
typedef struct {
    const char *level; // A level's key, or NULL for the whole game.
    int tier;          // From 0 to GAME_RECORD_TIERS - 1.
    CoreCell place;
} GameRecordKey;

enum { GAME_RECORD_TIERS = 16 };

typedef struct {
    void *context;
    // What a level is saved under, whatever it is called.
    const char *(*level_key)(void *context, const GdlLevel *level);
    // An absent record has size 0. Keep those that are written together with the next game_save.
    bool (*read_record)(void *context, GameRecordKey key, CoreBytes *record, CoreError *error);
    bool (*write_record)(void *context, GameRecordKey key, const uint8_t *bytes, size_t size,
                         CoreError *error);
    // To migrate a save of world format 1: the caller destroys it. NULL on failure.
    GdlLandscape *(*compile_landscape)(void *context, const GdlLevel *level, CoreError *error);
} GameStorage;

// What a game asks of the program round it. Only `enter_level` is required.
typedef struct {
    void *context;
    // Called on creation, and in the tick that changes level. The game has let go of the last
    // level by then; whatever else reads it, such as a renderer's tree, must do so here.
    bool (*enter_level)(void *context, const GdlLevel *level, GameGround *ground, CoreError *error);
    // Carries out a GAME_INPUT_EDIT event, at the start of its tick.
    bool (*edit)(void *context, const char *command, CoreError *error);
    void (*warn)(void *context, const char *text);  // Ready for a terminal. Each comes once.
    void (*trace)(void *context, const char *line); // Likewise: from Log, and `traced_kind`.
} GameHost;

typedef struct {
    const GdlGame *definition;   // With no errors. It and the palette must outlive the game.
    CorePalette *palette;        // The definition's. A script may add colours to it.
    const GdlLevel *level;       // Where to be. NULL for the saved level,
    const GdlLevel *other_level; // or else this one, or else the first.
    uint64_t seed;
    size_t memory;           // The budget, in bytes, for the cells that physics keeps at hand.
    const char *traced_kind; // Of the objects whose nodes are traced, or "Level". May be NULL.
    GameHost host;
    GameStorage storage;
    // What game_save gave, or NULL to start afresh. The definition may have changed since, which is
    // how behaviour is reloaded: a tree that has changed shape starts again, new attributes are
    // added, and whatever the text has no place for is kept, unseen.
    const uint8_t *saved;
    size_t saved_size;
    bool starts_over; // Of the save, keep only what the player placed, and hot and falling cells.
} GameOptions;

// ODE, which tumbles clumps, cannot go on after a failed allocation. It will call this in place of
// malloc, which must not return without the memory.
void game_set_solver_allocator(void *(*allocate)(size_t size));

Game *game_create(const GameOptions *options, CoreError *error); // NULL on failure.
void game_destroy(Game *game);                                   // Accepts NULL.

// Reads `options->saved` and saves it again in today's form, with nothing played. A save of world
// format 1 needs that done under the text that it was made with. The host is not used.
bool game_migrate(const GameOptions *options, CoreBytes *saved, CoreError *error);

// Input takes effect in the next tick. Fails past GAME_MAX_CONTROLS names, or if an edit fails.
bool game_send_input(Game *game, const GameInputEvent *event, CoreError *error);
bool game_input_is_news(const Game *game, const GameInputEvent *event); // Would it change anything?
// Held buttons and axes are saved with the game. This gives an event that lets go of one of them.
bool game_input_to_release(const Game *game, GameInputEvent *event);
// Does nothing once there is an outcome. Fails if a script runs away (the error has its source
// line), or if memory or the world fails. The game then stays stopped, but can be drawn and saved.
bool game_tick(Game *game, CoreError *error);
bool game_check(const Game *game, CoreError *error); // False if it is stopped, as a new one may be.

typedef enum { GAME_UNDECIDED, GAME_WON, GAME_LOST, GAME_TIE } GameOutcome;

GameOutcome game_outcome(const Game *game);
const char *game_outcome_name(GameOutcome outcome); // "won", "lost", "tie", or NULL.
int64_t game_ticks(const Game *game);               // Since the world was new.
int64_t game_ticks_played(const Game *game);        // Since the last restart.
const GdlLevel *game_level(const Game *game);

// Writes the records that have changed, and gives all else but the cells, in the same bytes on
// every platform. Free with core_bytes_free.
bool game_save(Game *game, CoreBytes *saved, CoreError *error);
// Of all that is saved, and of the edits.
bool game_state_hash(Game *game, uint64_t *hash, CoreError *error);

// What to draw. `blend` runs from 0, the tick before the last, to 1, the last.

bool game_has_player(const Game *game); // Without one, the view is from the spawn point.
CoreCamera game_camera(Game *game, double blend, double fov);
// As if the player had turned by so many more degrees.
CoreCamera game_camera_turned(Game *game, double blend, double fov, double right, double up);
// What the player aims at: where the gaze meets a cell or an object, or else a point far along it.
CoreVec3 game_aim_point(Game *game, double blend);

typedef struct {
    const CoreInstance *instances; // They last until the next call, or the next tick.
    int count;
} GameDrawList;

// `is_players_view` says that the camera is game_camera: in first person, that hides the player and
// shows the item in hand, which comes first. False when out of memory.
bool game_draw_list(Game *game, double blend, bool is_players_view, GameDrawList *list);

// Adds to that list the sleeping objects that may show in this picture, given its light.
bool game_draw_sleepers(Game *game, const CoreCamera *camera, const RenderOptions *options,
                        GameDrawList *list);

// Sets the options' time of day, air, hot cells and carried lights. Those last until the next call
// or tick. False when out of memory.
bool game_light_picture(Game *game, double blend, RenderOptions *options);

// The level's hot cells, to be read at game_ticks. They last until the next tick.
const SvoHeat *game_heat(const Game *game);

typedef enum {
    GAME_CELL_DUG,    // By Level.SetVoxel.
    GAME_CELL_PLACED, // Likewise.
    GAME_CELL_HIT,    // By Level.Damage, or at an explosion's centre, and it held.
    GAME_CELL_BURST,
    GAME_CLUMP_LANDED, // Or bounced.
} GameHappeningKind;

typedef struct {
    GameHappeningKind kind;
    CoreVec3 position;
    CoreMaterialId material;
    double force; // The heat of a cell that was hit, the speed of a clump, and otherwise 1.
} GameHappening;

enum { GAME_MAX_HAPPENINGS = 256 }; // Of more than this, an even sample is kept.

typedef struct {
    const GameHappening *at;
    int count;
} GameHappenings;

// What happened to cells in the last tick, for particles and sound. It lasts until the next.
GameHappenings game_happenings(const Game *game);

typedef enum { GAME_HUD_TEXT, GAME_HUD_BAR, GAME_HUD_MESSAGE } GameHudKind;

// Texts and bars go in a corner, in this order. A message goes large, near the middle.
typedef struct {
    GameHudKind kind;
    const char *text; // UTF-8 from the game's file, so it may hold control codes. A bar's label.
    uint32_t color;   // 0xRRGGBB
    double fraction;  // Of a bar, how full it is; of a message, how opaque. From 0 to 1.
} GameHudItem;

enum { GAME_MAX_HUD_ITEMS = 32 };

typedef struct {
    GameHudItem items[GAME_MAX_HUD_ITEMS]; // Their texts last until the next tick.
    int count;
    double hurt_flash; // 1 as the player is hurt, fading to 0.
    double hit_marker; // Likewise, as the player hurts something.
} GameHud;

void game_hud(const Game *game, GameHud *hud);

// Looking at objects.

// Checked: once its object is removed, it names nothing. Numbers count up from 1 in order of
// spawning, and are never used again.
typedef struct {
    uint32_t slot, number; // {0} names nothing.
} GameId;

typedef struct {
    GameId id;
    const char *kind;
    CoreVec3 position;
    double yaw, pitch; // Degrees, as in core_vec3_from_angles.
    bool is_awake;
} GameObjectInfo;

GameId game_player(const Game *game);
// This level's objects that are in memory, in order of spawning. Carried items are not in it.
int game_object_count(const Game *game);
GameId game_object_at(const Game *game, int index);
bool game_object_info(const Game *game, GameId id, GameObjectInfo *info); // False if it is gone.
// The first object, other than the player, that a ray meets before any cell.
GameId game_pick(Game *game, CoreVec3 origin, CoreVec3 direction, double range);
// Its attributes, and the running branches of its trees with their source lines, as lines of
// printable text. What does not fit is left out. capacity >= 1.
void game_describe(const Game *game, GameId id, char *text, size_t capacity);
void game_describe_attributes(const Game *game, GameId id, char *text, size_t capacity); // Alone.
#endif
