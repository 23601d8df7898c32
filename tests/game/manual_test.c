// The manual says what the program does: its reference comes from the table, and its examples run.
#include "gdl/behavior/builtins.h"
#include "tests/support/gdl_games.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <stdlib.h>

#define DOCS VOXKILN_SOURCE_DIR "/docs/"

static const char introduction[] =
    "# Built-ins\n\n"
    "All that a [behaviour tree](behavior.md) can call. This page is made from the table in\n"
    "`gdl/behavior/builtin_table.c`, by running the tests with `VOXKILN_UPDATE_GOLDEN=1`.\n\n"
    "`Self` stands for any object. `Attr`, `SetAttr`, `AddAttr` and `Send` work on `Level` too.\n"
    "They and `Kind` work on a position, for its cell, and the searches and\n"
    "`DistanceTo` may start from one.\n"
    "A `target` is an object or a position. A `kind` names an NPC or an item, or in a query "
    "`\"Player\"`.\n"
    "A voxel's `name` may be `\"Air\"` or a colour.\n";

static void print_builtins(TestText *page, GdlRole role, const char *title) {
    test_print(page, "\n## %s\n\n| Call | Meaning |\n|---|---|\n", title);
    for (const GdlBuiltin *builtin = gdl_builtins; builtin->name; builtin++) {
        if (builtin->role != role) continue;
        char signature[GDL_SIGNATURE_BYTES];
        gdl_builtin_signature(builtin, signature);
        test_print(page, "| `%s` | %s", signature, builtin->summary);
        test_print(page, " |\n");
    }
}

static void print_events(TestText *page, const char *title, const GdlEventInfo *events, int count) {
    test_print(page, "\n## %s\n\n| Event | When | Sender | Value |\n|---|---|---|---|\n", title);
    for (const GdlEventInfo *event = events; event < events + count; event++)
        test_print(page, "| `%s` | %s | %s | %s |\n", event->name, event->when, event->sender,
                   event->value);
}

static void test_the_reference_matches_the_table(void **state) {
    (void)state;
    TestText page = {0};
    test_print(&page, "%s", introduction);
    print_builtins(&page, GDL_ROLE_QUERY, "Queries");
    print_builtins(&page, GDL_ROLE_ACTION, "Actions");
    print_builtins(&page, GDL_ROLE_DECORATOR, "Decorators");
    print_events(&page, "Events", gdl_engine_events, GDL_ENGINE_EVENT_COUNT);
    print_events(&page, "Events of cells", gdl_cell_events, GDL_CELL_EVENT_COUNT);
    if (getenv("VOXKILN_UPDATE_GOLDEN")) test_write_text(DOCS "builtins.md", page.bytes);
    CoreBytes written = test_read_file(DOCS "builtins.md");
    assert_string_equal((const char *)written.bytes, page.bytes);
    core_bytes_free(&written);
    free(page.bytes);
}

static void assert_runs_cleanly(const char *text, const char *part) {
    test_write_text("game.gdl", text);
    TestProcess run = test_voxkiln("run", "game.gdl", "--ticks", "240", "--json");
    assert_string_equal(run.err, "");
    assert_outcome(run, 0, part);
}

// Adds the page's next block of GDL to the game. False at the end of the page.
static bool add_example(const char **at, TestText *game) {
    static const char opening[] = "```gdl\n";
    const char *start = strstr(*at, opening);
    if (!start) return false;
    start += strlen(opening);
    *at = strstr(start, "```");
    assert_non_null(*at);
    test_print(game, "%.*s\n", (int)(*at - start), start);
    return true;
}

static void test_the_examples_of_behaviour_make_a_game(void **state) {
    (void)state;
    CoreBytes page = test_read_file(DOCS "behavior.md");
    TestText game = {0};
    for (const char *at = (const char *)page.bytes; add_example(&at, &game);) continue;
    assert_runs_cleanly(game.bytes, "\"Rooster\"");
    assert_outcome(test_voxkiln("run", "game.gdl", "--ticks", "2", "--json"), 0, "\"Egg\"");
    TestProcess traced = test_voxkiln("run", "game.gdl", "--ticks", "1", "--trace", "Hen");
    for (int i = 0; i < 2; i++) {
        char *end = strchr(traced.out, '\n');
        assert_non_null(end);
        *end = i ? '\0' : '\r';
    }
    *strchr(traced.out, '\r') = '\n';
    assert_contains((const char *)page.bytes, traced.out);
    test_process_free(&traced);
    free(game.bytes);
    core_bytes_free(&page);
}

static void check_the_tutorials_screen(const char *text) {
    TestText game = {0};
    test_print(&game,
               "%sRule Cheat = For Player Sequence(Action Self.Store(\"Goo\", 7)"
               " Action Self.SetAttr(\"Health\", 9) Action Wait(9))",
               text);
    test_write_text("brew.gdl", game.bytes);
    test_write_text(
        "in", "1 press Inventory\n2 click \"Make Potion\"\n2 click \"Make Potion\"\n3 click Drink");
    TestProcess run = test_voxkiln("run", "brew.gdl", "--input", "in", "--ticks", "4");
    assert_string_equal(run.err, "");
    assert_contains(run.out, "Goo x1\n      slot \"Player:1\"  Potion x1\n");
    assert_outcome(run, 0, "Health = 100");
    free(game.bytes);
}

static void test_each_step_of_the_tutorial_plays(void **state) {
    (void)state;
    CoreBytes page = test_read_file(DOCS "tutorial.md");
    assert_outcome(test_voxkiln("new", "first"), 0, "first/game.gdl");
    CoreBytes starter = test_read_file("first/game.gdl");
    char *id = strstr((char *)starter.bytes, "\n// Game id: ");
    assert_non_null(id);
    *id = '\0';
    assert_contains((const char *)page.bytes, (const char *)starter.bytes);
    TestText game = {0};
    for (const char *at = (const char *)page.bytes; add_example(&at, &game);)
        assert_runs_cleanly(game.bytes, "\"Slime\"");
    assert_runs_cleanly(game.bytes, "\"Dog\"");
    check_the_tutorials_screen(game.bytes);
    test_print(&game, "Rule Cheat = For Player Action Self.SetAttr(\"Gems\", 5)\n");
    assert_runs_cleanly(game.bytes, "\"Moon\"");
    free(game.bytes);
    core_bytes_free(&starter);
    core_bytes_free(&page);
}

static void assert_examples_play(const char *path, const char *part) {
    CoreBytes page = test_read_file(path);
    TestText game = {0};
    for (const char *at = (const char *)page.bytes; add_example(&at, &game);) continue;
    assert_runs_cleanly(game.bytes, part);
    free(game.bytes);
    core_bytes_free(&page);
}

static void test_the_examples_of_each_shorter_page_play(void **state) {
    (void)state;
    assert_examples_play(DOCS "light.md", "\"Hour\": 18.3");
    assert_examples_play(DOCS "data.md", "\"Planks\"");
    assert_examples_play(DOCS "screens.md", "\"Player:8\"");
    assert_examples_play(DOCS "hud.md", "\"bar_over\"");
    assert_examples_play(DOCS "survival.md", "\"Food\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_reference_matches_the_table),
        test_in_folder(test_the_examples_of_behaviour_make_a_game),
        test_in_folder(test_the_examples_of_each_shorter_page_play),
        test_in_folder(test_each_step_of_the_tutorial_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
