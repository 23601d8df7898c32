// Comes before every file that is compiled for Windows, whose C library lacks these parts of POSIX.
#ifndef CORE_OS_PRELUDE_WINDOWS_H
#define CORE_OS_PRELUDE_WINDOWS_H
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// In bytes of UTF-8. Its own is 260, which is in characters.
#undef PATH_MAX
#define PATH_MAX 4096
#define NAME_MAX 255

char *stpcpy(char *restrict to, const char *restrict from);
char *strndup(const char *text, size_t most);

// Its own of these are slow, and the first four set off warnings.
#undef isfinite
#undef isinf
#undef isnan
#undef signbit
#define isfinite(x) __builtin_isfinite(x)
#define isinf(x) __builtin_isinf(x)
#define isnan(x) __builtin_isnan(x)
#define signbit(x) __builtin_signbit(x)

static inline double core_fmin(double a, double b) { return a < b || isnan(b) ? a : b; }
static inline double core_fmax(double a, double b) { return a > b || isnan(b) ? a : b; }
static inline float core_fminf(float a, float b) { return a < b || isnan(b) ? a : b; }
static inline float core_fmaxf(float a, float b) { return a > b || isnan(b) ? a : b; }
#define fmin core_fmin
#define fmax core_fmax
#define fminf core_fminf
#define fmaxf core_fmaxf

// To GCC, plain `printf` here is Microsoft's older one.
#define CORE_PRINTF_DIALECT gnu_printf
#endif
