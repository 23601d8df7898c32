// A bad network between one guest and a server, both on 127.0.0.1.
#ifndef TESTS_SUPPORT_RELAY_H
#define TESTS_SUPPORT_RELAY_H
#include "net/keys/invite.h"
#include "tests/support/testing.h"

typedef struct {
    uint64_t seed;
    double delay, jitter; // Seconds, each way. Jitter reorders.
    double loss, echoes;  // The shares of datagrams that are dropped, and that come twice.
} TestRelayOptions;

typedef struct TestRelay TestRelay;

TestRelay *test_relay_open(const char *invite, TestRelayOptions weather);
void test_relay_close(TestRelay *relay); // Accepts NULL.
const char *test_relay_invite(const TestRelay *relay);
void test_relay_poll(TestRelay *relay, double now);
int test_relay_lost_count(const TestRelay *relay);
bool test_relay_has_seen(const TestRelay *relay, const char *text); // In any datagram so far.
#endif
