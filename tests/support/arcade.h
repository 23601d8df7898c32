// A game being played with SDL's events, and no window.
#ifndef TESTS_SUPPORT_ARCADE_H
#define TESTS_SUPPORT_ARCADE_H
#include "app/input/devices.h"
#include "app/window/game/sight.h"
#include "tests/support/forms.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#define TEST_GAME "game.gdl"

// Writes TEST_GAME, with `more` at its end. On a plain, the player faces a red Post five cells to
// the north, and counts "Shots" and "Held" ticks of Fire. The buttons "Win", "Lose" and "Tie" (at
// first R, L and T) end the game, and "Moon" (M) loads a level.
void test_write_arcade(const char *more);

typedef struct {
    void *folder;
    EngineScene *scene;
    UiTypeface typeface;
    AppDevices devices;
    AppGameplay gameplay;
    AppGameplayNews news; // Of the last frame.
} TestArcade;

// A cmocka setup and teardown. The game has been written, and not opened.
int test_arcade_start(void **state);
int test_arcade_end(void **state);
#define test_in_arcade(test)                                                                       \
    cmocka_unit_test_setup_teardown(test, test_arcade_start, test_arcade_end)

// In my.world, with keys.txt. An earlier game is finished, saved and closed first.
TestArcade *test_arcade_open(void **state, EngineGameOptions options);
void test_arcade_close(TestArcade *arcade);
void test_arcade_reload(TestArcade *arcade, const char *more); // NULL leaves the file as it is.

void test_arcade_send(TestArcade *arcade, SDL_Event event);
void test_arcade_key(TestArcade *arcade, SDL_Scancode key, bool is_down);
void test_arcade_type(TestArcade *arcade, const SDL_Scancode *keys); // And a frame of no time.
#define test_type(arcade, ...) test_arcade_type(arcade, (const SDL_Scancode[]){__VA_ARGS__, 0})
void test_arcade_frame(TestArcade *arcade, double seconds);
void test_arcade_ticks(TestArcade *arcade, int count);   // A frame for each.
void test_arcade_click(TestArcade *arcade, UiArea area); // In its middle, and a frame of no time.

Game *test_arcade_game(const TestArcade *arcade);
GameObjectInfo test_arcade_player(const TestArcade *arcade);
double test_arcade_attribute(const TestArcade *arcade, const char *name); // Of the player.
uint64_t test_arcade_hash(const TestArcade *arcade);
#endif
