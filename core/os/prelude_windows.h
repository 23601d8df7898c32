// Comes before every file that is compiled for Windows, whose C library lacks these parts of POSIX.
#ifndef CORE_OS_PRELUDE_WINDOWS_H
#define CORE_OS_PRELUDE_WINDOWS_H
#include <limits.h>
#include <stdlib.h>
#include <string.h>

// In bytes of UTF-8. Its own is 260, which is in characters.
#undef PATH_MAX
#define PATH_MAX 4096
#define NAME_MAX 255

char *stpcpy(char *restrict to, const char *restrict from);
char *strndup(const char *text, size_t most);
#endif
