// Both sides of the limits on a table of blocks, a mesh's side files and a schematic.
#include "tests/support/capped.h"
#include "tests/support/testing.h"

typedef struct {
    const char *script; // It has the number as $n.
    int most;
    const char *complaint;
} Limit;

static void check_limits(const Limit *limits, size_t count, const char *command) {
    for (const Limit *limit = limits; limit < limits + count; limit++)
        for (int extra = 0; extra <= 1; extra++)
            assert_outcome(
                test_capped("n=%d; { %s; } %s", limit->most + extra, limit->script, command), extra,
                extra ? limit->complaint : "");
}

static void a_shape_of_a_table_of_blocks(void **state) {
    (void)state;
    static const Limit limits[] = {
        {"echo shape s $(each $n 'p&')", 8, "b.txt:1: a shape has at most 8 properties"},
        {"echo shape s $(each 7 'p&') q=$(seq -s '|' $n)", 4, "at most 512 states"},
        {"echo shape s p; each $n '  if p=true then turn=1'", 63, "at most 63 lines"},
        {"echo shape s; each $n box=0,0,0,8,8,8 | xargs -n8 echo ' '", 64, "at most 64 boxes"},
    };
    assert_outcome(test_capped("echo 0 0 0 808080 > a.txt; voxkiln export a.txt -o a.schem"), 0,
                   "");
    check_limits(limits, CORE_COUNT(limits), "> b.txt; voxkiln check a.schem --blocks b.txt");
}

static void the_files_of_a_mesh(void **state) {
    (void)state;
    static const Limit limits[] = {
        {"for i in $(seq $n); do echo newmtl m$i > $i.mtl; done; each $n 'mtllib &.mtl'", 1024,
         "names more than 1024 files"},
        {"each $n 'newmtl m&\nmap_Kd &.png' > a.mtl; echo mtllib a.mtl; each $n 'usemtl m&\np 1'",
         1024, "more than 1024 textures"},
    };
    check_limits(limits, CORE_COUNT(limits),
                 "| cat <(echo v 0 0 0; echo v 1 1 1) - <(echo l 1 2) > a.obj;"
                 "voxkiln check a.obj --cells 4");
}

static void the_side_of_a_schematic(void **state) {
    (void)state;
    static const Limit limit = {"echo 1 0 0 808080; echo $n 0 0 808080", 65535,
                                "65535 along a side"};
    check_limits(&limit, 1, "> a.txt; voxkiln export a.txt -o a.schem");
}

int main(void) {
    const struct CMUnitTest tests[] = {test_in_folder(a_shape_of_a_table_of_blocks),
                                       test_in_folder(the_files_of_a_mesh),
                                       test_in_folder(the_side_of_a_schematic)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
