// What each node does, tick by tick, with leaves whose results are scripted.
//
// A row is one tick: the leaves that must be ticked, in order, with the results that they give; the
// root's result; and the leaves that must be halted.
#include "gdl/behavior/machine.h"
#include "tests/support/gdl_games.h"
#include "tests/support/testing.h"

#include <stdlib.h>

enum { MAX_ROWS = 8 };

typedef struct {
    const char *name;
    const char *tree; // In GDL, but a lone small letter is a leaf, and ?g is a scripted test.
    const char *rows[MAX_ROWS];
} Case;

// clang-format off
static const Case cases[] = {
    {"a sequence runs through in one tick, then starts over", "Sequence(a b c)",
     {"a=S b=S c=S => S", "a=S b=S c=S => S"}},
    {"a failure stops a sequence", "Sequence(a b c)", {"a=S b=F => F", "a=S b=F => F"}},
    {"a sequence resumes at its running child", "Sequence(a b c)",
     {"a=S b=R => R", "b=R => R", "b=S c=S => S"}},
    {"a selector stops at the first success", "Selector(a b c)",
     {"a=F b=S => S", "a=F b=F c=F => F"}},
    {"a selector does not retry earlier children", "Selector(a b c)",
     {"a=F b=R => R", "b=R => R", "b=F c=S => S"}},
    {"an empty sequence succeeds", "Sequence()", {"=> S"}},
    {"an empty selector fails", "Selector()", {"=> F"}},
    {"parallel ticks all, succeeds, and halts the rest", "Parallel(1, 1) (a b c)",
     {"a=R b=S c=R => S halt a c"}},
    {"parallel ticks all, fails, and halts the rest", "Parallel(1, 1) (a b c)",
     {"a=R b=F c=R => F halt a c"}},
    {"of two thresholds, the earlier child decides", "Parallel(1, 1) (a b c)",
     {"a=R b=S c=F => S halt a", "a=R b=F c=S => F halt a"}},
    {"parallel ticks finished children again", "Parallel(3, 3) (a b c)",
     {"a=S b=F c=S => R", "a=S b=F c=S => R", "a=S b=R c=F => R"}},
    {"-1 means every child", "Parallel(-1, -1) (a b)",
     {"a=S b=R => R", "a=R b=S => R", "a=S b=S => S", "a=F b=F => F"}},
    {"WaitForFailure ends in failure", "Decorator(WaitForFailure()) a",
     {"a=S => R", "a=R => R", "a=F => F"}},
    {"WaitForSuccess ends in success", "Decorator(WaitForSuccess()) a",
     {"a=F => R", "a=R => R", "a=S => S"}},
    {"InfiniteLoop ticks once a tick and never ends", "Decorator(InfiniteLoop()) a",
     {"a=S => R", "a=F => R", "a=R => R", "a=S => R"}},
    {"halting reaches nested nodes", "Parallel(1, 1) (Decorator(WaitForFailure()) g Sequence(a b))",
     {"g=S a=S b=R => R", "g=F b=R => F halt b", "g=S a=R => R"}},
    {"each link has its own state",
     "Parallel(-1, -1) (Link Pair('a', 'b') Link Pair('c', 'd'))",
     {"a=S b=R c=R => R", "b=R c=S d=R => R"}},
    {"two links to one tree have their own state", "Parallel(-1, -1) (Link Same Link Same)",
     {"a=S b=R a=R => R", "b=R a=S b=R => R", "b=S b=S => S"}},
    {"Invert leaves Running alone", "Decorator(Invert()) a", {"a=S => F", "a=F => S", "a=R => R"}},
    {"While tests first, and halts without ticking", "Decorator(While(?g)) Sequence(a b)",
     {"g=S a=S b=R => R", "g=F => F halt b", "g=S a=R => R"}},
    {"Timeout ticks its child first", "Decorator(Timeout(2 / 60)) a",
     {"a=R => R", "a=R => R", "a=R => F halt a", "a=R => R", "a=R => R", "a=S => S"}},
    {"Cooldown fails until the time has passed", "Decorator(Cooldown(2 / 60)) a",
     {"a=R => R", "a=S => S", "=> F", "a=R => R"}},
    {"a failure starts no Cooldown", "Decorator(Cooldown(1)) a", {"a=F => F", "a=S => S", "=> F"}},
    {"a Cooldown outlasts its parent's end", "Selector(Decorator(Cooldown(2 / 60)) a b)",
     {"a=S => S", "b=S => S", "a=S => S"}},
    {"Once holds until its parent ends", "Parallel(-1, 1) (Decorator(Once()) a b)",
     {"a=R b=R => R", "a=S b=R => R", "b=R => R", "b=S => S", "a=F b=R => F halt b"}},
    {"Once forgets when its parent is halted",
     "Decorator(While(?g)) Parallel(-1, -1) (Decorator(Once()) a b)",
     {"g=S a=F b=R => R", "g=S b=R => R", "g=F => F halt b", "g=S a=S b=S => S"}},
    {"Optional succeeds either way", "Decorator(Optional()) a",
     {"a=F => S", "a=R => R", "a=S => S"}},
    {"Wait runs for its ticks", "Sequence(a Action Wait(0.05) b)",
     {"a=S => R", "=> R", "=> R", "b=S => S"}},
    {"ForEach resumes, and outlasts a failure",
     "ForEach(name, List('a', 'b', 'c')) Link Leaf(name)",
     {"a=F b=R => R", "b=S c=F => S", "a=R => R"}},
    {"Let holds its value while its child runs", "Let(held, ?g) Sequence(a Condition(held))",
     {"g=S a=R => R", "a=S => S", "g=F a=S => F"}},
    {"an argument is worked out at each use", "Link Both(?g)", {"g=S g=F => F", "g=S g=S => S"}},
    {"a defined decorator has a state for each Child", "Decorator(Retry()) Sequence(a b)",
     {"a=S b=F a=S b=R => R", "b=S => S", "a=F a=F => F"}},
};

static const char helpers[] =
    " BehaviorTree Leaf(name) = Action Self.Pose(name, 0)"
    " BehaviorTree Pair(one, two) = Sequence(Link Leaf(one) Link Leaf(two))"
    " BehaviorTree Same = Link Pair(\"a\", \"b\")"
    " BehaviorTree Both(test) = Condition(test && test)"
    " Decorator Retry = Selector(Child Child)"
    " Player = (BehaviorTree = Root)";
// clang-format on

typedef struct {
    GdlMachine machine;
    const char *script; // What is left of the row.
    TestText ticked, halted;
    char leaf_of_node[64];
} Bench;

// What the row does not expect fails, and shows in the comparison.
static GdlResults next_result(GdlMachine *machine, char leaf) {
    Bench *bench = machine->host.context;
    bool is_expected = bench->script[0] == leaf;
    const char *result = is_expected ? bench->script + 2 : "?";
    if (is_expected) bench->script += strlen("a=S ");
    test_print(&bench->ticked, "%c=%c ", leaf, *result);
    return *result == 'R' ? GDL_RUNNING : gdl_succeeds_if(*result == 'S');
}

static GdlResults tick_leaf(GdlMachine *machine, const GdlDatum *arguments) {
    Bench *bench = machine->host.context;
    char leaf = arguments[1].string->text[0];
    bench->leaf_of_node[machine->node - machine->mind->routine->nodes] = leaf;
    return next_result(machine, leaf);
}

static GdlDatum ask_test(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_bool(next_result(machine, arguments[1].string->text[0]) == GDL_SUCCESS);
}

static bool exists(void *context, uint64_t object) {
    (void)context, (void)object;
    return true;
}

static void note_halt(void *context, const GdlNode *node, GdlResults result) {
    Bench *bench = context;
    char leaf = bench->leaf_of_node[node - bench->machine.mind->routine->nodes];
    if (result == 0 && leaf) test_print(&bench->halted, " %c", leaf);
}

static bool is_letter(char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; }

static void write_game(TestText *text, const char *tree) {
    test_print(text, "BehaviorTree Root = ");
    for (const char *at = tree; *at; at++) {
        if (*at == '?')
            test_print(text, "Self.Attr(\"%c\")", *++at);
        else if (at > tree && is_letter(*at) && strchr(" (", at[-1]) && !is_letter(at[1]))
            test_print(text, "Link Leaf(\"%c\")", *at);
        else
            test_print(text, "%c", *at == '\'' ? '"' : *at);
    }
    test_print(text, "%s", helpers);
}

static void check_row(Bench *bench, GdlMind *mind, const char *row) {
    bench->script = row;
    bench->ticked = bench->halted = (TestText){0};
    bench->machine.steps_left = 1000;
    GdlResults result = gdl_machine_tick(&bench->machine, mind);
    bench->machine.tick++;
    test_print(&bench->ticked, "=> %c",
               result == GDL_RUNNING   ? 'R'
               : result == GDL_SUCCESS ? 'S'
                                       : 'F');
    if (bench->halted.bytes) test_print(&bench->ticked, " halt%s", bench->halted.bytes);
    assert_string_equal(bench->ticked.bytes, row);
    free(bench->ticked.bytes);
    free(bench->halted.bytes);
}

static void test_case(void **state) {
    static const GdlHostCall leaves[] = {
        {"Pose", .action = tick_leaf}, {"Attr", .query = ask_test}, {0}};
    static const GdlHostCall *const calls[] = {leaves, NULL};
    const Case *tested = *state;
    TestText text = {0};
    write_game(&text, tested->tree);
    TestGame loaded;
    test_game_load(&loaded, text.bytes);
    assert_int_equal(gdl_game_error_count(loaded.game), 0);

    Bench bench = {0};
    GdlHost host = {&bench, calls, exists, .trace = note_halt};
    assert_true(gdl_machine_create(&bench.machine, gdl_game_program(loaded.game), host));
    bench.machine.self = (GdlDatum){GDL_TYPE_PLAYER, .object = 1};
    bench.machine.is_tracing = true;
    GdlMind mind;
    assert_true(gdl_mind_create(&mind, gdl_game_find(loaded.game, GDL_KIND_TREE, "Root")->routine));
    for (int i = 0; i < MAX_ROWS && tested->rows[i]; i++) {
        check_row(&bench, &mind, tested->rows[i]);
        assert_true(gdl_mind_is_sound(&mind));
    }
    gdl_mind_free(&mind);
    gdl_machine_free(&bench.machine);
    test_game_free(&loaded);
    free(text.bytes);
}

int main(void) {
    struct CMUnitTest tests[CORE_COUNT(cases)];
    for (size_t i = 0; i < CORE_COUNT(cases); i++)
        tests[i] =
            (struct CMUnitTest){cases[i].name, test_case, .initial_state = (void *)&cases[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
