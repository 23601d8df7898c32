// Runs programs as a user would, in folders that are removed afterwards. Every function fails the
// test if it cannot do its job.
#ifndef TESTS_SUPPORT_PROCESS_H
#define TESTS_SUPPORT_PROCESS_H
#include "core/os/file.h"

#include <sys/types.h>

typedef struct {
    char text[PATH_MAX];
} TestPath;

TestPath test_path(const char *folder, const char *name);
TestPath test_folder_create(void);
void test_folder_remove(const char *folder); // With all that it holds.
int test_folder_count(const char *folder);   // Of its entries, hidden ones too.

// A cmocka setup and teardown that give each test an empty folder as its working directory.
int test_enter_folder(void **state);
int test_leave_folder(void **state);
#define test_in_folder(test)                                                                       \
    cmocka_unit_test_setup_teardown(test, test_enter_folder, test_leave_folder)

void test_write_file(const char *path, const void *bytes, size_t size);
void test_write_text(const char *path, const char *text);
CoreBytes test_read_file(const char *path);
bool test_file_exists(const char *path);

typedef struct {
    pid_t id;
    FILE *out_file, *err_file;
    int status;      // After the wait: the exit status, or 128 plus the signal that ended it.
    char *out, *err; // After the wait: all that it printed.
} TestProcess;

// `arguments` ends with NULL, and the first is looked up in PATH. Standard input is empty. To
// change the environment, start `env NAME=VALUE PROGRAM`.
TestProcess test_process_start(const char *const *arguments);
// Until it has an unfinished output open in the working folder or below, which may have no name.
void test_process_await_writing(const TestProcess *process);
int test_process_await_status(
    const TestProcess *process); // The part of the wait that differs by system.
void test_process_wait(TestProcess *process);
void test_process_free(TestProcess *process);

TestProcess test_process_run(const char *const *arguments); // Starts and waits.
#define test_start(...) test_process_start((const char *const[]){__VA_ARGS__, NULL})
#define test_run(...) test_process_run((const char *const[]){__VA_ARGS__, NULL})
#define test_voxkiln(...) test_run(VOXKILN_BINARY, __VA_ARGS__)

// Frees the process, having checked its status, and that it printed `text`: on standard output
// if the status is 0, and on standard error if not.
void test_check_outcome(TestProcess process, int status, const char *text, const char *file,
                        int line);
#define assert_outcome(process, status, text)                                                      \
    test_check_outcome(process, status, text, __FILE__, __LINE__)

void test_check_contains(const char *text, const char *part, const char *file, int line);
#define assert_contains(text, part) test_check_contains(text, part, __FILE__, __LINE__)
#endif
