// Names the files of a film from a pattern such as "out%04d.png". It never reaches printf.
#ifndef APP_FILM_PATTERN_H
#define APP_FILM_PATTERN_H
#include "core/os/file.h"

typedef struct {
    char before[PATH_MAX], after[PATH_MAX];
    int digits; // The least that a number is padded to. 0 if the pattern has no number.
} AppPattern;

// Knows %d, %0Nd and %%, and at most one number. Any frame's name then fits PATH_MAX.
bool app_pattern_parse(AppPattern *pattern, const char *text, CoreError *error);
void app_pattern_name(const AppPattern *pattern, int32_t frame, char name[PATH_MAX]);
#endif
