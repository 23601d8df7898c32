// What guests cost a server beyond its game, and what they are sent, as they walk, dig and build
// over a link of 150 ms that loses one message in twenty.
#include "game/systems/systems.h"
#include "tests/bench/bench.h"
#include "tests/support/party.h"

#include <stdio.h>
#include <time.h>

enum { FEW = 8, MANY = 64, SPACING = 1000, SETTLING_TICKS = 240, TIMED_TICKS = 600 };

static const BenchView PARTIES[] = {
    {"guests-sheeponia-together", .scene = "sheeponia"},
    {"guests-sheeponia-apart", .scene = "sheeponia"},
    {"guests-homestead-together", .scene = "homestead"},
    {"guests-homestead-apart", .scene = "homestead"},
};

typedef struct {
    double game_ms, sharing_ms, worst_sharing_ms; // A tick.
    double down, most_down, up;                   // In bytes a second.
} Cost;

static double thread_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static void scatter(const TestGuest *guest) {
    Game *game = guest->party->game;
    GameObject *body = test_server_body(guest);
    const int row = guest->player / FEW;
    CoreVec3 place = core_vec3_add(body->position,
                                   core_vec3(SPACING * (guest->player % FEW), 300, SPACING * row));
    game_find_ground(game, place, &place);
    game_teleport(game, body, core_vec3_add(place, core_vec3(0, 2, 0)));
}

static bool tick(TestParty *party, int count, TestRandom *random, Cost *cost, CoreError *error) {
    for (int player = 0; player < count; player++)
        if (engine_replica_is_ready(party->guests[player]->replica))
            test_guest_wander(party->guests[player], random);
    test_party_tick_guests(party);
    const double start = thread_ms();
    test_party_deliver(party);
    if (!engine_mirror_take_input(party->mirror, error)) return false;
    const double game_start = thread_ms();
    if (!engine_game_tick(party->session, error)) return false;
    const double game_ms = thread_ms() - game_start;
    if (!engine_mirror_publish(party->mirror, error)) return false;
    const double sharing_ms = thread_ms() - start - game_ms;
    party->ticks++;
    cost->game_ms += game_ms / TIMED_TICKS;
    cost->sharing_ms += sharing_ms / TIMED_TICKS;
    cost->worst_sharing_ms = fmax(cost->worst_sharing_ms, sharing_ms);
    return game_outcome(party->game) == GAME_UNDECIDED || core_fail(error, "the game ended");
}

static bool play(const BenchView *view, int count, Cost *cost, CoreError *error) {
    TestParty *party = test_party_open(view->scene, NULL, TEST_FOUL, 1);
    TestRandom random = {1};
    bool is_played = true;
    for (int player = 0; player < count; player++) {
        const TestGuest *guest = test_party_invite(party, player);
        if (strstr(view->name, "apart")) scatter(guest);
    }
    for (int i = 0; is_played && i < SETTLING_TICKS; i++)
        is_played = tick(party, count, &random, &(Cost){0}, error);
    for (int player = 0; player < count; player++)
        party->guests[player]->down.bytes = party->guests[player]->up.bytes = 0;
    for (int i = 0; is_played && i < TIMED_TICKS; i++)
        is_played = tick(party, count, &random, cost, error);
    for (int player = 0; player < count; player++) {
        const double share = (double)GAME_TICKS_PER_SECOND / TIMED_TICKS;
        const double down = (double)party->guests[player]->down.bytes * share;
        cost->down += down / count;
        cost->most_down = fmax(cost->most_down, down);
        cost->up += (double)party->guests[player]->up.bytes * share / count;
    }
    test_party_close(party);
    return is_played;
}

bool bench_guests(const BenchOptions *options, CoreError *error) {
    printf("| Game | Guests | Game, ms | Sharing, ms | Both, against 8 | Worst sharing, ms | "
           "Down, KB/s | Most down | Up |\n"
           "|---|--:|--:|--:|--:|--:|--:|--:|--:|\n");
    for (const BenchView *view = PARTIES; view < PARTIES + CORE_COUNT(PARTIES); view++) {
        double few_ms = 0;
        for (int count = FEW; count <= MANY && bench_wants(options, view); count *= MANY / FEW) {
            Cost cost = {0};
            if (!play(view, count, &cost, error)) return false;
            if (count == FEW) few_ms = cost.game_ms + cost.sharing_ms;
            printf("| %s | %d | %.2f | %.2f | %.1f | %.1f | %.1f | %.1f | %.1f |\n", view->name,
                   count, cost.game_ms, cost.sharing_ms, (cost.game_ms + cost.sharing_ms) / few_ms,
                   cost.worst_sharing_ms, cost.down / 1000, cost.most_down / 1000, cost.up / 1000);
        }
    }
    return true;
}
