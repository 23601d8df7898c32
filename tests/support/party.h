// A server and its guests in one process, joined by a seeded link that delays and loses messages.
// Every function fails the test if it cannot do its job.
#ifndef TESTS_SUPPORT_PARTY_H
#define TESTS_SUPPORT_PARTY_H
#include "engine/replica/mirror.h"
#include "engine/replica/replica.h"
#include "game/state/state.h"
#include "tests/support/testing.h"

typedef struct {
    double round_trip; // In ticks.
    double loss;
} TestWeather;

#define TEST_FAIR ((TestWeather){0})
#define TEST_FOUL ((TestWeather){9, 0.05}) // 150 ms.

typedef struct {
    double due;
    bool is_reliable;
    CoreBytes bytes;
} TestMessage;

// One way.
typedef struct {
    TestMessage *at;
    int count, capacity;
    double last_reliable;
    uint64_t bytes; // With the headers of a real link, and with what it sends again.
} TestLine;

typedef struct TestParty TestParty;

typedef struct {
    TestParty *party;
    int player; // On the server.
    EngineScene *scene;
    EngineReplica *replica;
    EngineGameSession *session;
    Game *game;
    TestLine down, up;
    bool is_idle; // It takes in news, but makes no input.
} TestGuest;

struct TestParty {
    EngineScene *scene;
    EngineGameSession *session;
    Game *game;
    EngineMirror *mirror;
    TestGuest *guests[GAME_MAX_PLAYERS]; // By player.
    TestWeather weather;
    TestRandom random;
    int64_t ticks;
    // May be NULL. Sees each message as it leaves.
    void (*tap)(void *context, bool is_down, bool is_reliable, CoreBytes message);
    void *tap_context;
};

TestParty *test_party_open(const char *scene, const char *world, TestWeather weather,
                           uint64_t seed);
// Of a game that is written to party.gdl, after the standard controls, a Player, the voxels Rock,
// Brick and Sand, and the landscape Flat: rock below y = 0. In the text, ' stands for ".
TestParty *test_party_write(const char *text, TestWeather weather, uint64_t seed);
void test_party_close(TestParty *party);

TestGuest *test_party_invite(TestParty *party, int player); // It is not ready yet.
TestGuest *test_party_join(TestParty *party, int player);   // Runs until it is.
void test_party_part(TestParty *party, int player);

// The steps of a tick.
void test_party_tick_guests(TestParty *party);
void test_party_deliver(TestParty *party); // To the server.
void test_party_tick_server(TestParty *party);
void test_party_run(TestParty *party, int ticks);
// With no more input, until every guest is settled and things have stopped being interpolated.
void test_party_settle(TestParty *party);

void test_guest_send(TestGuest *guest, GameInputKind kind, const char *text, double value);
void test_guest_tap(TestGuest *guest, const char *button);
void test_guest_wander(TestGuest *guest, TestRandom *random); // One tick's input, by chance.
void test_party_edit(TestParty *party, const char *format, ...) CORE_PRINTF(2, 3); // As the host.

GameObject *test_guest_body(const TestGuest *guest);  // In its own game,
GameObject *test_server_body(const TestGuest *guest); // and on the server.
const char *test_voxel_at(Game *game,
                          CoreCell cell); // With its pose. It lasts until the next call.
bool test_has_same_edits(const TestGuest *guest, CoreBox box);
#endif
