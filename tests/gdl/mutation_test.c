// Damaged files: never a crash or a hang, always sound messages, and few for one mistake.
#include "core/base/text.h"
#include "core/os/file.h"
#include "tests/support/gdl_games.h"
#include "tests/support/testing.h"

#include <stdlib.h>

enum { ROUNDS = 1500, LONGEST_PIECE = 40, MOST_EDITS = 6 };

static int read_game(void **state) {
    static CoreBytes file;
    CoreError error;
    *state = &file;
    return core_file_read(test_every_form_path, 1 << 20, &file, &error) ? 0 : -1;
}

static int free_game(void **state) {
    core_bytes_free(*state);
    return 0;
}

// Returns the number of errors. With none, the whole syntax tree must be there to walk.
static int check_loads(const uint8_t *bytes, size_t size) {
    TestGame loaded;
    test_game_load_bytes(&loaded, bytes, size);
    int errors = 0, line = 1;
    for (int i = 0; i < gdl_game_message_count(loaded.game); i++) {
        const GdlMessage *message = gdl_game_message(loaded.game, i);
        assert_true(message->place.line >= line && message->place.column >= 1);
        line = message->place.line;
        errors += message->is_error;
        for (const char *at = message->text; *at;) {
            uint32_t character = core_text_next(&at);
            assert_true(character == '\n' || character == '\t' || !core_text_is_control(character));
        }
    }
    assert_int_equal(errors, gdl_game_error_count(loaded.game));
    if (errors == 0) free(test_game_describe(&loaded));
    test_game_free(&loaded);
    return errors;
}

static size_t splice(uint8_t *bytes, size_t size, size_t at, size_t removed, const void *piece,
                     size_t added) {
    if (removed > size - at) removed = size - at;
    memmove(bytes + at + added, bytes + at + removed, size - at - removed);
    memcpy(bytes + at, piece, added);
    return size + added - removed;
}

static size_t mutate(TestRandom *random, const CoreBytes *file, uint8_t *bytes, size_t size) {
    static const char *const pieces[] = {"(",
                                         ")",
                                         "\"",
                                         "=",
                                         ",",
                                         ".",
                                         "-",
                                         "/*",
                                         "\n",
                                         "“",
                                         "\033",
                                         " 1e38 ",
                                         " Player ",
                                         " Level ",
                                         "\nVoxel ",
                                         " Link Graze ",
                                         " None ",
                                         "()",
                                         "\nNPC Sheep = ",
                                         " Heightmap(Hills) "};
    size_t at = (size_t)test_random_int(random, 0, (int32_t)size);
    size_t length = (size_t)test_random_int(random, 1, LONGEST_PIECE);
    const char *piece = pieces[test_random_bits(random) % CORE_COUNT(pieces)];
    uint8_t byte = (uint8_t)test_random_bits(random);
    const uint8_t *elsewhere = file->bytes + test_random_bits(random) % (file->size - length);
    switch (test_random_int(random, 0, 3)) {
    case 0:
        return splice(bytes, size, at, length, "", 0);
    case 1:
        return splice(bytes, size, at, 0, piece, strlen(piece));
    case 2:
        return splice(bytes, size, at, 1, &byte, 1);
    default:
        return splice(bytes, size, at, 0, elsewhere, length);
    }
}

static void test_random_damage(void **state) {
    const CoreBytes *file = *state;
    uint8_t *bytes = test_malloc(file->size + MOST_EDITS * LONGEST_PIECE);
    TestRandom random = {2013};
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
        size_t size = file->size;
        memcpy(bytes, file->bytes, size);
        for (int edits = test_random_int(&random, 1, MOST_EDITS); edits > 0; edits--)
            size = mutate(&random, file, bytes, size);
        refused += check_loads(bytes, size) > 0;
    }
    assert_in_range(refused, ROUNDS / 2, ROUNDS - 1);
    test_free(bytes);
}

static void test_cut_off_anywhere(void **state) {
    const CoreBytes *file = *state;
    for (size_t size = 0; size < file->size; size += 3) check_loads(file->bytes, size);
    assert_int_equal(check_loads(file->bytes, file->size), 0);
}

static void test_one_missing_mark_is_one_error(void **state) {
    const CoreBytes *file = *state;
    uint8_t *bytes = test_malloc(file->size);
    const char *text = (const char *)file->bytes;
    for (size_t at = strcspn(text, "\n"); at < file->size; at++) {
        if (!strchr("()\"=", text[at])) continue;
        memcpy(bytes, text, file->size);
        bytes[at] = ' ';
        int errors = check_loads(bytes, file->size);
        if (errors != 1)
            fail_msg("%d errors without the first character of: %.40s", errors, text + at);
    }
    test_free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_random_damage),
        cmocka_unit_test(test_cut_off_anywhere),
        cmocka_unit_test(test_one_missing_mark_is_one_error),
    };
    return cmocka_run_group_tests(tests, read_game, free_game);
}
