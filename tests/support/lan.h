// A server and its guests in one process, on 127.0.0.1, by a clock that the test moves. Every
// function fails the test if it cannot do its job.
#ifndef TESTS_SUPPORT_LAN_H
#define TESTS_SUPPORT_LAN_H
#include "net/guest/guest.h"
#include "net/server/server.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#define TEST_LOOPBACK "127.0.0.1"
#define TEST_LAN_GAME "game/lan.gdl"
#define TEST_LAN_WORLD "lan.world"

// Writes TEST_LAN_GAME, with `more` at its end, and the file that it includes. A player walks on
// a plain. It has TEST_BRICKS in its "Bricks". In each tick, "Lay" puts one in the ground at
// test_brick_cell, and counts it in "Laid"; "Give" puts one in the level's "Chest", and "Take"
// takes one out. "Win" ends the game.
enum { TEST_BRICKS = 2000 };
void test_write_lan_game(const char *more);
// `row` is the player's "Row", which it gets with its first brick.
static inline CoreCell test_brick_cell(int row, int laid) {
    return core_cell(laid % 32, -2 - laid / 32, 2 * row);
}
int test_count_bricks(const EngineScene *scene, int row);
// Of a player who is present, or of the level for GAME_NO_PLAYER.
double test_lan_number(EngineGameSession *session, int player, const char *attribute);

typedef struct {
    NetGuest *net; // NULL if the place is free.
    NetGuestState state;
    CoreError error;
    bool is_frozen;   // It is not polled, as if it had been killed.
    bool is_watching; // In place of ticking.
} TestCaller;

enum { TEST_MAX_CALLERS = 8 };

typedef struct {
    void *folder;
    double now;
    bool is_unsaved; // It has no world file.
    size_t memory;   // The budget of the server and of each guest, or 0 for the usual.
    EngineScene *scene;
    EngineGameSession *session;
    NetServer *server;
    TestCaller guests[TEST_MAX_CALLERS];
} TestLan;

// A cmocka setup and teardown. The game has been written, and is not served.
int test_lan_start(void **state);
int test_lan_end(void **state);
#define test_on_lan(test) cmocka_unit_test_setup_teardown(test, test_lan_start, test_lan_end)

// Its key is host.key. An earlier server is closed first, with nothing saved.
TestLan *test_lan_serve(TestLan *lan, NetServerOptions options);
void test_lan_stop(TestLan *lan);
void test_lan_step(TestLan *lan, int ticks);
void test_lan_wait(TestLan *lan, int tick, const char *condition); // A step, unless too many.
#define test_lan_until(lan, condition)                                                             \
    for (int waited = 0; !(condition); waited++) test_lan_wait(lan, waited, #condition)

// The user has the key USER.key, and the cache USER.cache. `invite` is NULL for the server's.
TestCaller *test_lan_call(TestLan *lan, const char *invite, const char *user, const char *name);
TestCaller *test_lan_join(TestLan *lan, const char *user, const char *name); // Until it plays.
void test_lan_leave(TestLan *lan, TestCaller *guest);
// Waits until it is gone, checks the reason, and frees its place.
void test_lan_expect_gone(TestLan *lan, TestCaller *guest, const char *reason);
void test_lan_settle(TestLan *lan);
bool test_room_has_line(const NetRoom *room, const char *text); // As net_line_text gives it.

EngineGameSession *test_caller_session(const TestCaller *guest);
void test_caller_send(const TestCaller *guest, GameInputKind kind, const char *text, double value);
void test_caller_hold(TestLan *lan, const TestCaller *guest, const char *button, int ticks);
#endif
