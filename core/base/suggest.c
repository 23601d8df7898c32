#include "core/base/suggest.h"

#include "core/base/spelling.h"
#include "core/base/text.h"
#include "core/math/maths.h"

#include <stdio.h>
#include <utf8proc.h>

enum { LONGEST = 64 }; // Longer names get no suggestion, which bounds the work.

// Gives the number of characters, or LONGEST + 1.
static int read_in_lower_case(const char *text, int32_t letters[LONGEST + 1]) {
    int count = 0;
    while (*text && count <= LONGEST)
        letters[count++] = utf8proc_tolower((int32_t)core_text_next(&text));
    return count;
}

// Insertions, deletions, changes and swaps of neighbours each count 1.
static int edit_distance(const int32_t *a, int a_length, const int32_t *b, int b_length) {
    int rows[3][LONGEST + 1] = {{0}};
    for (int j = 0; j <= b_length; j++) rows[0][j] = j;
    for (int i = 1; i <= a_length; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (int j = 1; j <= b_length; j++) {
            int changed = above[j - 1] + (a[i - 1] != b[j - 1]);
            row[j] = core_min(changed, core_min(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = core_min(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void core_suggestion_offer(CoreSuggestion *suggestion, const char *known) {
    int32_t typed_letters[LONGEST + 1], known_letters[LONGEST + 1];
    int typed_length = read_in_lower_case(suggestion->typed, typed_letters);
    int known_length = read_in_lower_case(known, known_letters);
    if (typed_length > LONGEST || known_length > LONGEST) return;
    bool has_forms = !core_spelling_is_ascii(suggestion->typed) || !core_spelling_is_ascii(known);
    int distance = has_forms && core_spelling_is_alike(suggestion->typed, known)
                       ? 0
                       : edit_distance(typed_letters, typed_length, known_letters, known_length);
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
