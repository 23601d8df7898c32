#include "tests/support/process.h"

#include "core/os/path.h"
#include "tests/support/testing.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

TestPath test_path(const char *folder, const char *name) {
    TestPath path;
    assert_in_range(snprintf(path.text, PATH_MAX, "%s/%s", folder, name), 1, PATH_MAX - 1);
    return path;
}

int test_folder_count(const char *folder) {
    assert_true(core_path_is_folder(folder));
    CoreFolderList list = core_folder_list(folder);
    const int count = list.count;
    core_folder_list_free(&list);
    return count;
}

int test_enter_folder(void **state) {
    TestPath folder = test_folder_create();
    *state = strdup(folder.text);
    return *state ? chdir(folder.text) : -1;
}

int test_leave_folder(void **state) {
    int status = chdir("/");
    test_folder_remove(*state);
    free(*state);
    return status;
}

void test_write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void test_write_text(const char *path, const char *text) {
    test_write_file(path, text, strlen(text));
}

CoreBytes test_read_file(const char *path) {
    CoreBytes contents;
    CoreError error;
    if (!core_file_read(path, INT32_MAX, &contents, &error)) fail_msg("%s", error.message);
    return contents;
}

bool test_file_exists(const char *path) { return access(path, F_OK) == 0; }

static char *read_and_close(FILE *file) {
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    size_t size = (size_t)ftell(file);
    char *text = calloc(size + 1, 1);
    assert_non_null(text);
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    assert_int_equal(fread(text, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return text;
}

void test_process_wait(TestProcess *process) {
    process->status = test_process_await_status(process);
    process->out = read_and_close(process->out_file);
    process->err = read_and_close(process->err_file);
    process->out_file = process->err_file = NULL;
}

void test_process_free(TestProcess *process) {
    free(process->out);
    free(process->err);
    *process = (TestProcess){0};
}

TestProcess test_process_run(const char *const *arguments) {
    TestProcess process = test_process_start(arguments);
    test_process_wait(&process);
    return process;
}

void test_check_outcome(TestProcess process, int status, const char *text, const char *file,
                        int line) {
    // A sanitizer's report also ends with status 1.
    bool matches = process.status == status && strstr(status ? process.err : process.out, text) &&
                   !strstr(process.err, "Sanitizer") && !strstr(process.err, "runtime error:");
    if (!matches)
        (void)fprintf(stderr, "Expected status %d and \"%s\", but got status %d and:\n%s%s", status,
                      text, process.status, process.out, process.err);
    test_process_free(&process);
    if (!matches) _fail(file, line);
}

void test_check_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part)) return;
    (void)fprintf(stderr, "\"%s\" is not in:\n%s\n", part, text);
    _fail(file, line);
}
