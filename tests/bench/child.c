#include "tests/bench/child.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

bool bench_child_start(BenchChild *child, const char *const *words, CoreError *error) {
    int ends[2];
    if (fflush(stdout) != 0 || pipe(ends) != 0)
        return core_fail(error, "cannot make a pipe: %s", strerror(errno));
    (void)fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    pid_t id = fork();
    if (id == 0) {
        if (dup2(ends[1], STDOUT_FILENO) >= 0) execvp(words[0], (char *const *)words);
        perror(words[0]);
        _exit(1);
    }
    (void)close(ends[1]);
    if (id < 0) {
        (void)close(ends[0]);
        return core_fail(error, "cannot start %s", words[0]);
    }
    *child = (BenchChild){words[0], id, ends[0]};
    return true;
}

size_t bench_child_read(BenchChild *child, void *bytes, size_t count) {
    size_t done = 0;
    while (done < count) {
        ssize_t got = read(child->output, (char *)bytes + done, count - done);
        if (got <= 0) break;
        done += (size_t)got;
    }
    return done;
}

bool bench_child_finish(BenchChild *child, CoreError *error) {
    if (child->id == 0) return true;
    int status = 1;
    (void)close(child->output);
    (void)waitpid(child->id, &status, 0);
    child->id = 0;
    return status == 0 || core_fail(error, "%s failed", child->program);
}

bool bench_child_relay(const char *const *words, CoreError *error) {
    BenchChild child = {0};
    if (!bench_child_start(&child, words, error)) return false;
    for (char letter; bench_child_read(&child, &letter, 1);) putchar(letter);
    return bench_child_finish(&child, error);
}
