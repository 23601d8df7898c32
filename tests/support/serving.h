// `voxkiln serve` and `voxkiln run --join` as processes, on 127.0.0.1.
#ifndef TESTS_SUPPORT_SERVING_H
#define TESTS_SUPPORT_SERVING_H
#include "net/keys/invite.h"
#include "tests/support/desktop.h"
#include "tests/support/lan.h"

typedef struct {
    TestLan *lan; // For its folder, and for guests in this process.
    TestProcess process, guests[4];
    FILE *orders;
    NetInviteText invite;
    int port; // Of the last server, which the next one takes too.
} TestServer;

// A cmocka setup and teardown. The LAN's game has been written, and is not served.
int test_server_start(void **state);
int test_server_end(void **state);
#define test_with_server(test)                                                                     \
    cmocka_unit_test_setup_teardown(test, test_server_start, test_server_end)

TestServer *test_serve(TestServer *server,
                       const char *scene); // In TEST_LAN_WORLD, until it listens.
void test_server_order(const TestServer *server, const char *line);
// Waits until it has printed the text so many times.
void test_server_await(const TestServer *server, const char *text, int count);
void test_server_terminate(TestServer *server); // It must end well.

// The user's home is the folder of that name. `more` is more of the command line, for a shell.
TestProcess test_caller_start(const char *invite, const char *user, const char *name,
                              const char *more);
TestProcess test_caller_run(const char *invite, const char *user, const char *name,
                            const char *more);
#endif
