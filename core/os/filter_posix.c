// NOLINTNEXTLINE(bugprone-reserved-identifier): for memfd_create and environ.
#define _GNU_SOURCE
#include "core/os/filter.h"

#include "core/os/descriptor.h"
#include "core/os/filter_errors.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// Returns an errno.
static int spawn(CoreFilter *filter, const char *const *arguments, const int streams[3]) {
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure) return failure;
    for (int stream = 0; stream < 3 && !failure; stream++)
        failure = posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    pid_t id = 0;
    if (!failure)
        failure =
            posix_spawnp(&id, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    filter->id = id;
    (void)posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool core_filter_start(CoreFilter *filter, const char *const *arguments, CoreOutput *output,
                       CoreError *error) {
    // Writing to a pipe that has closed would end a program that does not ignore SIGPIPE.
    int ends[2] = {-1, -1};
    *filter = (CoreFilter){arguments[0], .complaints = memfd_create("complaints", MFD_CLOEXEC)};
    const int failure =
        filter->complaints < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0
            ? errno
            : spawn(filter, arguments,
                    (const int[]){ends[1], fileno(output->stream), filter->complaints});
    core_descriptor_close(ends[1]);
    filter->input = ends[0];
    if (!failure) return true;
    core_descriptor_close(filter->input);
    core_descriptor_close(filter->complaints);
    return core_filter_fail_to_start(filter, failure, error);
}

bool core_filter_send(CoreFilter *filter, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count =
            send(filter->input, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

// -1 if it cannot be known, as in a program that ignores SIGCHLD.
static int await_end(CoreFilter *filter) {
    int status = -1;
    (void)shutdown(filter->input, SHUT_WR);
    while (waitpid((pid_t)filter->id, &status, 0) < 0 && errno == EINTR) continue;
    core_descriptor_close(filter->input);
    return status;
}

bool core_filter_finish(CoreFilter *filter, CoreError *error) {
    const int status = await_end(filter);
    if (status != -1 && WIFSIGNALED(status))
        return core_filter_report(filter, "signal", WTERMSIG(status), error);
    return core_filter_report(filter, "status", status == -1 ? status : WEXITSTATUS(status), error);
}

void core_filter_kill(CoreFilter *filter) {
    (void)kill((pid_t)filter->id, SIGKILL);
    (void)await_end(filter);
    core_descriptor_close(filter->complaints);
}
