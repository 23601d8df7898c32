#include "tests/support/workshop.h"

// Both corners are included.
typedef struct {
    CoreCell first, last;
} Span;

static Span shrink(Span span, int by) {
    for (int axis = 0; axis < 3; axis++) {
        span.first.at[axis] += by;
        span.last.at[axis] -= by;
    }
    return span;
}

static int volume(Span span) {
    return (span.last.x - span.first.x + 1) * (span.last.y - span.first.y + 1) *
           (span.last.z - span.first.z + 1);
}

static void fill(TestWorkshop *shop, Span span, int color) {
    test_workshop_fill(shop, span.first, span.last, color);
}

static int count(TestWorkshop *shop, Span span, int color) {
    return test_workshop_count(shop, span.first, span.last, color);
}

static void build(TestWorkshop *shop, Span inside, int thickness) {
    fill(shop, shrink(inside, -thickness), TEST_BRICK);
    fill(shop, inside, TEST_AIR);
}

// The room is just what building it at this size would have made.
static void assert_room(TestWorkshop *shop, Span inside, int thickness) {
    Span outside = shrink(inside, -thickness);
    int shell = volume(outside) - volume(inside);
    assert_int_equal(count(shop, inside, TEST_AIR), volume(inside));
    assert_int_equal(count(shop, outside, TEST_BRICK), shell);
    assert_int_equal(count(shop, shrink(outside, -3), TEST_BRICK), shell);
}

static void push(TestWorkshop *shop, CoreVec3 eye, CoreVec3 way, int distance) {
    test_workshop_take(shop, APP_TOOL_PUSH, distance < 0 ? -distance : distance);
    test_workshop_look(shop, eye, core_vec3_add(eye, way));
    test_workshop_click(shop, distance > 0 ? APP_FIRST_BUTTON : APP_SECOND_BUTTON);
}

static void any_wall_moves_either_way_from_either_side(void **state) {
    TestWorkshop *shop = *state;
    TestRandom random = {(uint64_t)shop->origin.x};
    for (int trial = 0; trial < 48; trial++) {
        int axis = trial % 3, sign = trial / 3 % 2 ? 1 : -1;
        bool is_outside = trial / 6 % 2;
        int thickness = test_random_int(&random, 1, APP_PATCH_MAX_THICKNESS);
        int growth = test_random_int(&random, 1, 3) * (trial / 12 % 2 ? 1 : -1);
        Span inside = {core_cell(-3, 20, -2), core_cell(2, 26, test_random_int(&random, 2, 5))};
        build(shop, inside, thickness);
        CoreVec3 eye = core_vec3(0.5, 23.5, 0.5), way = core_vec3(0, 0, 0);
        eye.at[axis] += is_outside ? 15 * sign : 0;
        way.at[axis] = is_outside ? -sign : sign;
        push(shop, eye, way, is_outside ? -growth : growth);
        (sign > 0 ? &inside.last : &inside.first)->at[axis] += sign * growth;
        assert_room(shop, inside, thickness);
        test_workshop_ask(shop, APP_ACTION_UNDO, 3);
    }
    assert_int_equal(test_workshop_changed(shop), 0);
}

static void doors_and_windows_go_with_their_wall(void **state) {
    TestWorkshop *shop = *state;
    Span inside = {core_cell(-4, 0, -4), core_cell(4, 4, 4)};
    for (int is_outside = 0; is_outside < 2; is_outside++) {
        build(shop, inside, 1);
        int x = inside.last.x + 1;
        fill(shop, (Span){core_cell(x, 0, -2), core_cell(x, 2, 2)}, TEST_AIR);
        fill(shop, (Span){core_cell(x, 3, 3), core_cell(x, 3, 3)}, TEST_GLASS);
        push(shop, core_vec3(is_outside ? 18 : 0, 4.5, 0.5), core_vec3(is_outside ? -1 : 1, 0, 0),
             is_outside ? -3 : 3);
        x += 3;
        Span door = {core_cell(x, 0, -2), core_cell(x, 2, 2)};
        assert_int_equal(count(shop, door, TEST_AIR), volume(door));
        assert_int_equal(test_workshop_color(shop, x, 3, 3), TEST_GLASS);
        fill(shop, (Span){core_cell(x, 0, -2), core_cell(x, 3, 3)}, TEST_BRICK);
        inside.last.x += 3;
        assert_room(shop, inside, 1);
    }
}

static void a_cave_grows_and_a_wall_slides_without_marking_the_ground(void **state) {
    TestWorkshop *shop = *state;
    Span cave = {core_cell(-2, -9, -2), core_cell(2, -6, 2)};
    fill(shop, cave, TEST_AIR);
    push(shop, core_vec3(0.5, -7, 0.5), core_vec3(0, 0, -1), 4);
    cave.first.z -= 4;
    assert_int_equal(count(shop, cave, TEST_AIR), volume(cave));
    fill(shop, (Span){core_cell(-2, 0, 0), core_cell(2, 2, 0)}, TEST_BRICK);
    push(shop, core_vec3(0.5, 1, 9), core_vec3(0, 0, -1), 5);
    assert_int_equal(count(shop, (Span){core_cell(-2, 0, -5), core_cell(2, 2, -5)}, TEST_BRICK),
                     15);
    assert_int_equal(test_workshop_changed(shop), volume(cave) + 15);
}

static void a_face_that_goes_on_too_far_is_refused(void **state) {
    TestWorkshop *shop = *state;
    fill(shop, (Span){core_cell(0, 5, 0), core_cell(APP_PATCH_REACH + 1, 5, 0)}, TEST_BRICK);
    push(shop, core_vec3(0.5, 30, 0.5), core_vec3(0, -1, 0), -1);
    assert_contains(shop->editor.trouble.message, "too large");
    push(shop, core_vec3(1.5, 30, 0.5), core_vec3(0, -1, 0), -1);
    assert_int_equal(test_workshop_color(shop, APP_PATCH_REACH + 1, 6, 0), TEST_BRICK);
    test_workshop_ask(shop, APP_ACTION_UNDO, 2);
    push(shop, core_vec3(0.5, 30, 0.5), core_vec3(0, -1, 0), 1); // The plain itself.
    assert_contains(shop->editor.trouble.message, "too large");
    push(shop, core_vec3(0.5, -5.5, 0.5), core_vec3(0, -1, 0), 1); // From inside the ground.
    assert_contains(shop->editor.trouble.message, "no open face");
    assert_int_equal(test_workshop_changed(shop), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_everywhere(any_wall_moves_either_way_from_either_side),
        test_everywhere(doors_and_windows_go_with_their_wall),
        test_everywhere(a_cave_grows_and_a_wall_slides_without_marking_the_ground),
        test_in_workshop(a_face_that_goes_on_too_far_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
