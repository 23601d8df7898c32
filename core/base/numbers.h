// Lists of numbers as people type them.
#ifndef CORE_BASE_NUMBERS_H
#define CORE_BASE_NUMBERS_H
#include "core/base/error.h"

bool core_check_range(double number, double low, double high, CoreError *error);
// `count` finite decimal numbers with `separator` between them.
bool core_read_reals(const char *text, char separator, double *numbers, int count,
                     CoreError *error);
// The same, for whole numbers from `low` to `high`. At most six.
bool core_read_integers(const char *text, char separator, int32_t low, int32_t high,
                        int32_t *numbers, int count, CoreError *error);
#endif
