#include "tests/support/relay.h"

#include "core/base/list.h"
#include "tests/support/lan.h"

#include <enet/enet.h>
#include <stdlib.h>

typedef struct {
    double due;
    ENetAddress to;
    size_t size;
    uint8_t bytes[1500];
} Datagram;

typedef struct {
    Datagram *at;
    int count, capacity;
} Datagrams;

struct TestRelay {
    TestRelayOptions weather;
    TestRandom random;
    ENetSocket socket;
    ENetAddress server, guest;
    NetInviteText invite;
    Datagrams waiting, seen;
    int lost_count;
};

TestRelay *test_relay_open(const char *invite, TestRelayOptions weather) {
    TestRelay *relay = calloc(1, sizeof *relay);
    NetInvite parsed;
    ENetAddress own = {0};
    assert_non_null(relay);
    assert_true(net_invite_parse(invite, &parsed, &(CoreError){0}));
    assert_int_equal(enet_address_set_host_ip(&own, TEST_LOOPBACK), 0);
    *relay = (TestRelay){weather,
                         {weather.seed},
                         enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM),
                         .server = {own.host, (enet_uint16)parsed.port}};
    assert_int_equal(enet_socket_bind(relay->socket, &own), 0);
    assert_int_equal(enet_socket_get_address(relay->socket, &own), 0);
    assert_int_equal(enet_socket_set_option(relay->socket, ENET_SOCKOPT_NONBLOCK, 1), 0);
    parsed.port = own.port;
    relay->invite = net_invite_text(&parsed);
    return relay;
}

void test_relay_close(TestRelay *relay) {
    if (!relay) return;
    enet_socket_destroy(relay->socket);
    free(relay->waiting.at);
    free(relay->seen.at);
    free(relay);
}

const char *test_relay_invite(const TestRelay *relay) { return relay->invite.text; }
int test_relay_lost_count(const TestRelay *relay) { return relay->lost_count; }

static bool take_datagram(TestRelay *relay, double now) {
    const TestRelayOptions *weather = &relay->weather;
    Datagram datagram;
    ENetAddress from;
    ENetBuffer buffer = {.data = datagram.bytes, .dataLength = sizeof datagram.bytes};
    const int size = enet_socket_receive(relay->socket, &from, &buffer, 1);
    if (size <= 0) return false;
    if (from.port != relay->server.port) relay->guest = from;
    datagram.to = from.port == relay->server.port ? relay->guest : relay->server;
    datagram.size = (size_t)size;
    datagram.due = now;
    assert_true(CORE_APPEND(relay->seen, datagram));
    const double fate = test_random_real(&relay->random, 0, 1);
    const int copies = fate < weather->loss ? 0 : 1 + (fate > 1 - weather->echoes);
    relay->lost_count += copies == 0;
    for (int i = 0; i < copies; i++) {
        datagram.due =
            now + weather->delay + test_random_real(&relay->random, -1, 1) * weather->jitter;
        assert_true(CORE_APPEND(relay->waiting, datagram));
    }
    return true;
}

void test_relay_poll(TestRelay *relay, double now) {
    while (take_datagram(relay, now)) {
    }
    int kept = 0;
    for (int i = 0; i < relay->waiting.count; i++) {
        Datagram *datagram = &relay->waiting.at[i];
        const ENetBuffer buffer = {.data = datagram->bytes, .dataLength = datagram->size};
        if (datagram->due > now)
            relay->waiting.at[kept++] = *datagram;
        else
            (void)enet_socket_send(relay->socket, &datagram->to, &buffer, 1);
    }
    relay->waiting.count = kept;
}

bool test_relay_has_seen(const TestRelay *relay, const char *text) {
    for (int i = 0; i < relay->seen.count; i++) {
        const Datagram *datagram = &relay->seen.at[i];
        for (size_t at = 0; at + strlen(text) <= datagram->size; at++)
            if (memcmp(datagram->bytes + at, text, strlen(text)) == 0) return true;
    }
    return false;
}
