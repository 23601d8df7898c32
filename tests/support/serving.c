#include "tests/support/serving.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Should the test crash, its processes end too.
#define MORTAL "setpriv", "--pdeathsig", "KILL"
#define AT_HOME "unset XDG_DATA_HOME XDG_CACHE_HOME; export HOME=$PWD/$1; "

int test_server_start(void **state) {
    TestServer *server = calloc(1, sizeof *server);
    void *lan = NULL;
    *state = server;
    if (!server || test_lan_start(&lan) != 0 || mkfifo("orders", 0600) != 0) return -1;
    server->lan = lan;
    server->orders = fopen("orders", "r+e");
    return server->orders ? 0 : -1;
}

int test_server_end(void **state) {
    TestServer *server = *state;
    void *lan = server->lan;
    test_process_stop(&server->process, SIGKILL);
    for (size_t i = 0; i < CORE_COUNT(server->guests); i++)
        test_process_stop(&server->guests[i], SIGKILL);
    (void)fclose(server->orders);
    free(server);
    return test_lan_end(&lan);
}

TestServer *test_serve(TestServer *server, const char *scene) {
    char port[8];
    (void)snprintf(port, sizeof port, "%d", (uint16_t)server->port);
    server->process = test_start(MORTAL, "sh", "-c",
                                 AT_HOME "exec \"$0\" serve \"$2\" --world " TEST_LAN_WORLD
                                         " --bind " TEST_LOOPBACK " --port $3 <orders",
                                 VOXKILN_BINARY, "host", scene, port);
    test_server_await(server, "\n", 1);
    char *out = test_read_so_far(server->process.out_file);
    (void)snprintf(server->invite.text, sizeof server->invite.text, "%.*s", (int)strcspn(out, "\n"),
                   out);
    free(out);
    NetInvite invite;
    assert_true(net_invite_parse(server->invite.text, &invite, &(CoreError){0}));
    assert_string_equal(invite.address, TEST_LOOPBACK);
    server->port = invite.port;
    return server;
}

void test_server_order(const TestServer *server, const char *line) {
    assert_true(fprintf(server->orders, "%s\n", line) > 0 && fflush(server->orders) == 0);
}

static bool has_printed(const TestServer *server, const char *text, int count) {
    const bool has_ended = test_process_has_ended(&server->process);
    if (test_count_so_far(server->process.out_file, text) >= count) return true;
    if (has_ended) fail_msg("the server ended: %s", test_read_so_far(server->process.err_file));
    return false;
}

void test_server_await(const TestServer *server, const char *text, int count) {
    test_wait_until(has_printed(server, text, count));
}

void test_server_terminate(TestServer *server) {
    assert_int_equal(kill(server->process.id, SIGTERM), 0);
    test_process_wait(&server->process);
    const TestProcess ended = server->process;
    server->process = (TestProcess){0};
    assert_outcome(ended, 0, server->invite.text);
}

TestProcess test_caller_start(const char *invite, const char *user, const char *name,
                              const char *more) {
    char script[1024];
    (void)snprintf(script, sizeof script, AT_HOME "exec \"$0\" run --join \"$2\" --name \"$3\" %s",
                   more);
    return test_start(MORTAL, "sh", "-c", script, VOXKILN_BINARY, user, invite, name);
}

TestProcess test_caller_run(const char *invite, const char *user, const char *name,
                            const char *more) {
    TestProcess process = test_caller_start(invite, user, name, more);
    test_process_wait(&process);
    return process;
}
