#include "tests/fuzz/mutate.h"

#include "core/math/maths.h"

#include <ctype.h>
#include <string.h>

typedef enum { NUMBER, WORD, STRING, BRACKET, LINE, KIND_COUNT } Kind;

typedef struct {
    size_t start, length;
} Span;

// At the edges of blocks, of number types and of the world.
static const char *const numbers[] = {
    "0",           "1",           "-1",         "2",           "3",          "0.5",
    "-0.0",        "0.001",       "15",         "16",          "-17",        "64",
    "90",          "255",         "256",        "1000",        "65536",      "1000000",
    "16777217",    "999999999",   "1073741800", "1073741823",  "1073741824", "-1073741800",
    "-1073741824", "-1073741825", "2147483647", "-2147483648", "4294967296", "9007199254740993",
    "1e-9",        "1e-38",       "1e-320",     "1e18",        "1e38",       "-1e38",
};

static bool is_in_word(char character) {
    return isalnum((unsigned char)character) || character == '.' || character == '#';
}

static bool starts_at(Kind kind, const char *text, size_t at) {
    bool is_first = at == 0 || !is_in_word(text[at - 1]);
    switch (kind) {
    case NUMBER:
        return is_first && isdigit((unsigned char)text[at]);
    case WORD:
        return isalpha((unsigned char)text[at]) && (is_first || text[at - 1] == '.');
    case STRING:
        return is_first && text[at] == '"';
    case BRACKET:
        return is_first && (text[at] == '(' || isalpha((unsigned char)text[at]));
    default:
        return at == 0 || text[at - 1] == '\n';
    }
}

// A bracket includes the name before it. 0 if the text has no such thing here after all.
static size_t length_of(Kind kind, const char *text, size_t size) {
    size_t at = 0;
    if (kind == STRING || kind == LINE) {
        const char *end = memchr(text + 1, kind == LINE ? '\n' : '"', size - 1);
        return end ? (size_t)(end + 1 - text) : 0;
    }
    while (at < size && is_in_word(text[at]) && (kind != WORD || text[at] != '.')) at++;
    if (kind != BRACKET) return at;
    if (at == size || text[at] != '(') return 0;
    for (int depth = 0; at < size; at++) {
        depth += (text[at] == '(') - (text[at] == ')');
        if (depth == 0) return at + 1;
    }
    return 0;
}

static Span choose(TestRandom *random, Kind kind, const char *text, size_t size) {
    Span span = {0};
    int32_t seen = 0;
    for (size_t at = 0; at < size; at++) {
        size_t length = starts_at(kind, text, at) ? length_of(kind, text + at, size - at) : 0;
        if (length && test_random_int(random, 0, seen++) == 0) span = (Span){at, length};
    }
    return span;
}

bool fuzz_mutate_text(TestRandom *random, char *text, size_t *size, size_t capacity) {
    Kind kind = NUMBER;
    if (!test_random_int(random, 0, 1)) kind = (Kind)test_random_int(random, 0, KIND_COUNT - 1);
    Span old = choose(random, kind, text, *size), other = choose(random, kind, text, *size);
    char copy[1024];
    if (!old.length || other.length > sizeof copy) return false;
    const char *new = memcpy(copy, text + other.start, other.length);
    if (kind == NUMBER && test_random_int(random, 0, 7)) {
        new = numbers[test_random_int(random, 0, CORE_COUNT(numbers) - 1)];
        other.length = strlen(new);
    }
    if (kind >= BRACKET && test_random_int(random, 0, 1)) old.length = 0; // Adds to it.
    size_t end = old.start + old.length, new_size = *size - old.length + other.length;
    if (new_size > capacity) return false;
    memmove(text + old.start + other.length, text + end, *size - end);
    memcpy(text + old.start, new, other.length);
    *size = new_size;
    return true;
}
