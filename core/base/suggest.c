#include "core/base/suggest.h"

#include "core/base/spelling.h"
#include "core/math/maths.h"

#include <stdio.h>

enum { LONGEST = 64 }; // Longer names get no suggestion, which bounds the work.

static int lower_case(char letter) { return letter >= 'A' && letter <= 'Z' ? letter + 32 : letter; }

// Insertions, deletions, changes and swaps of neighbours each count 1. Letter case is free.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    int rows[3][LONGEST + 1] = {{0}};
    for (int j = 0; j <= b_length; j++) rows[0][j] = j;
    for (int i = 1; i <= a_length; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (int j = 1; j <= b_length; j++) {
            int changed = above[j - 1] + (lower_case(a[i - 1]) != lower_case(b[j - 1]));
            row[j] = core_min(changed, core_min(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && lower_case(a[i - 1]) == lower_case(b[j - 2]) &&
                lower_case(a[i - 2]) == lower_case(b[j - 1]))
                row[j] = core_min(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void core_suggestion_offer(CoreSuggestion *suggestion, const char *known) {
    int typed_length = (int)strnlen(suggestion->typed, LONGEST + 1);
    int known_length = (int)strnlen(known, LONGEST + 1);
    if (typed_length > LONGEST || known_length > LONGEST) return;
    int distance = core_spelling_is_alike(suggestion->typed, known)
                       ? 0
                       : edit_distance(suggestion->typed, typed_length, known, known_length);
    if (distance > (core_max(typed_length, known_length) + 1) / 3) return;
    if (suggestion->best && distance >= suggestion->distance) return;
    suggestion->best = known;
    suggestion->distance = distance;
}

CoreHint core_hint(const char *name) {
    CoreHint hint = {""};
    if (name) (void)snprintf(hint.text, sizeof hint.text, "; did you mean '%s'?", name);
    return hint;
}
