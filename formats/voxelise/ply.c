#include "formats/voxelise/ply.h"

#include "core/base/list.h"
#include "core/base/text.h"
#include "core/math/maths.h"

#include <stdlib.h>

typedef struct {
    const char *at;
    int length; // 0 if there is none.
} Word;

typedef struct {
    const char *at, *end; // What is left of the line.
    const char *file_end;
    unsigned number;
} Lines;

static Word take_word(Lines *lines) {
    while (lines->at < lines->end && (uint8_t)*lines->at <= ' ') lines->at++;
    const char *start = lines->at;
    while (lines->at < lines->end && (uint8_t)*lines->at > ' ') lines->at++;
    return (Word){start, (int)(lines->at - start)};
}

static bool has_word(Lines lines) { return take_word(&lines).length > 0; }

// Steps over the end of the line.
static const char *next_line(const Lines *lines) {
    const char *at = lines->end;
    if (lines->number == 0) return at;
    if (at < lines->file_end && *at == '\r') at++;
    return at + (at < lines->file_end && *at == '\n');
}

// Passes over blank ones, and is false at the end of the file.
static bool take_line(Lines *lines) {
    do {
        lines->at = lines->end = next_line(lines);
        if (lines->at == lines->file_end) return false;
        lines->number++;
        while (lines->end < lines->file_end && *lines->end != '\n' && *lines->end != '\r')
            lines->end++;
    } while (!has_word(*lines));
    return true;
}

static bool is(Word word, const char *text) {
    return (size_t)word.length == strlen(text) && memcmp(word.at, text, strlen(text)) == 0;
}

static int shown_length(Word word) { return core_min(word.length, 40); }

// The heading

typedef struct {
    const char *name, *other_name;
    int bytes;
    int64_t least, most; // Both are 0 for one with fractions.
} Type;

static const Type types[] = {
    {"char", "int8", 1, INT8_MIN, INT8_MAX},
    {"uchar", "uint8", 1, 0, UINT8_MAX},
    {"short", "int16", 2, INT16_MIN, INT16_MAX},
    {"ushort", "uint16", 2, 0, UINT16_MAX},
    {"int", "int32", 4, INT32_MIN, INT32_MAX},
    {"uint", "uint32", 4, 0, UINT32_MAX},
    {"float", "float32", 4, 0, 0},
    {"double", "float64", 8, 0, 0},
};

typedef struct {
    const Type *type, *length_type; // The second is NULL but for a list.
    Word name;
} Property;

typedef struct {
    Word name;
    int64_t count;
    int first_property, property_count;
} Element;

typedef struct {
    const FormatInput *input;
    CoreError *error;
    Lines lines;
    bool is_text;
    double element_total, least_bytes;
    struct {
        Element *at;
        int count, capacity;
    } elements;
    struct {
        Property *at;
        int count, capacity;
    } properties;
} Ply;

static bool blame_line(const Ply *ply) {
    return core_blame(ply->error, "%s:%u", ply->input->name, ply->lines.number);
}

static bool read_whole(Word word, int64_t *value) {
    enum { MOST_DIGITS = 18 };
    const int sign = word.length > 0 && (word.at[0] == '-' || word.at[0] == '+');
    if (word.length == sign || word.length > MOST_DIGITS) return false;
    *value = 0;
    for (int i = sign; i < word.length; i++) {
        if (word.at[i] < '0' || word.at[i] > '9') return false;
        *value = *value * 10 + word.at[i] - '0';
    }
    if (word.at[0] == '-') *value = -*value;
    return true;
}

static const Type *type_named(Word word) {
    for (size_t i = 0; i < CORE_COUNT(types); i++)
        if (is(word, types[i].name) || is(word, types[i].other_name)) return &types[i];
    return NULL;
}

static bool read_element(Ply *ply) {
    Element element = {take_word(&ply->lines), .first_property = ply->properties.count};
    if (!read_whole(take_word(&ply->lines), &element.count) || element.count < 0)
        return core_fail(ply->error, "expected 'element NAME COUNT'") || blame_line(ply);
    ply->element_total += (double)element.count;
    return CORE_APPEND(ply->elements, element) || format_fail_out_of_memory(ply->input, ply->error);
}

static bool read_property(Ply *ply) {
    const Word first = take_word(&ply->lines);
    const bool is_list = is(first, "list");
    Property property = {.length_type = is_list ? type_named(take_word(&ply->lines)) : NULL};
    property.type = type_named(is_list ? take_word(&ply->lines) : first);
    property.name = take_word(&ply->lines);
    if (!property.type || (is_list && !property.length_type) || !property.name.length ||
        !ply->elements.count)
        return core_fail(ply->error, "expected an element's 'property [list TYPE] TYPE NAME', "
                                     "with types such as uchar, int and float") ||
               blame_line(ply);
    Element *element = &ply->elements.at[ply->elements.count - 1];
    element->property_count++;
    ply->least_bytes +=
        (double)element->count * (is_list ? property.length_type : property.type)->bytes;
    return CORE_APPEND(ply->properties, property) ||
           format_fail_out_of_memory(ply->input, ply->error);
}

static bool read_heading(Ply *ply) {
    while (take_line(&ply->lines)) {
        const Word word = take_word(&ply->lines);
        if (is(word, "end_header")) return true;
        if (is(word, "format")) ply->is_text = is(take_word(&ply->lines), "ascii");
        if (is(word, "element") && !read_element(ply)) return false;
        if (is(word, "property") && !read_property(ply)) return false;
    }
    return core_fail(ply->error, "%s: its heading has no 'end_header'", ply->input->name);
}

static bool has_property(const Ply *ply, const Element *element, const char *name) {
    for (int i = 0; i < element->property_count; i++)
        if (is(ply->properties.at[element->first_property + i].name, name)) return true;
    return false;
}

static bool check_names(const Ply *ply) {
    for (int i = 0; i < ply->elements.count; i++) {
        const Element *element = &ply->elements.at[i];
        if (is(element->name, "vertex") &&
            !(has_property(ply, element, "x") && has_property(ply, element, "y")))
            return core_fail(ply->error, "%s: its vertices need the properties 'x' and 'y'",
                             ply->input->name);
        if (is(element->name, "face") && element->count &&
            !has_property(ply, element, "vertex_indices") &&
            !has_property(ply, element, "vertex_index"))
            return core_fail(ply->error, "%s: its faces need the property 'vertex_indices'",
                             ply->input->name);
    }
    return true;
}

// The rest

static bool fail_short(const Ply *ply) {
    return core_fail(ply->error, "%s: is cut short: its heading lists %.0f elements",
                     ply->input->name, ply->element_total);
}

// Assimp takes a comma for a point.
static bool is_number(Word word) {
    const int sign = word.at[0] == '-' || word.at[0] == '+';
    int i = sign;
    while (i < word.length && ((word.at[i] >= '+' && word.at[i] <= '9' && word.at[i] != '/') ||
                               word.at[i] == 'e' || word.at[i] == 'E'))
        i++;
    return i == word.length ||
           core_text_equal_any_case(word.at + sign, (size_t)(word.length - sign), "nan") ||
           core_text_equal_any_case(word.at + sign, (size_t)(word.length - sign), "inf");
}

static bool take_value(Ply *ply, const Property *property, const Type *type, int64_t *whole) {
    const Word word = take_word(&ply->lines), name = property->name;
    if (!word.length)
        return core_fail(ply->error, "the line ends before all of '%.*s'", shown_length(name),
                         name.at);
    if (type->most ? read_whole(word, whole) && *whole >= type->least && *whole <= type->most
                   : is_number(word))
        return true;
    return core_fail(ply->error, "'%.*s' is of the type %s, and cannot be '%.*s'",
                     shown_length(name), name.at, type->name, shown_length(word), word.at);
}

static bool check_line(Ply *ply, const Element *element) {
    for (int i = 0; i < element->property_count; i++) {
        const Property *property = &ply->properties.at[element->first_property + i];
        int64_t length = 1, value;
        if (property->length_type && !take_value(ply, property, property->length_type, &length))
            return false;
        for (; length > 0; length--)
            if (!take_value(ply, property, property->type, &value)) return false;
    }
    return !has_word(ply->lines) ||
           core_fail(ply->error, "the line has more values than the heading lists");
}

static bool check_text(Ply *ply) {
    for (int i = 0; i < ply->elements.count; i++)
        for (int64_t left = ply->elements.at[i].count; left > 0; left--) {
            if (!take_line(&ply->lines)) return fail_short(ply);
            if (!check_line(ply, &ply->elements.at[i])) return blame_line(ply);
        }
    return !take_line(&ply->lines) || !is_number(take_word(&ply->lines)) ||
           core_fail(ply->error, "the heading lists only %.0f elements", ply->element_total) ||
           blame_line(ply);
}

static bool check_binary(const Ply *ply) {
    const double left = (double)(ply->lines.file_end - next_line(&ply->lines));
    return fmax(ply->element_total, ply->least_bytes) <= left || fail_short(ply);
}

bool format_ply_check(const FormatInput *input, CoreError *error) {
    const char *text = (const char *)input->file.bytes;
    Ply ply = {input, error, .lines = {text, text, text + input->file.size, 0}};
    const bool is_sound = read_heading(&ply) &&
                          (ply.is_text ? check_text(&ply) : check_binary(&ply)) &&
                          check_names(&ply);
    free(ply.elements.at);
    free(ply.properties.at);
    return is_sound;
}
