#include "core/base/suggest.h"
#include "tests/support/testing.h"

#include <string.h>

static const char *suggest(const char *typed) {
    const char *known[] = {"render", "renderer", "check", "info", "bench"};
    CoreSuggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        core_suggestion_offer(&suggestion, known[i]);
    return suggestion.best;
}

static void the_nearest_name_wins(void **state) {
    (void)state;
    assert_string_equal(suggest("rendr"), "render");
    assert_string_equal(suggest("rendererr"), "renderer");
    assert_string_equal(suggest("ifno"), "info");
    assert_string_equal(suggest("CHECK"), "check");
    assert_string_equal(suggest("bunch"), "bench");
    assert_null(suggest("export"));
    assert_null(suggest(""));
}

static void very_long_names_get_no_suggestion(void **state) {
    (void)state;
    for (size_t length = 64; length <= 65; length++) {
        char name[66] = "";
        memset(name, 'a', length);
        CoreSuggestion suggestion = {.typed = name};
        core_suggestion_offer(&suggestion, name);
        assert_int_equal(suggestion.best != NULL, length == 64);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_name_wins),
        cmocka_unit_test(very_long_names_get_no_suggestion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
