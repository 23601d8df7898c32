#include "formats/minecraft/nbt/nbt.h"

// Of a number, or of what comes before the items of any other type.
static const uint8_t head_sizes[FORMAT_NBT_TYPE_COUNT] = {0, 1, 2, 4, 8, 4, 8, 4, 2, 5, 0, 4, 4};
static const uint8_t array_items[FORMAT_NBT_TYPE_COUNT] = {[FORMAT_NBT_BYTES] = FORMAT_NBT_BYTE,
                                                           [FORMAT_NBT_INTS] = FORMAT_NBT_INT,
                                                           [FORMAT_NBT_LONGS] = FORMAT_NBT_LONG};

static bool is_number(int type) { return type <= FORMAT_NBT_DOUBLE; }
static uint32_t short_at(const uint8_t *at) { return (uint32_t)at[0] << 8 | at[1]; }
static uint32_t int_at(const uint8_t *at) { return short_at(at) << 16 | short_at(at + 2); }

static inline FormatNbt value_at(const uint8_t *at, uint8_t type) {
    FormatNbt value = {at + head_sizes[type], 0, type, array_items[type]};
    if (is_number(type)) value.at = at;
    if (type == FORMAT_NBT_STRING) value.count = short_at(at);
    if (type == FORMAT_NBT_LIST) value.item_type = *at++;
    if (type == FORMAT_NBT_LIST || array_items[type]) value.count = int_at(at);
    // The game reads a list of negative length as empty.
    if (type == FORMAT_NBT_LIST && value.count > INT32_MAX) value.count = 0;
    return value;
}

// Of all but a compound, and a list of what is not numbers.
static inline uint64_t flat_size(FormatNbt value) {
    if (is_number(value.type)) return head_sizes[value.type];
    return (uint64_t)value.count * (value.item_type ? head_sizes[value.item_type] : 1);
}

static inline bool is_flat(FormatNbt value) {
    return value.type != FORMAT_NBT_COMPOUND && is_number(value.item_type);
}

typedef struct {
    const uint8_t *end, *fault_at;
    const char *fault;
} Check;

static const uint8_t *refuse(Check *check, const uint8_t *at, const char *fault) {
    check->fault_at = at;
    check->fault = fault;
    return NULL;
}

static const char cut_short[] = "a tag runs past the end of the data";
static const char unknown_type[] = "a tag has an unknown type";

// Gives the place after the value, or NULL.
// NOLINTNEXTLINE(misc-no-recursion)
static const uint8_t *check_value(Check *check, const uint8_t *at, uint8_t type, int depth) {
    if (check->end - at < head_sizes[type]) return refuse(check, at, cut_short);
    const FormatNbt value = value_at(at, type);
    if (value.item_type >= FORMAT_NBT_TYPE_COUNT ||
        (type == FORMAT_NBT_LIST && value.count && !value.item_type))
        return refuse(check, at, unknown_type);
    if (is_flat(value))
        return flat_size(value) <= (uint64_t)(check->end - value.at) ? value.at + flat_size(value)
                                                                     : refuse(check, at, cut_short);
    if (depth == FORMAT_NBT_DEEPEST) return refuse(check, at, "tags are nested over 512 deep");
    at = value.at;
    for (uint32_t item = 0; at && item < value.count; item++)
        at = check_value(check, at, value.item_type, depth + 1);
    while (at && type == FORMAT_NBT_COMPOUND) {
        if (at < check->end && *at == FORMAT_NBT_NONE) return at + 1;
        if (check->end - at < 3 || check->end - at - 3 < short_at(at + 1))
            return refuse(check, at, cut_short);
        if (*at >= FORMAT_NBT_TYPE_COUNT) return refuse(check, at, unknown_type);
        at = check_value(check, at + 3 + short_at(at + 1), *at, depth + 1);
    }
    return at;
}

bool format_nbt_open(const uint8_t *bytes, size_t size, FormatNbt *root, CoreError *error) {
    *root = (FormatNbt){0};
    if (size < 3 || bytes[0] != FORMAT_NBT_COMPOUND || size - 3 < short_at(bytes + 1))
        return core_fail(error, "this is not NBT data: it does not start with a compound tag");
    Check check = {.end = bytes + size};
    const uint8_t *members = bytes + 3 + short_at(bytes + 1);
    if (!check_value(&check, members, FORMAT_NBT_COMPOUND, 0))
        return core_fail(error, "byte %td of its NBT data: %s", check.fault_at - bytes,
                         check.fault);
    *root = value_at(members, FORMAT_NBT_COMPOUND);
    return true;
}

static const uint8_t *end_of_nested(FormatNbt value);

// NOLINTNEXTLINE(misc-no-recursion)
static inline const uint8_t *end_of(FormatNbt value) {
    return is_flat(value) ? value.at + flat_size(value) : end_of_nested(value);
}

// NOLINTNEXTLINE(misc-no-recursion)
static const uint8_t *end_of_nested(FormatNbt value) {
    const uint8_t *at = value.at;
    for (uint32_t item = 0; item < value.count; item++) at = end_of(value_at(at, value.item_type));
    if (value.type == FORMAT_NBT_LIST) return at;
    while (*at) at = end_of(value_at(at + 3 + short_at(at + 1), *at));
    return at + 1;
}

// False at the end of the compound.
static inline bool peek_member(FormatNbt rest, FormatWord *name, FormatNbt *member) {
    if (rest.type != FORMAT_NBT_COMPOUND || *rest.at == FORMAT_NBT_NONE) return false;
    *name = (FormatWord){(const char *)rest.at + 3, short_at(rest.at + 1)};
    *member = value_at(rest.at + 3 + name->length, *rest.at);
    return true;
}

bool format_nbt_next_member(FormatNbt *rest, FormatWord *name, FormatNbt *member) {
    if (!peek_member(*rest, name, member)) return false;
    rest->at = end_of(*member);
    return true;
}

bool format_nbt_next_item(FormatNbt *rest, FormatNbt *item) {
    if (!rest->item_type || rest->count == 0) return false;
    *item = value_at(rest->at, rest->item_type);
    if (--rest->count) rest->at = end_of(*item);
    return true;
}

FormatNbt format_nbt_member(FormatNbt compound, const char *name) {
    FormatNbt member;
    format_nbt_members(compound, &name, 1, &member);
    return member;
}

void format_nbt_members(FormatNbt compound, const char *const names[], int count,
                        FormatNbt members[]) {
    for (int i = 0; i < count; i++) members[i] = (FormatNbt){0};
    FormatWord name;
    FormatNbt member;
    for (int missing = count; peek_member(compound, &name, &member); compound.at = end_of(member))
        for (int i = 0; i < count && name.length; i++) {
            if (members[i].type || names[i][0] != name.at[0] || !format_word_is(name, names[i]))
                continue;
            members[i] = member;
            if (--missing == 0) return;
        }
}

int64_t format_nbt_integer(FormatNbt value, int64_t otherwise) {
    switch (value.type) {
    case FORMAT_NBT_BYTE:
        return (int8_t)*value.at;
    case FORMAT_NBT_SHORT:
        return (int16_t)short_at(value.at);
    case FORMAT_NBT_INT:
        return (int32_t)int_at(value.at);
    case FORMAT_NBT_LONG:
        return (int64_t)format_nbt_long_at(value, 0);
    default:
        return otherwise;
    }
}

FormatWord format_nbt_string(FormatNbt value) {
    return value.type == FORMAT_NBT_STRING ? (FormatWord){(const char *)value.at, value.count}
                                           : format_word("");
}
