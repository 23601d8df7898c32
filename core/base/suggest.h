// "Did you mean": finds the known name nearest to a mistyped one.
#ifndef CORE_BASE_SUGGEST_H
#define CORE_BASE_SUGGEST_H

// Starts as {.typed = name}. Offer every known name, then read `best`: NULL if none is near.
typedef struct {
    const char *typed, *best;
    int distance;
} CoreSuggestion;

void core_suggestion_offer(CoreSuggestion *suggestion, const char *known);

// "; did you mean 'NAME'?", to end a message with. Empty when `name` is NULL.
typedef struct {
    char text[192];
} CoreHint;
CoreHint core_hint(const char *name);
#endif
