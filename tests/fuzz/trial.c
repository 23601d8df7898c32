#include "tests/fuzz/trial.h"

#include "app/terminal/host.h"
#include "core/base/text.h"
#include "engine/session/session.h"
#include "tests/fuzz/target.h"

#include <string.h>

typedef struct {
    FILE *stream;
    char *text;
    size_t size;
} Held;

// Never closed: a C++ library loaded during a trial keeps the stream, and flushes it at exit.
static const Held *held_output(void) {
    static Held held;
    if (!held.stream) held.stream = open_memstream(&held.text, &held.size);
    assert_non_null(held.stream);
    return &held;
}

// The stream is replaced rather than its descriptor, to which the sanitizers must still report.
static void release_stderr(FuzzTrial *trial) {
    (void)fputc('\0', stderr); // An earlier trial's text may follow.
    (void)fflush(stderr);
    trial->printed = held_output()->text;
    trial->size = held_output()->size - 1;
    stderr = trial->real_stderr;
    trial->real_stderr = NULL;
}

static bool is_printable(const char *text, size_t size) {
    for (const char *next = text; next < text + size;) {
        uint32_t character = *next ? core_text_next(&next) : 0;
        if (core_text_is_control(character) && character != '\n' && character != '\t') return false;
    }
    return true;
}

bool fuzz_trial_run(FuzzTrial *trial, const uint8_t *bytes, size_t size) {
    FILE *stream = held_output()->stream;
    assert_int_equal(fseek(stream, 0, SEEK_SET), 0);
    trial->real_stderr = stderr;
    stderr = stream;
    CoreError error = {0};
    bool is_accepted = fuzz_try(bytes, size, &error);
    if (!is_accepted && error.message[0]) app_fail(&error);
    release_stderr(trial);
    bool is_explained = is_accepted || strstr(trial->printed, "error: ");
    bool is_safe = is_printable(trial->printed, trial->size);
    if (trial->is_verbose) (void)fputs(trial->printed, stderr);
    assert_true(is_explained);
    assert_true(is_safe);
    return is_accepted;
}

void fuzz_trial_abandon(FuzzTrial *trial) {
    if (!trial->real_stderr) return;
    release_stderr(trial);
    (void)fputs(trial->printed, stderr);
}
