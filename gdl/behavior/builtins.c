#include "gdl/behavior/builtins.h"

#include "core/text.h"

// clang-format off
#define ANY(word) {word, .types = GDL_TYPE_ANY}
#define NUMBER(word) {word, .types = GDL_TYPE_NUMBER}
#define TEXT(word) {word, .types = GDL_TYPE_STRING}
#define STRING(word, what) {word, .types = GDL_TYPE_STRING, .naming = (what)}
#define POSITION {"position", .types = GDL_TYPE_POSITION}
#define TARGET {"target", .types = GDL_TYPE_OBJECT | GDL_TYPE_POSITION}
#define FLAG {"flag", .types = GDL_TYPE_STRING, .is_optional = true}
#define NEIGHBOURS STRING("kind", GDL_NAMES_KIND), NUMBER("radius"), FLAG
// clang-format on

const GdlBuiltin gdl_builtins[] = {
    {"Attr", GDL_ROLE_QUERY, .receiver = GDL_TYPE_OBJECT | GDL_TYPE_LEVEL,
     .parameters = {TEXT("name")}, .result = GDL_TYPE_ANY, .summary = "An attribute, or None."},
    {"Position", GDL_ROLE_QUERY, .receiver = GDL_TYPE_OBJECT, .result = GDL_TYPE_POSITION,
     .summary = "Where the object's centre is."},
    {"DistanceTo", GDL_ROLE_QUERY, .receiver = GDL_TYPE_OBJECT, .parameters = {TARGET},
     .result = GDL_TYPE_FLOAT, .summary = "The distance to an object or a position."},
    {"Nearest", GDL_ROLE_QUERY, .receiver = GDL_TYPE_OBJECT, .parameters = {NEIGHBOURS},
     .result = GDL_TYPE_OBJECT,
     .summary = "The nearest other object of a kind, with the attribute `flag` true."},
    {"Count", GDL_ROLE_QUERY, .receiver = GDL_TYPE_OBJECT, .parameters = {NEIGHBOURS},
     .result = GDL_TYPE_INT, .summary = "How many such objects there are."},
    {"Centroid", GDL_ROLE_QUERY, .receiver = GDL_TYPE_OBJECT, .parameters = {NEIGHBOURS},
     .result = GDL_TYPE_POSITION, .summary = "The mean position of such objects."},
    {"Character.IsGrounded", GDL_ROLE_QUERY, .receiver = GDL_TYPE_OBJECT, .result = GDL_TYPE_BOOL,
     .summary = "Whether the object stands on something."},
    {"AimObject", GDL_ROLE_QUERY, .receiver = GDL_TYPE_OBJECT, .parameters = {NUMBER("range")},
     .result = GDL_TYPE_OBJECT, .summary = "The first object along its gaze."},
    {"AimVoxel", GDL_ROLE_QUERY, .receiver = GDL_TYPE_OBJECT, .parameters = {NUMBER("range")},
     .result = GDL_TYPE_POSITION, .summary = "The first solid cell along its gaze."},
    {"AimAir", GDL_ROLE_QUERY, .receiver = GDL_TYPE_OBJECT, .parameters = {NUMBER("range")},
     .result = GDL_TYPE_POSITION, .summary = "The cell before that solid cell."},
    {"Input.ButtonDown", GDL_ROLE_QUERY, .receiver = GDL_TYPE_PLAYER, .parameters = {TEXT("name")},
     .result = GDL_TYPE_BOOL, .summary = "Whether a button was pressed in this tick."},
    {"Input.Button", GDL_ROLE_QUERY, .receiver = GDL_TYPE_PLAYER, .parameters = {TEXT("name")},
     .result = GDL_TYPE_BOOL, .summary = "Whether a button is held."},
    {"Input.Axis", GDL_ROLE_QUERY, .receiver = GDL_TYPE_PLAYER, .parameters = {TEXT("name")},
     .result = GDL_TYPE_FLOAT, .summary = "The value of an axis."},
    {"Inventory", GDL_ROLE_QUERY, .receiver = GDL_TYPE_PLAYER, .parameters = {TEXT("slot")},
     .result = GDL_TYPE_ITEM, .summary = "The item in a slot."},
    {"IsVoxel", GDL_ROLE_QUERY, .receiver = GDL_TYPE_LEVEL,
     .parameters = {POSITION, STRING("name", GDL_NAMES_VOXEL)}, .result = GDL_TYPE_BOOL,
     .summary = "Whether a cell holds this voxel."},
    {"Heat", GDL_ROLE_QUERY, .receiver = GDL_TYPE_LEVEL, .parameters = {POSITION},
     .result = GDL_TYPE_FLOAT, .summary = "A cell's heat, from 0 to 1."},
    {"Light", GDL_ROLE_QUERY, .receiver = GDL_TYPE_LEVEL, .parameters = {POSITION},
     .result = GDL_TYPE_FLOAT, .summary = "A cell's light, from 0 to 1."},
    {"Random", GDL_ROLE_QUERY, .parameters = {NUMBER("low"), NUMBER("high")},
     .result = GDL_TYPE_NUMBER,
     .summary = "A number hashed from the seed, tick, object and place in the file."},

    {"SetAttr", GDL_ROLE_ACTION, .receiver = GDL_TYPE_OBJECT | GDL_TYPE_LEVEL,
     .parameters = {TEXT("name"), ANY("value")}, .summary = "Stores an attribute."},
    {"MoveX", GDL_ROLE_ACTION, .receiver = GDL_TYPE_OBJECT, .parameters = {NUMBER("speed")},
     .summary = "Moves right for this tick, in cells a second."},
    {"MoveZ", GDL_ROLE_ACTION, .receiver = GDL_TYPE_OBJECT, .parameters = {NUMBER("speed")},
     .summary = "Moves forward for this tick, in cells a second."},
    {"MoveY", GDL_ROLE_ACTION, .receiver = GDL_TYPE_OBJECT, .parameters = {NUMBER("speed")},
     .summary = "Sets the upward velocity, in cells a second."},
    {"Turn", GDL_ROLE_ACTION, .receiver = GDL_TYPE_OBJECT,
     .parameters = {NUMBER("yaw"), NUMBER("pitch")}, .summary = "Turns right and up, in degrees."},
    {"MoveTowards", GDL_ROLE_ACTION, .receiver = GDL_TYPE_OBJECT,
     .parameters = {TARGET, NUMBER("speed")},
     .summary = "Steers for one tick. A negative speed flees."},
    {"Wait", GDL_ROLE_ACTION, .parameters = {NUMBER("seconds")}, .by_itself = GDL_ANY_RESULT,
     .summary = "Keeps running until the time has passed."},
    {"SetVoxel", GDL_ROLE_ACTION, .receiver = GDL_TYPE_LEVEL,
     .parameters = {POSITION, STRING("name", GDL_NAMES_VOXEL)},
     .summary = "Fills or empties a cell."},
    {"Spawn", GDL_ROLE_ACTION, .receiver = GDL_TYPE_LEVEL,
     .parameters = {STRING("kind", GDL_NAMES_SPAWNED_KIND), POSITION},
     .summary = "Adds an NPC or an item."},
    {"Load", GDL_ROLE_ACTION, .receiver = GDL_TYPE_LEVEL,
     .parameters = {STRING("name", GDL_NAMES_LEVEL)},
     .summary = "Moves the player to another level."},
    {"Damage", GDL_ROLE_ACTION, .receiver = GDL_TYPE_LEVEL,
     .parameters = {POSITION, NUMBER("amount")},
     .summary = "Heats a cell by amount / Strength. It bursts at 1."},
    {"Explode", GDL_ROLE_ACTION, .receiver = GDL_TYPE_LEVEL,
     .parameters = {POSITION, NUMBER("radius"), NUMBER("amount")},
     .summary = "Damages a ball of cells, fading to nothing at the radius."},
    {"End", GDL_ROLE_ACTION, .receiver = GDL_TYPE_LEVEL,
     .parameters = {STRING("outcome", GDL_NAMES_OUTCOME)},
     .summary = "Ends the game as \"won\", \"lost\" or \"tie\"."},

    {"InfiniteLoop", GDL_ROLE_DECORATOR, .on_success = GDL_RUNNING, .on_failure = GDL_RUNNING,
     .summary = "Ticks its child once a tick, and never ends."},
    {"WaitForSuccess", GDL_ROLE_DECORATOR, .on_success = GDL_SUCCESS, .on_failure = GDL_RUNNING,
     .summary = "Runs until its child succeeds."},
    {"WaitForFailure", GDL_ROLE_DECORATOR, .on_success = GDL_RUNNING, .on_failure = GDL_FAILURE,
     .summary = "Runs until its child fails, and then fails."},
    {"Invert", GDL_ROLE_DECORATOR, .on_success = GDL_FAILURE, .on_failure = GDL_SUCCESS,
     .summary = "Swaps Success and Failure."},
    {"While", GDL_ROLE_DECORATOR, .parameters = {ANY("test")}, .on_success = GDL_SUCCESS,
     .on_failure = GDL_FAILURE, .by_itself = GDL_FAILURE,
     .summary = "Halts its child and fails once the test is false."},
    {"Timeout", GDL_ROLE_DECORATOR, .parameters = {NUMBER("seconds")}, .on_success = GDL_SUCCESS,
     .on_failure = GDL_FAILURE, .by_itself = GDL_FAILURE,
     .summary = "Halts its child and fails once the time has passed."},
    {"Cooldown", GDL_ROLE_DECORATOR, .parameters = {NUMBER("seconds")}, .on_success = GDL_SUCCESS,
     .on_failure = GDL_FAILURE, .by_itself = GDL_FAILURE,
     .summary = "Fails for this long after its child succeeds."},
    {"Once", GDL_ROLE_DECORATOR, .on_success = GDL_SUCCESS, .on_failure = GDL_FAILURE,
     .summary = "Repeats its child's final result until its parent ends or is halted."},
    {0},
};

const GdlBuiltin *gdl_builtin_find(const char *name) {
    size_t length = strlen(name);
    for (const GdlBuiltin *builtin = gdl_builtins; builtin->name; builtin++)
        if (core_text_equal_any_case(name, length, builtin->name)) return builtin;
    return NULL;
}

int gdl_builtin_parameter_count(const GdlBuiltin *builtin) {
    int count = 0;
    while (count < GDL_MAX_PARAMETERS && builtin->parameters[count].name) count++;
    return count;
}

static void append(char *text, const char *more) {
    strncat(text, more, GDL_SIGNATURE_BYTES - 1 - strlen(text));
}

void gdl_builtin_signature(const GdlBuiltin *builtin, char text[GDL_SIGNATURE_BYTES]) {
    text[0] = '\0';
    if (builtin->receiver & GDL_TYPE_NPC) append(text, "Self.");
    if (builtin->receiver == GDL_TYPE_PLAYER) append(text, "Player.");
    if (builtin->receiver == GDL_TYPE_LEVEL) append(text, "Level.");
    append(text, builtin->name);
    append(text, "(");
    for (int i = 0; i < gdl_builtin_parameter_count(builtin); i++) {
        const GdlParameter *parameter = &builtin->parameters[i];
        if (parameter->is_optional) append(text, "[");
        if (i > 0) append(text, ", ");
        append(text, parameter->name);
        if (parameter->is_optional) append(text, "]");
    }
    append(text, ")");
}
