// Lists words for a message, as "a, b or c".
#ifndef CORE_BASE_CHOICES_H
#define CORE_BASE_CHOICES_H

#include <stddef.h>

// Starts as {0}. Words that do not fit are left out.
typedef struct {
    char text[512];
    size_t last_joint; // Where the " or " is. 0 while there is none.
} CoreChoices;

void core_choices_add(CoreChoices *choices, const char *word);
#endif
