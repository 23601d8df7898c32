// An edit layer over a small world, and a dense array of the same edits to check it against.
#ifndef TESTS_SUPPORT_EDITED_H
#define TESTS_SUPPORT_EDITED_H
#include "svo/edits/edits.h"
#include "tests/support/page_store.h"
#include "tests/support/worlds.h"

enum { TEST_UNTOUCHED = 0xffff };

typedef struct {
    TestWorld *world; // The base, and the palette.
    CoreSource base, source;
    TestPageStore store;
    size_t budget;
    SvoEdits *edits;
    void *reader;
    CoreError error;
} TestEdited;

TestEdited *test_edited_open(TestWorld *world, size_t budget); // Takes the world.
void test_edited_close(TestEdited *edited);
void test_edited_drop(TestEdited *edited);     // Closes the layer alone, unflushed.
bool test_edited_try_open(TestEdited *edited); // Opens it again.
void test_edited_reopen(TestEdited *edited);   // Flushes, drops and opens.

// These fail the test on an error.
void test_edit(TestEdited *edited, SvoEdit edit);
void test_edit_step(TestEdited *edited, SvoEdit edit);
SvoEditsUsage test_edited_usage(TestEdited *edited); // Flushes, and checks for stray pages.
uint64_t test_edited_hash(TestEdited *edited);
#define assert_edited(edited, call)                                                                \
    ((call) ? (void)0 : test_edited_fail(edited, __FILE__, __LINE__))
void test_edited_fail(const TestEdited *edited, const char *file, int line);

CoreMaterialId test_edited_at(TestEdited *edited, CoreCell cell);

static inline SvoEdit test_fill(CoreBox box, CoreMaterialId material) {
    return (SvoEdit){.kind = SVO_EDIT_BOX, .box = box, .material = material};
}
static inline SvoEdit test_set(CoreCell cell, CoreMaterialId material) {
    return test_fill(core_box_cube(cell, 0), material);
}
static inline SvoEdit test_revert(CoreBox box) {
    return (SvoEdit){.kind = SVO_EDIT_REVERT, .box = box};
}
static inline SvoEdit test_sphere(CoreCell centre, double radius, CoreMaterialId material) {
    return (SvoEdit){
        .kind = SVO_EDIT_SPHERE, .cell = centre, .radius = radius, .material = material};
}

// The twin: a grid of materials and TEST_UNTOUCHED, which holds every edit.
CoreGrid test_states_create(CoreBox box);
CoreGrid test_states_copy(const CoreGrid *states);
void test_states_apply(CoreGrid *states, const SvoEdit *edit);
// Works a cell of any level of detail out from the cells in it. TEST_UNTOUCHED if the base shows.
CoreMaterialId test_states_at(const CoreGrid *states, CoreCell corner, int detail);

// An edit of any kind within the box. The model is at most 20 cells wide.
SvoEdit test_random_edit(TestRandom *random, CoreBox box, const TestWorld *model);
// Compares every block of these levels of detail that reaches into the states' box, and its bound.
void test_edited_check(TestEdited *edited, const CoreGrid *states, int finest, int coarsest);
#endif
