// Plays a game as a person does: it looks at the objects, and sends ordinary input events, which
// can be recorded. Every function fails the test if it cannot do its job.
#ifndef TESTS_SUPPORT_BOT_H
#define TESTS_SUPPORT_BOT_H
#include "engine/session/session.h"
#include "tests/support/objects.h"

typedef struct {
    EngineScene *scene;
    EngineGameSession *session;
    Game *game;
} TestBot;

// `record` is the input file to write, or NULL. It is put in place by test_bot_stop.
TestBot test_bot_start(const char *scene, uint64_t seed, const char *record);
void test_bot_stop(TestBot *bot);

void test_bot_run(TestBot *bot, int ticks);
void test_bot_wait(TestBot *bot, double seconds);
double test_bot_seconds(const TestBot *bot); // Since the start.

// What it sees. `kinds` lists names exactly, with a space between: "Sheep MoonSheep".

enum { TEST_MAX_SEEN = 256 };

typedef struct {
    GameObjectInfo at[TEST_MAX_SEEN]; // Oldest first.
    int count;
} TestSeen;

GameObjectInfo test_bot_self(const TestBot *bot);
TestSeen test_bot_see(const TestBot *bot, const char *kinds); // Those that are awake.
// Fills `nearest`, and returns the distance to it, or else infinity.
double test_bot_nearest(const TestBot *bot, const char *kinds, GameObjectInfo *nearest);
// An attribute: a number, 1 or 0 for a truth, the number of an object's id, or else NAN.
double test_bot_number(const TestBot *bot, GameId object, const char *attribute);
double test_bot_own(const TestBot *bot, const char *attribute); // The player's.
GameId test_bot_item(const TestBot *bot, const char *slot);

// What it does. A button or an axis stays as it is until it is set again.

void test_bot_hold(TestBot *bot, const char *button, bool is_held);
void test_bot_set_axis(TestBot *bot, const char *axis, double value);
// These two take a tick. A turn is of at most `most_degrees`, and says whether that was enough.
void test_bot_tap(TestBot *bot, const char *button);
bool test_bot_turn_to(TestBot *bot, CoreVec3 target, double most_degrees);
// Walks along a direction in the world, whichever way it faces. Zero stops it.
void test_bot_walk(TestBot *bot, CoreVec3 direction);
#endif
