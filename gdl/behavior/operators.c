// The binary operators, and values as text. What has no meaning gives None.
#include "core/base/c_locale.h"
#include "gdl/behavior/machine.h"
#include "gdl/behavior/maps.h"

#include <inttypes.h>
#include <stdio.h>

enum { PIECE_BYTES = 192 };

static bool are_in_order(GdlOperator operation, const GdlDatum *a, const GdlDatum *b) {
    if (!gdl_are_numbers(a, b) && !(a->type & b->type & GDL_TYPE_STRING)) return false;
    int order = gdl_compare(a, b);
    if (operation == GDL_OPERATOR_LESS) return order < 0;
    if (operation == GDL_OPERATOR_LESS_OR_EQUAL) return order <= 0;
    return operation == GDL_OPERATOR_GREATER ? order > 0 : order >= 0;
}

// False if the answer is not a whole number that fits.
static bool operate_on_integers(GdlOperator operation, int64_t a, int64_t b, int64_t *answer) {
    if (operation == GDL_OPERATOR_ADD) return !__builtin_add_overflow(a, b, answer);
    if (operation == GDL_OPERATOR_SUBTRACT) return !__builtin_sub_overflow(a, b, answer);
    if (operation == GDL_OPERATOR_MULTIPLY) return !__builtin_mul_overflow(a, b, answer);
    if (operation == GDL_OPERATOR_DIVIDE || b == 0) return false;
    *answer = b == -1 ? 0 : a % b;
    return true;
}

static double operate_on_reals(GdlOperator operation, double a, double b) {
    if (operation == GDL_OPERATOR_ADD) return a + b;
    if (operation == GDL_OPERATOR_SUBTRACT) return a - b;
    if (operation == GDL_OPERATOR_MULTIPLY) return a * b;
    return operation == GDL_OPERATOR_DIVIDE ? a / b : fmod(a, b);
}

static GdlDatum operate_on_positions(GdlOperator operation, const GdlDatum *a, const GdlDatum *b) {
    bool is_sum = operation == GDL_OPERATOR_ADD || operation == GDL_OPERATOR_SUBTRACT;
    if (operation == GDL_OPERATOR_MULTIPLY && a->type & GDL_TYPE_NUMBER)
        return operate_on_positions(operation, b, a);
    if (a->type != GDL_TYPE_POSITION || operation == GDL_OPERATOR_REMAINDER ||
        !(b->type & (is_sum ? GDL_TYPE_POSITION : GDL_TYPE_NUMBER)))
        return gdl_none();
    CoreVec3 answer;
    for (int axis = 0; axis < 3; axis++)
        answer.at[axis] = operate_on_reals(operation, a->position.at[axis],
                                           is_sum ? b->position.at[axis] : gdl_number(b));
    return gdl_position(answer);
}

static GdlDatum join(GdlMachine *machine, const GdlDatum *a, const GdlDatum *b) {
    char text[GDL_MAX_STRING_BYTES + 2]; // One byte past the limit shows that it was passed.
    size_t length = gdl_format_datum(machine, a, text, sizeof text);
    length += gdl_format_datum(machine, b, text + length, sizeof text - length);
    return gdl_string(gdl_machine_string(machine, text, length));
}

static GdlDatum concatenate(GdlMachine *machine, const GdlMembers *a, const GdlMembers *b) {
    GdlMembers *list = gdl_machine_list(machine, a->count + b->count);
    if (!list) return gdl_none();
    memcpy(list->at, a->at, (size_t)a->count * sizeof *a->at);
    memcpy(list->at + a->count, b->at, (size_t)b->count * sizeof *b->at);
    return gdl_members(list);
}

// Inlined, it would slow every other operation.
static __attribute__((noinline)) GdlDatum add_collections(GdlMachine *machine, const GdlDatum *a,
                                                          const GdlDatum *b) {
    GdlDatum sum = a->type == GDL_TYPE_LIST
                       ? concatenate(machine, a->list, b->list)
                       : gdl_map_merge(machine, *a, b->list->at, b->list->count);
    return gdl_machine_admits(machine, &sum) ? sum : gdl_none();
}

GdlDatum gdl_operate(GdlMachine *machine, GdlOperator operation, const GdlDatum *a,
                     const GdlDatum *b) {
    if (operation == GDL_OPERATOR_EQUAL || operation == GDL_OPERATOR_NOT_EQUAL)
        return gdl_bool(gdl_are_equal(machine, a, b) == (operation == GDL_OPERATOR_EQUAL));
    if (operation < GDL_OPERATOR_ADD) return gdl_bool(are_in_order(operation, a, b));
    int64_t integer = 0;
    if (a->type & b->type & GDL_TYPE_INT &&
        operate_on_integers(operation, a->integer, b->integer, &integer))
        return gdl_int(integer);
    if (gdl_are_numbers(a, b))
        return gdl_float(operate_on_reals(operation, gdl_number(a), gdl_number(b)));
    GdlTypes types = a->type | b->type;
    if (types & GDL_TYPE_NONE) return gdl_none();
    if (operation == GDL_OPERATOR_ADD && types & GDL_TYPE_STRING) return join(machine, a, b);
    if (operation == GDL_OPERATOR_ADD && a->type & b->type & GDL_TYPE_COLLECTION)
        return add_collections(machine, a, b);
    return operate_on_positions(operation, a, b);
}

typedef struct {
    char *text;
    size_t length, capacity;
} Page;

static void write_text(Page *page, const char *text) {
    size_t length = strnlen(text, page->capacity - 1 - page->length);
    memcpy(page->text + page->length, text, length);
    page->length += length;
    page->text[page->length] = '\0';
}

// Ten digits hide what binary fractions round to. A large number needs more to keep its units.
static void write_real(Page *page, double real) {
    char piece[PIECE_BYTES];
    (void)core_snprintf(piece, sizeof piece, "%.*g",
                        fabs(real) >= 1e7 && fabs(real) < 1e15 ? 15 : 10, real + 0.0);
    write_text(page, piece);
}

static void write_datum(const GdlMachine *machine, Page *page, const GdlDatum *kept) {
    GdlDatum datum = gdl_machine_living(machine, kept);
    char piece[PIECE_BYTES] = "";
    if (datum.type == GDL_TYPE_INT) (void)snprintf(piece, sizeof piece, "%" PRId64, datum.integer);
    if (datum.type & GDL_TYPE_OBJECT)
        machine->host.describe(machine->host.context, datum.object, piece, sizeof piece);
    write_text(page, piece);
    if (datum.type == GDL_TYPE_NONE) write_text(page, "None");
    if (datum.type == GDL_TYPE_LEVEL) write_text(page, "Level");
    if (datum.type == GDL_TYPE_BOOL) write_text(page, datum.truth ? "true" : "false");
    if (datum.type == GDL_TYPE_STRING) write_text(page, datum.string->text);
    if (datum.type == GDL_TYPE_FLOAT) write_real(page, datum.real);
    if (datum.type == GDL_TYPE_POSITION) {
        for (int axis = 0; axis < 3; axis++) {
            write_text(page, axis ? ", " : "(");
            write_real(page, datum.position.at[axis]);
        }
        write_text(page, ")");
    }
    if (datum.type & GDL_TYPE_COLLECTION) {
        write_text(page, datum.type == GDL_TYPE_LIST ? "List(" : "Map(");
        for (int32_t i = 0; i < datum.list->count && page->length + 1 < page->capacity; i++) {
            write_text(page, i ? ", " : "");
            write_datum(machine, page, &datum.list->at[i]);
        }
        write_text(page, ")");
    }
}

size_t gdl_format_datum(const GdlMachine *machine, const GdlDatum *datum, char *text,
                        size_t capacity) {
    Page page = {.capacity = capacity};
    page.text = text;
    write_datum(machine, &page, datum);
    return page.length;
}
