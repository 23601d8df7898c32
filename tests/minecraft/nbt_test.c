#include "formats/minecraft/nbt/writer.h"
#include "tests/support/testing.h"

#include <stdlib.h>

// The example of the format's own specification.
static void reads_hello_world(void **state) {
    (void)state;
    static const uint8_t bytes[] = "\x0a\0\x0bhello world\x08\0\x04name\0\x09"
                                   "Bananrama";
    FormatNbt root;
    CoreError error;
    assert_true(format_nbt_open(bytes, sizeof bytes, &root, &error));
    assert_true(format_word_is(format_nbt_string(format_nbt_member(root, "name")), "Bananrama"));
    assert_int_equal(format_nbt_member(root, "nam").type, FORMAT_NBT_NONE);
    assert_int_equal(format_nbt_integer(format_nbt_member(root, "name"), 7), 7);
    assert_int_equal(format_nbt_member(format_nbt_member(root, "name"), "x").type, FORMAT_NBT_NONE);
}

static FormatNbtWriter write_every_kind(void) {
    FormatNbtWriter writer = {0};
    format_nbt_put_compound(&writer, "");
    format_nbt_put_list(&writer, "lists", FORMAT_NBT_LIST, 2);
    format_nbt_put_list(&writer, NULL, FORMAT_NBT_NONE, 0);
    format_nbt_put_list(&writer, NULL, FORMAT_NBT_COMPOUND, 2);
    for (int i = 0; i < 2; i++) {
        format_nbt_put_integer(&writer, "short", FORMAT_NBT_SHORT, -300 - i);
        format_nbt_put_end(&writer);
    }
    format_nbt_put_list(&writer, "strings", FORMAT_NBT_STRING, 1);
    format_nbt_put_string(&writer, NULL, "only");
    format_nbt_put_array(&writer, "bytes", FORMAT_NBT_BYTES, (uint8_t[]){1, 255}, 2);
    format_nbt_put_array(&writer, "ints", FORMAT_NBT_INTS, (int32_t[]){-70000, 5}, 2);
    format_nbt_put_array(&writer, "longs", FORMAT_NBT_LONGS, (uint64_t[]){1, 0x0102030405060708},
                         2);
    format_nbt_put_integer(&writer, "last", FORMAT_NBT_LONG, INT64_MIN);
    format_nbt_put_end(&writer);
    return writer;
}

static void reads_what_was_written(void **state) {
    (void)state;
    FormatNbtWriter writer = write_every_kind();
    FormatNbt root, found[5], item, inner;
    CoreError error;
    assert_true(format_nbt_open(writer.bytes, (size_t)writer.size, &root, &error));
    format_nbt_members(root, (const char *[]){"last", "none", "ints", "longs", "lists"}, 5, found);
    assert_true(format_nbt_integer(found[0], 0) == INT64_MIN);
    assert_false(format_nbt_next_item(&found[1], &item));
    assert_true(format_nbt_next_item(&found[2], &item));
    assert_true(format_nbt_integer(item, 0) == -70000);
    assert_true(format_nbt_long_at(found[3], 1) == 0x0102030405060708);
    assert_true(format_nbt_next_item(&found[4], &inner) && inner.count == 0);
    assert_true(format_nbt_next_item(&found[4], &inner));
    for (int i = 0; i < 2; i++) {
        assert_true(format_nbt_next_item(&inner, &item));
        assert_true(format_nbt_integer(format_nbt_member(item, "short"), 0) == -300 - i);
    }
    assert_false(format_nbt_next_item(&inner, &item));
    int count = 0;
    for (FormatWord name; format_nbt_next_member(&root, &name, &item);) count++;
    assert_int_equal(count, 6);
    free(writer.bytes);
}

static void refuses_every_shorter_part(void **state) {
    (void)state;
    FormatNbtWriter writer = write_every_kind();
    for (int size = 1; size < writer.size; size++) {
        uint8_t *part = memcpy(malloc((size_t)size), writer.bytes, (size_t)size);
        assert_false(format_nbt_open(part, (size_t)size, &(FormatNbt){0}, &(CoreError){0}));
        free(part);
    }
    free(writer.bytes);
}

static void limits_depth(void **state) {
    (void)state;
    for (int depth = FORMAT_NBT_DEEPEST; depth <= FORMAT_NBT_DEEPEST + 1; depth++) {
        FormatNbtWriter writer = {0};
        for (int i = 0; i < depth; i++) format_nbt_put_compound(&writer, "");
        for (int i = 0; i < depth; i++) format_nbt_put_end(&writer);
        assert_int_equal(
            format_nbt_open(writer.bytes, (size_t)writer.size, &(FormatNbt){0}, &(CoreError){0}),
            depth == FORMAT_NBT_DEEPEST);
        free(writer.bytes);
    }
}

static void refuses_a_vast_list_of_nothing(void **state) {
    (void)state;
    static const uint8_t bytes[] = "\x0a\0\0\x09\0\0\0\x7f\xff\xff\xff";
    CoreError error;
    assert_false(format_nbt_open(bytes, sizeof bytes, &(FormatNbt){0}, &error));
    assert_string_equal(error.message, "byte 6 of its NBT data: a tag has an unknown type");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_hello_world),
        cmocka_unit_test(reads_what_was_written),
        cmocka_unit_test(refuses_every_shorter_part),
        cmocka_unit_test(limits_depth),
        cmocka_unit_test(refuses_a_vast_list_of_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
