#include "tests/support/scripts.h"

TestProcess test_script(const char *arguments, const char *script) {
    char words[1024];
    test_write_text("script", script);
    (void)snprintf(words, sizeof words, "edit %s <script", arguments);
    TestProcess process = test_command(words);
    assert_int_equal(remove("script"), 0);
    return process;
}

void test_check_export(const char *arguments, const char *lines, const char *file, int line) {
    char words[1024];
    (void)snprintf(words, sizeof words, "export %s -o - 2>&1 | LC_ALL=C sort", arguments);
    TestProcess process = test_command(words);
    _assert_string_equal(process.out, lines, file, line);
    test_process_free(&process);
}
