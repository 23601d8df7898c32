// A host that counts the warnings that it hears.
#ifndef TESTS_SUPPORT_WARNINGS_H
#define TESTS_SUPPORT_WARNINGS_H
#include "core/base/host.h"

// Starts as {0}.
typedef struct {
    int count;
    char first[1024];
} TestWarnings;

CoreHost test_warnings_host(TestWarnings *warnings);
#endif
