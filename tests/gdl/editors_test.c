// The TextMate grammar in packaging/syntax knows the language's words, and no others.
#include "gdl/behavior/builtins.h"
#include "tests/support/gdl_games.h"
#include "tests/support/process.h"
#include "tests/support/testing.h"

#include <jansson.h>
#include <stdlib.h>

#define SYNTAX VOXKILN_SOURCE_DIR "/packaging/syntax/"

static json_t *read_json(const char *path) {
    json_error_t error;
    json_t *json = json_load_file(path, JSON_REJECT_DUPLICATES, &error);
    if (!json) fail_msg("%s:%d: %s", path, error.line, error.text);
    return json;
}

static const char *string_in(const json_t *object, const char *key) {
    const char *string = json_string_value(json_object_get(object, key));
    assert_non_null(string);
    return string;
}

// A set of words is kept as "|a|b|".
static bool has_word(const TestText *set, const char *word) {
    char sought[CORE_MAX_NAME_BYTES];
    (void)snprintf(sought, sizeof sought, "|%s|", word);
    return set->bytes && strstr(set->bytes, sought);
}

static void add_words(TestText *set, const char *list, size_t length, const char *separators) {
    char *copy = strndup(list, length), *rest = NULL;
    for (char *word = strtok_r(copy, separators, &rest); word;
         word = strtok_r(NULL, separators, &rest))
        if (strcmp(word, "or") != 0) test_print(set, "%s%s|", set->bytes ? "" : "|", word);
    free(copy);
}

static void assert_within(const TestText *some, const TestText *all, const char *rule,
                          const char *fault) {
    char *copy = strdup(some->bytes ? some->bytes : ""), *rest = NULL;
    for (char *word = strtok_r(copy, "|", &rest); word; word = strtok_r(NULL, "|", &rest))
        if (!has_word(all, word)) fail_msg("the grammar's \"%s\" %s %s", rule, fault, word);
    free(copy);
}

// Compares the first group of the rule's expression with the words, and frees those.
static void assert_rule_lists(const json_t *grammar, const char *rule, TestText words) {
    static const char start[] = "(?i)\\b(";
    const char *at =
        string_in(json_object_get(json_object_get(grammar, "repository"), rule), "match");
    assert_memory_equal(at, start, strlen(start));
    TestText listed = {0};
    test_print(&listed, "|");
    for (at += strlen(start); *at && *at != ')'; at++)
        if (*at != '\\') test_print(&listed, "%c", *at);
    test_print(&listed, "|");
    assert_within(&words, &listed, rule, "lack");
    assert_within(&listed, &words, rule, "should not have");
    free(listed.bytes);
    free(words.bytes);
}

// Given a word that is like none that it knows, the parser lists all that it would take there.
static TestText offered(const char *games) {
    static const char advice[] = "; use ";
    TestGame loaded;
    test_game_load(&loaded, games);
    TestText words = {0};
    for (int i = 0; i < gdl_game_message_count(loaded.game); i++) {
        const char *list = strstr(gdl_game_message(loaded.game, i)->summary, advice);
        if (list) add_words(&words, list + strlen(advice), strlen(list) - strlen(advice), ", ");
    }
    test_game_free(&loaded);
    return words;
}

static TestText listed_in(const char *const *keywords) {
    TestText words = {0};
    for (; *keywords; keywords++) add_words(&words, *keywords, strlen(*keywords), "");
    return words;
}

static void it_has_the_parsers_keywords(void **state) {
    assert_rule_lists(*state, "definitions", listed_in(gdl_kind_keywords));
    assert_rule_lists(*state, "nodes", listed_in(gdl_tree_keywords));
    assert_rule_lists(*state, "maps", offered("Heightmap H = qqqq\nVolumemap V = qqqq"));
    assert_rule_lists(*state, "landscapes", offered("Landscape L = qqqq"));
    assert_rule_lists(*state, "widgets", offered("Screen S = qqqq"));
    assert_rule_lists(*state, "values", offered("BehaviorTree T = Condition(qqqq)"));
    assert_rule_lists(*state, "fields",
                      offered("Level L = (qqqq = 1)\nNPC N = (qqqq = 1)\nPlayer = (qqqq = 1)\n"
                              "Game = (qqqq = 1)"));
}

// These are in no table: the parser asks for each where it may stand.
static void it_has_the_words_that_start_clauses(void **state) {
    TestProcess found = test_run("grep", "-rohP", "gdl_accept\\(parser, \"\\K[A-Z]\\w*",
                                 (VOXKILN_SOURCE_DIR "/gdl"));
    TestText words = listed_in((const char *const[]){"Include", "Replace", "Schema", NULL});
    add_words(&words, found.out, strlen(found.out), "\n");
    assert_rule_lists(*state, "clauses", words);
    test_process_free(&found);
}

static void it_has_the_builtins(void **state) {
    const char *rules[] = {[GDL_ROLE_QUERY] = "queries",
                           [GDL_ROLE_ACTION] = "actions",
                           [GDL_ROLE_DECORATOR] = "decorators"};
    for (size_t role = 0; role < CORE_COUNT(rules); role++) {
        TestText words = {0};
        for (const GdlBuiltin *builtin = gdl_builtins; builtin->name; builtin++)
            if (builtin->role == role) add_words(&words, builtin->name, strlen(builtin->name), "");
        assert_rule_lists(*state, rules[role], words);
    }
}

static void every_rule_is_used(void **state) {
    const json_t *patterns = json_object_get(*state, "patterns");
    const json_t *rules = json_object_get(*state, "repository");
    assert_int_equal(json_array_size(patterns), json_object_size(rules));
    for (size_t i = 0; i < json_array_size(patterns); i++)
        assert_non_null(
            json_object_get(rules, string_in(json_array_get(patterns, i), "include") + 1));
}

static void the_extension_names_the_grammar(void **state) {
    json_t *package = read_json(SYNTAX "package.json");
    const json_t *grammars = json_object_get(json_object_get(package, "contributes"), "grammars");
    assert_string_equal(string_in(json_array_get(grammars, 0), "scopeName"),
                        string_in(*state, "scopeName"));
    json_decref(package);
    json_decref(read_json(SYNTAX "language.json"));
}

static int read_grammar(void **state) {
    *state = read_json(SYNTAX "gdl.tmLanguage.json");
    return 0;
}

static int free_grammar(void **state) {
    json_decref(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_has_the_parsers_keywords),
        cmocka_unit_test(it_has_the_words_that_start_clauses),
        cmocka_unit_test(it_has_the_builtins),
        cmocka_unit_test(every_rule_is_used),
        cmocka_unit_test(the_extension_names_the_grammar),
    };
    return cmocka_run_group_tests(tests, read_grammar, free_grammar);
}
