#include "core/os/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// On the clock, for each second of the processor. It ends a child that waits for a lock which
// another thread held as it was made.
enum { PATIENCE = 30 };

static uint64_t address_space_in_use(void) {
    char text[64] = "";
    int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0) return 0;
    ssize_t size = read(file, text, sizeof text - 1);
    (void)close(file);
    return size > 0 ? strtoull(text, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE) : 0;
}

// The host's handlers, dumps and streams are for the host's own faults.
static void cut_off(int kept) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGXCPU, SIGALRM};
    sigset_t set;
    (void)sigemptyset(&set);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        (void)signal(faults[i], SIG_DFL);
        (void)sigaddset(&set, faults[i]);
    }
    (void)sigprocmask(SIG_UNBLOCK, &set, NULL);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (stream != kept) (void)close(stream);
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    (void)setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0});
}

bool core_child_start(CoreChild *child, CoreChildJob *run, int variant, CoreBytes input) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return false;
    *child = (CoreChild){.id = fork(), .channel = ends[0]};
    if (child->id == 0) {
        (void)close(ends[0]);
        CoreChild parent = {.channel = ends[1], .memory_at_start = address_space_in_use()};
        cut_off(ends[1]);
        run(&parent, variant, input);
        _exit(0);
    }
    int failure = errno;
    (void)close(ends[1]);
    if (child->id < 0) (void)close(ends[0]);
    errno = failure;
    return child->id > 0;
}

static void set_limit(int resource, uint64_t amount) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0) return;
    limit.rlim_cur = amount < limit.rlim_max ? amount : limit.rlim_max;
    (void)setrlimit(resource, &limit);
}

void core_child_limit(const CoreChild *parent, uint64_t seconds, uint64_t bytes) {
    set_limit(RLIMIT_CPU, seconds);
    (void)alarm((unsigned)(PATIENCE * seconds));
    if (parent->memory_at_start) set_limit(RLIMIT_AS, parent->memory_at_start + bytes);
}

bool core_child_send(const CoreChild *other, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count =
            send((int)other->channel, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

bool core_child_receive(const CoreChild *other, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = read((int)other->channel, (char *)bytes + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR)) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

bool core_child_finish(CoreChild *child) {
    int status = 0;
    // A host that reaps all children may have taken it, and its number may then be another's.
    if (waitpid((pid_t)child->id, &status, WNOHANG) == 0) {
        (void)kill((pid_t)child->id, SIGKILL);
        while (waitpid((pid_t)child->id, &status, 0) < 0 && errno == EINTR) continue;
    }
    (void)close((int)child->channel);
    return !WIFSIGNALED(status) || (WTERMSIG(status) != SIGXCPU && WTERMSIG(status) != SIGALRM);
}
