// The limits on what a running game gathers, under a cap on memory.
#include "tests/support/capped.h"
#include "tests/support/testing.h"

#define FLAT                                                                                       \
    "Landscape Flat = Heightmap(Plane 0 \"#888\" AirVoxel) Level Start = (Landscape = Flat)\n"

static void assert_crowded(TestProcess process) {
    assert_contains(process.err,
                    "warning: too many objects: no more spawn while 250000 are in memory");
    assert_null(strstr(strstr(process.err, "warning") + 1, "warning"));
    assert_contains(process.out, "250000, of which");
    assert_outcome(process, 0, "n = 249999\n");
}

// Entering the level puts those far away to sleep, so that more may spawn on the next tick. The
// player is one of the 250,000, and shows how many spawns succeeded.
// Each object refers to the one before, so none can be paged out.
static void a_full_world_goes_on_and_is_saved(void **state) {
    (void)state;
    test_write_text("g.gdl", FLAT
                    "Player = () Item I = (Attr = (\"Static\" = true))\n"
                    "Rule R = For Player Sequence(Decorator(Optional()) ForEach(i, Range(19000))\n"
                    "  Sequence(Action Level.Spawn(\"I\", (1000 + i, 1, 0))\n"
                    "    Action Self.AddAttr(\"n\", 1))\n"
                    "  Action Level.Load(\"Start\"))\n"
                    "Handler Hold = On(\"Spawned\") With(\"Static\") Sequence(\n"
                    "  Action Self.SetAttr(\"Next\", Player.Attr(\"Last\"))\n"
                    "  Action Player.SetAttr(\"Last\", Self))");
    assert_crowded(
        test_capped("voxkiln run g.gdl --ticks 14 %s", TEST_IS_SANITIZED ? "" : "--world w"));
    if (TEST_IS_SANITIZED) return; // There, saving and opening so many is slow.
    assert_crowded(test_capped("voxkiln run w --ticks 1"));
}

// Each has a tree of about 2^18 nodes, at 9 bytes a node, so 227 fit. The error's line shows that.
static void the_state_of_trees_is_limited(void **state) {
    (void)state;
    test_write_text(
        "g.gdl",
        "Rule Most = For Level ForEach(i, Range(227)) Action Level.Spawn(\"N\", (i, 1, 0))\n"
        "Rule More = For Level Action Level.Spawn(\"N\", (0, 1, 5))\n"
        "NPC N = (BehaviorTree = T) BehaviorTree T = Sequence(Action Wait(9) Link T16)\n"
        "BehaviorTree T0 = Sequence()\n" FLAT);
    assert_outcome(test_capped("each 16 'BehaviorTree T& = Sequence(Link T@ Link T@)' >> g.gdl;"
                               "voxkiln run g.gdl --ticks 1"),
                   1,
                   "g.gdl:2:23: error: the objects' trees need more than 512 MB for their state");
}

// A list takes a little over 2 MB. The first 16 ticks make 272 and keep 255, which fit. The next
// keeps one more, and that is blamed, though a later rule makes a string.
static void only_the_lists_that_are_kept_count(void **state) {
    (void)state;
    test_write_text(
        "g.gdl", "Rule More = For Level Sequence(Condition(Level.Attr(\"n\") == 272)\n"
                 "  Action Level.SetAttr(\"b\", Range(65536)))\n"
                 "Rule Most = For Level Sequence(Condition(Level.Attr(\"n\") != 272)\n"
                 "  ForEach(i, Range(17)) Sequence(Action Level.AddAttr(\"n\", 1)\n"
                 "    Action Level.SetAttr(\"a\" + Level.Attr(\"n\") % 255, Range(65536))))\n"
                 "Rule Innocent = For Level Condition(\"c\" + Level.Attr(\"n\") != \"\")\n" FLAT);
    assert_outcome(
        test_capped("voxkiln run g.gdl --ticks 17"), 1,
        "g.gdl:2:3: error: the scripts keep more than 512 MB of strings, lists and maps");
}

// Each attribute holds the same 250,500 members, which take 8 MB when they are read back.
static void a_shared_list_counts_for_each_holder(void **state) {
    (void)state;
    test_write_text("g.gdl",
                    "Rule R = For Level Decorator(InfiniteLoop()) Decorator(Once())\n"
                    "  Let(row, Range(500)) Let(table, row.Each(x, row))\n"
                    "  ForEach(i, Range(N())) Action Level.SetAttr(\"a\" + i, table)\n" FLAT);
    assert_outcome(test_capped("(cat g.gdl; echo 'Function N() = 64') > few.gdl;"
                               "voxkiln run few.gdl --ticks 1 --world w > /dev/null &&"
                               "voxkiln run w --ticks 1"),
                   0, "state hash");
    assert_outcome(test_capped("voxkiln run few.gdl --ticks 1 --json"), 1,
                   "the attributes of 'Start' cannot be listed: written out for each, the lists");
    assert_outcome(test_capped("(cat g.gdl; echo 'Function N() = 4') > four.gdl;"
                               "voxkiln run four.gdl --ticks 1 --json | grep -c ' 499$'"),
                   0, "2000");
    TestProcess many = test_capped("(cat g.gdl; echo 'Function N() = 68') > many.gdl;"
                                   "voxkiln run many.gdl --ticks 1 --json");
    assert_string_equal(many.out, "");
    assert_outcome(many, 1, "its lists and maps pass the limit of 512 MB, with a copy for each");
}

// Paged out, they would take 4 GB.
static void sleepers_go_on_sharing_a_large_list(void **state) {
    (void)state;
    test_write_text("g.gdl",
                    "Player = () Item I = (Attr = (\"Static\" = true))\n"
                    "Rule R = For Level Decorator(InfiniteLoop()) Decorator(Once())\n"
                    "  Let(row, Range(500)) Let(table, row.Each(x, row)) ForEach(i, Range(6000))\n"
                    "  Let(item, Action Level.Spawn(\"I\", (9000 + i, 1, 0)))\n"
                    "  Action item.SetAttr(\"a\", table)\n" FLAT);
    assert_outcome(test_capped("voxkiln run g.gdl --ticks 90"), 1, "lists and maps pass the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {test_in_folder(a_full_world_goes_on_and_is_saved),
                                       test_in_folder(the_state_of_trees_is_limited),
                                       test_in_folder(only_the_lists_that_are_kept_count),
                                       test_in_folder(a_shared_list_counts_for_each_holder),
                                       test_in_folder(sleepers_go_on_sharing_a_large_list)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
