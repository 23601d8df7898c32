// Every built-in and every event of the engine, one row each. The rows are in table/.
#include "gdl/behavior/builtins.h"
#include "gdl/behavior/pure.h"
#include "gdl/behavior/sounds.h"

// clang-format off
#define ANY(word) {word, .types = GDL_TYPE_ANY}
#define NUMBER(word) {word, .types = GDL_TYPE_NUMBER}
#define TEXT(word) {word, .types = GDL_TYPE_STRING}
#define STRING(word, what) {word, .types = GDL_TYPE_STRING, .naming = (what)}
#define POSITION {"position", .types = GDL_TYPE_POSITION}
#define TARGET {"target", .types = GDL_TYPE_OBJECT | GDL_TYPE_POSITION}
#define FLAG {"flag", .types = GDL_TYPE_STRING, .naming = GDL_NAMES_READ_ATTRIBUTE, .is_optional = true}
#define NEIGHBOURS STRING("kind", GDL_NAMES_KIND), NUMBER("radius"), FLAG
#define MAYBE(word, what) {word, .types = (what), .is_optional = true}
#define VECTOR(word) {word, .types = GDL_TYPE_POSITION}
#define ROUNDED {"x", .types = GDL_TYPE_NUMBER | GDL_TYPE_POSITION}
#define SHOWN {"text", .types = GDL_TYPE_ANY & ~GDL_TYPE_NONE}
#define COLOR {"color", .types = GDL_TYPE_STRING, .naming = GDL_NAMES_COLOR, .is_optional = true}
#define SPRAY TARGET, STRING("color", GDL_NAMES_PAINT), MAYBE("count", GDL_TYPE_NUMBER), MAYBE("speed", GDL_TYPE_NUMBER)
#define BLAST_RADIUS {"radius", .types = GDL_TYPE_NUMBER, .most = GDL_MAX_BLAST_RADIUS}
#define MAYBE_WITHIN(word, low, high) {word, .types = GDL_TYPE_NUMBER, .is_optional = true, .least = (low), .most = (high)}
#define SOUND STRING("name", GDL_NAMES_SOUND), MAYBE_WITHIN("pitch", GDL_LEAST_PITCH, GDL_MOST_PITCH), MAYBE_WITHIN("volume", 0, GDL_MOST_VOLUME)
#define DAMAGE_LOOK {"look", .types = GDL_TYPE_STRING, .naming = GDL_NAMES_DAMAGE_LOOK, .is_optional = true}
#define OBJECT_OR_CELL (GDL_TYPE_OBJECT | GDL_TYPE_POSITION)
// clang-format on

const GdlBuiltin gdl_builtins[] = {
// clang-format off
#include "gdl/behavior/table/objects.inc"
#include "gdl/behavior/table/senses.inc"
#include "gdl/behavior/table/movement.inc"
#include "gdl/behavior/table/fixtures.inc"
#include "gdl/behavior/table/player.inc"
#include "gdl/behavior/table/players.inc"
#include "gdl/behavior/table/stacks.inc"
#include "gdl/behavior/table/hud.inc"
#include "gdl/behavior/table/camera.inc"
#include "gdl/behavior/table/screens.inc"
#include "gdl/behavior/table/face.inc"
#include "gdl/behavior/table/level.inc"
#include "gdl/behavior/table/effects.inc"
#include "gdl/behavior/table/maths.inc"
#include "gdl/behavior/table/lists.inc"
#include "gdl/behavior/table/definitions.inc"
#include "gdl/behavior/table/trees.inc"
    // clang-format on
    {0},
};

const GdlEventInfo gdl_engine_events[GDL_ENGINE_EVENT_COUNT] = {
    [GDL_EVENT_SPAWNED] = {"Spawned", "The object is new", "Whoever spawned it, or None",
                           "The `value` of `Spawn`"},
    [GDL_EVENT_DAMAGED] = {"Damaged", "`Hurt` is called on it, or falling cells hit it",
                           "Who hurt it, or None", "The amount"},
    [GDL_EVENT_USED] = {"Used",
                        "The player presses \"Use\" while aiming at it, within the player's "
                        "\"Reach\"; or a walker reaches its [passage](physics.md#routes)",
                        "Who used it", "None"},
    [GDL_EVENT_TOUCHED] = {"Touched", "It starts to touch another object", "The other object",
                           "None"},
    [GDL_EVENT_LANDED] = {"Landed", "It hits the ground", "None", "Its speed"},
    [GDL_EVENT_ENTERED] = {"Entered", "A level is entered: sent to the level, then the player",
                           "None", "The level's name"},
    [GDL_EVENT_BROKEN] = {"Broken", "It has become cells, and loses the first of them", "None",
                          "That cell"},
    [GDL_EVENT_SCREEN_OPENED] = {"ScreenOpened", "It is a player, and a screen has opened", "None",
                                 "The screen's name"},
    [GDL_EVENT_SCREEN_CLOSED] =
        {"ScreenClosed", "It is a player, and its screen has closed, or made way for another",
         "None", "The screen's name"},
    [GDL_EVENT_JOINED] = {"Joined", "The player joins a game that has begun, or comes back to it",
                          "None", "True if it starts as new"},
    [GDL_EVENT_LEFT] = {"Left", "The player is about to go away", "None", "None"},
};

const GdlEventInfo gdl_cell_events[GDL_CELL_EVENT_COUNT] = {
    [GDL_CELL_PLACED] = {"Placed", "A cell has become this voxel", "Whose tree did it, or None",
                         "How: \"set\", \"burst\", \"fall\", \"flow\" or \"edit\""},
    [GDL_CELL_REMOVED] = {"Removed",
                          "A cell has ceased to be this voxel, other than by starting to fall",
                          "Whose tree did it, or None", "How"},
    [GDL_CELL_NEIGHBOR_CHANGED] = {"NeighborChanged", "A cell that shares a face with it changes",
                                   "That cell", "How"},
    [GDL_CELL_USED] = {"Used",
                       "The player presses \"Use\" while aiming at it, within the player's "
                       "\"Reach\"",
                       "Who used it", "None"},
    [GDL_CELL_STEPPED_ON] = {"SteppedOn", "An object comes to stand on it, or its feet enter it",
                             "The object", "How many are on it now"},
    [GDL_CELL_STEPPED_OFF] = {"SteppedOff", "That object leaves, sleeps or is removed",
                              "The object, or None", "How many are on it now"},
    [GDL_CELL_RANDOM_TICK] = {"RandomTick", "Now and then, near a player", "None", "None"},
};

const char *const gdl_damage_looks[] = {"Heat", "Cracks", NULL};
