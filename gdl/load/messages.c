#include "gdl/load/messages.h"

#include "core/base/c_locale.h"
#include "gdl/syntax/types.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SUMMARY_BYTES = 1400, // Room for a CoreError.
    SHOWN_BYTES = 72,
    EXCERPT_CHARACTERS = 100,
    EXCERPT_BYTES = 7 * EXCERPT_CHARACTERS,
    EXCERPT_BEFORE_CARET = 80, // Further right than this, the line loses its start.
};

// What parts and objects inherit is checked again for each of them.
static bool is_repeat(GdlLoader *loader, GdlPlace place, const char *summary) {
    char key[SUMMARY_BYTES + 3 * sizeof "2147483647"];
    int length =
        snprintf(key, sizeof key, "%d:%d:%d:%s", place.file, place.line, place.column, summary);
    if (gdl_table_find(loader, &loader->messages, key)) return true;
    gdl_table_add(loader, &loader->messages, gdl_copy_text(loader, key, (size_t)length), loader);
    return false;
}

// False if the message is the first with its text, and so is the next to be listed.
static bool joins_earlier(GdlLoader *loader, bool is_error, const char *summary) {
    typedef struct {
        int index;
        bool has_company;
    } First;
    const void *scope = is_error ? &loader->error_count : &loader->warning_count;
    First *first = gdl_table_find(loader, scope, summary);
    if (!first) {
        first = GDL_NEW(loader, First);
        first->index = loader->message_count;
        gdl_table_add(loader, scope, gdl_copy_text(loader, summary, strlen(summary)), first);
        return false;
    }
    // The game goes on after a warning, so it must not seem that all else is well.
    GdlMessage *message = &loader->messages[first->index];
    if (!is_error && !first->has_company)
        message->summary = gdl_format(loader, "%s, here and elsewhere", message->summary);
    first->has_company = true;
    return true;
}

CORE_PRINTF(5, 0)
static void report(GdlLoader *loader, bool is_error, bool is_once, GdlPlace place,
                   const char *format, va_list arguments) {
    int *count = is_error ? &loader->error_count : &loader->warning_count;
    loader->fault_count += is_error;
    if (*count > GDL_MAX_MESSAGES) return;
    char raw[SUMMARY_BYTES], summary[SUMMARY_BYTES];
    (void)core_vsnprintf(raw, sizeof raw, format, arguments);
    if (is_repeat(loader, place, raw) || (is_once && joins_earlier(loader, is_error, raw))) return;
    if (++*count > GDL_MAX_MESSAGES)
        (void)snprintf(raw, sizeof raw, "there are more than %d %s; the rest are not shown",
                       GDL_MAX_MESSAGES, is_error ? "errors" : "warnings");
    core_text_printable(raw, summary, sizeof summary);
    GdlMessage message = {is_error, place, gdl_copy_text(loader, summary, strlen(summary)), NULL};
    GDL_APPEND(loader, GdlMessage, loader->messages, loader->message_count, message);
}

void gdl_error(GdlLoader *loader, GdlPlace place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(loader, true, false, place, format, arguments);
    va_end(arguments);
}

void gdl_warning(GdlLoader *loader, GdlPlace place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(loader, false, false, place, format, arguments);
    va_end(arguments);
}

void gdl_error_once(GdlLoader *loader, GdlPlace place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(loader, true, true, place, format, arguments);
    va_end(arguments);
}

void gdl_warning_once(GdlLoader *loader, GdlPlace place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(loader, false, true, place, format, arguments);
    va_end(arguments);
}

const char *gdl_shown(GdlLoader *loader, const char *text) {
    return core_text_printable(text, gdl_allocate(loader, SHOWN_BYTES, 1), SHOWN_BYTES);
}

const char *gdl_did_you_mean(GdlLoader *loader, const char *name) {
    return name ? gdl_format(loader, "; did you mean '%s'?", name) : "";
}

const char *gdl_suggest(GdlLoader *loader, const CoreSuggestion *suggestion) {
    return gdl_did_you_mean(loader, suggestion->best);
}

const char *gdl_nearest(const char *typed, const char *const *known) {
    CoreSuggestion suggestion = {.typed = typed};
    for (; *known; known++) core_suggestion_offer(&suggestion, *known);
    return suggestion.best;
}

const char *gdl_list(GdlLoader *loader, const char *const *words) {
    const char *list = words[0] ? words[0] : "nothing";
    for (int i = 1; words[0] && words[i]; i++)
        list = gdl_format(loader, "%s%s%s", list, words[i + 1] ? ", " : " or ", words[i]);
    return list;
}

const char *gdl_describe_types(GdlLoader *loader, GdlTypes types) {
    return gdl_format(loader, "%s", gdl_type_words(types).text);
}

const char *gdl_describe_place(GdlLoader *loader, GdlPlace place, GdlPlace from) {
    if (place.file == from.file) return gdl_format(loader, "%d:%d", place.line, place.column);
    return gdl_format(loader, "%s:%d:%d", loader->files[place.file].name, place.line, place.column);
}

static int compare_places(GdlPlace a, GdlPlace b) {
    if (a.file != b.file) return a.file - b.file;
    return a.line != b.line ? a.line - b.line : a.column - b.column;
}

static int compare_messages(const void *first, const void *second) {
    const GdlMessage *a = first, *b = second;
    int order = compare_places(a->place, b->place);
    return order ? order : strcmp(a->summary, b->summary);
}

static const char *step_back(const char *at, int characters) {
    while (characters > 0) characters -= (*--at & 0xc0) != 0x80;
    return at;
}

// The line around `at`, and a caret under it. A tab is copied, so both lines reach the same stop.
static void write_excerpt(const char *at, int column, char text[EXCERPT_BYTES]) {
    char line[4 * EXCERPT_CHARACTERS + 1], indent[2 * EXCERPT_CHARACTERS + 1];
    char *line_end = line, *indent_end = indent;
    bool loses_start = column - 1 > EXCERPT_BEFORE_CARET;
    const char *cursor = step_back(at, loses_start ? EXCERPT_CHARACTERS / 2 : column - 1);
    for (int i = 0; i < EXCERPT_CHARACTERS && *cursor && *cursor != '\n'; i++) {
        const char *start = cursor;
        uint32_t character = core_text_next(&cursor);
        if (character != '\t' && core_text_is_control(character))
            *line_end++ = '?';
        else
            for (const char *byte = start; byte < cursor; byte++) *line_end++ = *byte;
        for (int width = start < at ? core_text_width(character) : 0; width > 0; width--)
            *indent_end++ = character == '\t' ? '\t' : ' ';
    }
    *line_end = *indent_end = '\0';
    (void)snprintf(text, EXCERPT_BYTES, "\n    %s%s%s\n    %s%s^", loses_start ? "..." : "", line,
                   *cursor && *cursor != '\n' ? "..." : "", loses_start ? "   " : "", indent);
}

void gdl_set_out_message(const GdlLoader *loader, GdlCursor *cursor, GdlPlace place,
                         const char *severity, const char *summary, char *text, size_t capacity) {
    const GdlFile *file = &loader->files[place.file];
    char excerpt[EXCERPT_BYTES] = "";
    if (file->text.size) {
        if (!cursor->at || cursor->place.file != place.file)
            *cursor = (GdlCursor){file->text.bytes, {1, 1, place.file}};
        while (*cursor->at && compare_places(cursor->place, place) < 0)
            cursor->place = gdl_place_after(cursor->place, core_text_next(&cursor->at));
        write_excerpt(cursor->at, cursor->place.column, excerpt);
    }
    (void)snprintf(text, capacity, "%s:%d:%d: %s: %s%s", file->name, place.line, place.column,
                   severity, summary, excerpt);
}

void gdl_finish_messages(GdlLoader *loader) {
    if (loader->message_count == 0) return;
    qsort(loader->messages, (size_t)loader->message_count, sizeof(GdlMessage), compare_messages);
    GdlCursor cursor = {0};
    for (int i = 0; i < loader->message_count; i++) {
        GdlMessage *message = &loader->messages[i];
        char text[PATH_MAX + SUMMARY_BYTES + EXCERPT_BYTES];
        gdl_set_out_message(loader, &cursor, message->place,
                            message->is_error ? "error" : "warning", message->summary, text,
                            sizeof text);
        message->text = gdl_copy_text(loader, text, strlen(text));
    }
}
