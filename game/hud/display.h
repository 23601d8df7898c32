// What scripts have set up for one player, beyond texts and bars: marks, styles, the camera and the
// pointer. A player who has none of it has no display, so it costs nothing and saves nothing.
#ifndef GAME_HUD_DISPLAY_H
#define GAME_HUD_DISPLAY_H
#include "game/hud/hud.h"
#include "game/state/state.h"

enum { GAME_MOST_GLIDE_TICKS = 3600 * GAME_TICKS_PER_SECOND, GAME_MOST_SHAKE = 45 };
#define GAME_FARTHEST_SPOT 0x1p31 // Past the world's edge.

// A place, or an object and where it last was.
typedef struct {
    uint32_t object; // Its number, or 0.
    CoreVec3 position;
} GameSpot;

// A HUD has one for each kind, name and object.
typedef struct {
    GameHudKind kind;
    GdlString *name, *text, *icon; // The last two may be NULL.
    uint32_t color;
    double value; // A bar's fraction, or else an item's `size`.
    GameSpot spot;
    int level; // Of the spot.
    bool is_paged_out;
    int64_t end; // A tick, or 0 if it stays.
} GameHudMark;

typedef struct {
    GdlString *name, *image, *text;
    GameHudStyle numbers; // It has no texts.
} GameNamedStyle;

// One thing about the camera, on its way from what it was to what a script has set.
typedef struct {
    bool is_set; // Otherwise it goes back to the player's own.
    GameSpot spot;
    CoreVec3 offset; // From the spot.
    CoreVec3 from;
    int64_t start, ticks;
    bool is_eased;
} GameGlide;

// The place is a position. The gaze is at a position, from a yaw and a pitch. A lens is three
// numbers that can be mixed: degrees, the height of a parallel view, and a share of the viewer's
// own degrees.
typedef enum {
    GAME_CAMERA_PLACE,
    GAME_CAMERA_GAZE,
    GAME_CAMERA_LENS,
    GAME_CAMERA_PARTS
} GameCameraPart;

typedef struct {
    double degrees;
    int64_t start, ticks;
} GameShake;

struct GameDisplay {
    GameHudMark marks[GAME_MAX_HUD_MARKS];
    int mark_count;
    GameNamedStyle styles[GAME_MAX_HUD_STYLES];
    int style_count;
    GameGlide camera[GAME_CAMERA_PARTS];
    GameShake shake;
    bool shows_pointer;

    // Not saved.
    int next_mark; // A search starts here, as scripts go through their marks in one order.
    int64_t told_shake;
    size_t told_size; // Of a guest's HUD, as its server wrote it.
    uint8_t told[];
};

GameDisplay *game_open_display(Game *game, GamePlayer *player); // NULL stops the game: no memory.

GameSpot game_spot_of(const Game *game, const GdlDatum *target);        // An object or a position.
const GameObject *game_object_at_spot(const Game *game, GameSpot spot); // NULL unless in memory.

// In place of its like, if there is one. False if there is no room.
bool game_put_mark(GameDisplay *display, const GameHudMark *mark);
// All that have the name, or only the object's if that is not 0. Accepts no display.
void game_remove_marks(GameDisplay *display, const GdlString *name, uint32_t object);

int game_find_style(const GameDisplay *display, const char *name); // Or -1. Accepts no display.
int64_t game_style_ticks(const GameDisplay *display, const GdlString *name); // 0 with no "Seconds".

// Each tick: spots follow their objects, and what has outlived its time or its object goes.
void game_tend_displays(Game *game);
void game_keep_display_strings(const GameDisplay *display); // From being swept. Accepts NULL.
#endif
