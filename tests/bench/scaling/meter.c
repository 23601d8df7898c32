// meter REPORT PROGRAM ARGUMENT... runs a program, and writes its processor time in microseconds
// and its peak memory in KB to REPORT. A child's peak starts at its parent's, so this is small.
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FAILED = 125 };

static long microseconds(struct timeval time) { return 1000000 * time.tv_sec + time.tv_usec; }

int main(int argc, char **argv) {
    pid_t child = argc > 2 ? fork() : -1;
    if (child == 0) {
        execv(argv[2], argv + 2);
        _exit(FAILED);
    }
    int status;
    struct rusage usage;
    if (child < 0 || waitpid(child, &status, 0) < 0 || getrusage(RUSAGE_CHILDREN, &usage) != 0)
        return FAILED;
    FILE *report = fopen(argv[1], "w");
    if (!report) return FAILED;
    (void)fprintf(report, "%ld %ld\n", microseconds(usage.ru_utime) + microseconds(usage.ru_stime),
                  usage.ru_maxrss);
    return fclose(report) == 0 && WIFEXITED(status) ? WEXITSTATUS(status) : FAILED;
}
