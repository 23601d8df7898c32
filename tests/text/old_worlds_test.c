// Worlds of format 1 hold a game's text as it was saved. Those here were written by version 0.1.0
// from the game below, with one edit and 31 ticks of play. Never make them again.
#include "core/base/text.h"
#include "core/math/maths.h"
#include "engine/files/old_text.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <stdlib.h>
#include <utf8proc.h>

static const char game[] =
    "Include \"pré.gdl\" // Café\n"
    "Landscape Lande = Landscape(Plat)\n"
    "Level Été = (Landscape = Lande PlayerSpawnPoint = (0, 2, 0))\n"
    "Player = (Attr = (\"Nom\" = “Zoë €” \"Durée\" = 0))\n"
    "NPC Bête = (Attr = (\"Âge\" = 0) BehaviorTree = Mûrir)\n"
    "BehaviorTree Mûrir = Sequence(Action Self.SetAttr(\"Âge\", Self.Attr(\"Âge\") + 1) Action "
    "Wait(0.55)\n"
    " Action Self.SetAttr(\"Âge\", Self.Attr(\"Âge\") + 10) Action Wait(99))\n"
    "Rule Règle = For Player Sequence(Action Wait(0.1) Action Self.SetAttr(\"Durée\", "
    "Self.Attr(\"Durée\") + 1))\n"
    "Rule Naître = For Player Sequence(Condition(Self.Attr(\"Durée\") == 0) Action "
    "Level.Spawn(\"Bête\", (4, 1, 4)) Action Wait(9))\n";
static const char part[] = "Voxel Pré = \"#5A4\"\nVoxel Grès = \"#C93\"\n"
                           "Landscape Plat = Heightmap(Plane 0 Voxel(Pré) AirVoxel)\n";

static const struct {
    const char *name;
    bool is_decomposed;
} worlds[] = {{"utf-16-format-1.world", false}, // Its include is big-endian, with no mark.
              {"windows-1252-format-1.world", false},
              {"mixed-format-1.world", false}, // Windows-1252, with a line of UTF-8 in each file.
              {"decomposed-format-1.world", true}};

static void copy_world(size_t index) {
    TestPath kept = test_path(VOXKILN_SOURCE_DIR "/tests/text", worlds[index].name);
    assert_outcome(test_run("cp", kept.text, "w"), 0, "");
}

static char *in_form(const char *text, bool is_decomposed) {
    return (char *)(is_decomposed ? utf8proc_NFD : utf8proc_NFC)((const uint8_t *)text);
}

static void write_in_form(const char *path, const char *text, bool is_decomposed) {
    char *form = in_form(text, is_decomposed);
    test_write_text(path, form);
    free(form);
}

// A tree that started again would leave the age at 2, and a lost attribute would be there twice.
static void assert_goes_on(const char *scene, bool is_decomposed) {
    static const char *const expected[] = {"\"Été\"", "\"Zoë €\"", "\"Durée\": 5", "\"Bête\"",
                                           "\"Âge\": 11"};
    TestProcess run = test_voxkiln("run", scene, "--world", "w", "--ticks", "5", "--json");
    assert_null(strstr(run.err, "has no"));
    for (size_t i = 0; i < CORE_COUNT(expected); i++) {
        char *form = in_form(expected[i], is_decomposed),
             *other = in_form(expected[i], !is_decomposed);
        assert_contains(run.out, form);
        assert_null(strstr(run.out, other));
        free(form);
        free(other);
    }
    assert_outcome(run, 0, "");
}

static void assert_has_cells(const char *scene, const char *edited) {
    TestProcess export =
        test_voxkiln("export", scene, "--world", "w", "--box", "5,-1,0,5,3,0", "-o", "-");
    assert_contains(export.out, "5 -1 0 55aa44\n");
    assert_outcome(export, 0, edited);
}

static void a_reader_opens_them_whole_and_changes_nothing(void **state) {
    (void)state;
    for (size_t i = 0; i < CORE_COUNT(worlds); i++) {
        copy_world(i);
        CoreBytes before = test_read_file("w");
        assert_outcome(test_voxkiln("check", "w"), 0, "ok");
        assert_has_cells("w", "5 3 0 cc9933\n");
        CoreBytes after = test_read_file("w");
        assert_int_equal(after.size, before.size);
        assert_memory_equal(after.bytes, before.bytes, before.size);
        core_bytes_free(&before);
        core_bytes_free(&after);
    }
}

static void they_play_on_alone_and_open_again(void **state) {
    (void)state;
    for (size_t i = 0; i < CORE_COUNT(worlds); i++) {
        copy_world(i);
        assert_goes_on("w", worlds[i].is_decomposed);
        assert_has_cells("w", "5 3 0 cc9933\n");
    }
}

// The edited cell takes its voxel's new colour only if it still has its name.
static void they_go_on_with_the_game_in_utf8_of_either_form(void **state) {
    (void)state;
    char repainted[sizeof part];
    char *color = strstr(memcpy(repainted, part, sizeof part), "C93");
    memset(color, '0', strlen("C93"));
    for (size_t i = 0; i < 2 * CORE_COUNT(worlds); i++) {
        copy_world(i / 2);
        write_in_form("game.gdl", game, i % 2);
        write_in_form("pré.gdl", repainted, i % 2);
        assert_goes_on("game.gdl", i % 2);
        assert_has_cells("w", "5 3 0 000000\n");
    }
}

static void check_converted(const char *bytes, size_t size, const char *expected) {
    CoreBytes utf8;
    assert_true(
        engine_convert_old_text((CoreBytes){(uint8_t *)bytes, size}, &utf8, &(CoreError){0}));
    CoreText text;
    assert_int_equal(core_text_decode(utf8.bytes, utf8.size, &text), CORE_TEXT_DECODED);
    assert_string_equal(text.bytes, expected);
    core_text_free(&text);
    core_bytes_free(&utf8);
}
#define CHECK_CONVERTED(bytes, expected) check_converted(bytes, sizeof(bytes) - 1, expected)
#define ETE "\351t\351 \351t\351 \351t\351"

static void doubtful_text_is_read_as_it_was(void **state) {
    (void)state;
    CHECK_CONVERTED("\223CAF\311\224", "“CAFÉ”"); // Its last two bytes are valid UTF-8.
    CHECK_CONVERTED("åäö \351", "åäö é");
    CHECK_CONVERTED("\357\273\277\351\351 ä", "éé ä");
    CHECK_CONVERTED("\300\257 \355\260\251", "À¯ í°©"); // An overlong '/', and a surrogate.
    CHECK_CONVERTED("\201\200", "\302\201€");
    CHECK_CONVERTED("\317\360\373\346\356\352", "Ïðûæîê"); // Windows-1251, as saves then knew it.
    CHECK_CONVERTED("\377\376x\0\0\330y\0z", "x\uFFFDy\uFFFD");
    CHECK_CONVERTED("\0a\0 \0b\0 \0c\0 \330\075\334\021", "a b c 🐑");
    CHECK_CONVERTED("\377\376\0\0\351\0\0\0", "é");
    CHECK_CONVERTED("\0\0\376\377\0\0\0\351", "é");
    CHECK_CONVERTED("Zoë\r" ETE "\r\nà čaj\n\351\n“да”", "Zoë\nété été été\nà čaj\né\n“да”");
    CHECK_CONVERTED(ETE "\nCAF\311\240=\nFu\337\205\n\351 \303\251",
                    "été été été\nCAFÉ =\nFuß…\né Ã©");
    CHECK_CONVERTED(ETE " for\352t \303\251", "été été été forêt é");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_reader_opens_them_whole_and_changes_nothing),
        test_in_folder(they_play_on_alone_and_open_again),
        test_in_folder(they_go_on_with_the_game_in_utf8_of_either_form),
        cmocka_unit_test(doubtful_text_is_read_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
