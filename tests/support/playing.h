// Games played from text, through the session that the commands use. For tests in their own folder.
#ifndef TESTS_SUPPORT_PLAYING_H
#define TESTS_SUPPORT_PLAYING_H
#include "engine/session/session.h"
#include "game/inspect.h"
#include "tests/support/gdl_games.h"
#include "tests/support/objects.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

// Level Flat, whose top cells are Rock at y = -1, and the voxel Brick. It has no line break.
#define TEST_FLAT                                                                                  \
    "Voxel Rock = \"#888\" Voxel Brick = \"#B43\" "                                                \
    "Landscape Plain = Heightmap(Plane 0 Voxel(Rock) AirVoxel) "                                   \
    "Level Flat = (Landscape = Plain PlayerSpawnPoint = (0.5, 1, 0.5)) "
// A player 2 cells tall, whose eye is 1.5 above the ground, with these attributes.
#define TEST_PLAYER(attributes)                                                                    \
    " Player = (Appearance = (\"Height\" = 4 \"Scale\" = 0.5) "                                    \
    "Camera = (\"Center\" = (0, -0.5, 0)) Attr = (" attributes ")) "

typedef struct {
    EngineScene *scene;
    EngineGameSession *session;
    Game *game;
    TestText log;
    char *log_values;
    size_t log_read;
} TestPlay;

// Writes game.gdl and starts it. In the text, ' stands for ".
TestPlay *test_play(const char *format, ...) CORE_PRINTF(1, 2);
void test_write_game(const char *path, const char *text); // Likewise.
TestPlay *test_play_open(const EngineSceneOptions *options);
void test_play_close(TestPlay *play);

void test_play_ticks(TestPlay *play, int ticks);
void test_play_send(TestPlay *play, GameInputKind kind, const char *text, double value);
void test_play_tap(TestPlay *play, const char *button); // Presses it for one tick.
void test_play_reload(TestPlay *play, const char *text);

// The values that were logged since the last call, each followed by ';'.
const char *test_play_log(TestPlay *play);
#define assert_log(play, expected) assert_string_equal(test_play_log(play), expected)

int test_play_count(const TestPlay *play, const char *kind);
GameObjectInfo test_play_object(const TestPlay *play, const char *kind); // The oldest.
double test_play_number(const TestPlay *play, const char *kind, const char *attribute);
uint64_t test_play_hash(const TestPlay *play);
uint64_t test_printed_hash(TestProcess run); // Of a `run` that succeeded with no warning.
#endif
