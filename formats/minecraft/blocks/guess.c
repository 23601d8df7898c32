#include "formats/minecraft/blocks/guess.h"

#include "formats/minecraft/blocks/look.h"

enum { MOST_WORDS = 12 };

// The last word says what a block is, and the others what it is made of.
typedef struct {
    FormatWord at[MOST_WORDS];
    int count;
} Words;

static Words words_of(FormatWord name) {
    Words words = {.count = 0};
    const char *colon = memchr(name.at, ':', name.length);
    if (colon) name = (FormatWord){colon + 1, (size_t)(name.at + name.length - colon - 1)};
    for (FormatWord word; words.count < MOST_WORDS && format_word_split(&name, '_', &word);)
        if (word.length && !format_word_is(word, "block")) words.at[words.count++] = word;
    return words;
}

static int count_shared(const Words *a, const Words *b) {
    int shared = 0;
    for (int i = 0; i < a->count; i++)
        for (int j = 0; j < b->count; j++)
            if (format_words_are_same(a->at[i], b->at[j])) {
                shared++;
                break;
            }
    return shared;
}

static bool is_plain_cube(const FormatBlockTable *table, int block) {
    const FormatLook look = format_look_of_block(table, block);
    return look.shape == 0 && !look.is_liquid && look.glow == 0;
}

// Of those that end alike, or else of cubes, the one with most words in common. -1 if there is
// none.
static int find_nearest(const FormatBlockTable *table, const Words *words, bool ends_alike,
                        int least_shared) {
    int best = -1, best_score = 0;
    for (int block = 0; block < table->blocks.count && !table->blocks.at[block].is_guess; block++) {
        const Words known = words_of(format_word(table->blocks.at[block].name));
        if (known.count == 0 || (ends_alike && !format_words_are_same(known.at[known.count - 1],
                                                                      words->at[words->count - 1])))
            continue;
        const int shared = count_shared(&known, words),
                  score = 2 * MOST_WORDS * shared - known.count;
        if (shared < least_shared || score <= best_score ||
            format_look_of_block(table, block).is_air ||
            !(ends_alike || is_plain_cube(table, block)))
            continue;
        best = block;
        best_score = score;
    }
    return best;
}

int format_guess_block(const FormatBlockTable *table, FormatWord name) {
    const Words words = words_of(name);
    int block = -1;
    if (words.count) {
        block = find_nearest(table, &words, true, words.count > 1 ? 2 : 1);
        if (block < 0)
            block = format_table_find(table, FORMAT_NAMES_GUESS, words.at[words.count - 1]);
        if (block < 0) block = find_nearest(table, &words, true, 1);
        if (block < 0) block = find_nearest(table, &words, false, 1);
    }
    for (int i = words.count; block < 0 && i-- > 0;)
        block = format_table_find(table, FORMAT_NAMES_GUESS, words.at[i]);
    return block >= 0 ? block
                      : format_table_find(table, FORMAT_NAMES_GUESS, format_word("unknown"));
}
