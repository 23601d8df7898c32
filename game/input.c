#include "game/input.h"
#include "game/quoting.h"
#include "game/state/options.h"

#include "core/base/c_locale.h"
#include "core/base/list.h"
#include "core/base/numbers.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/math/maths.h"
#include "core/os/lines.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const verbs[] = {
    [GAME_INPUT_PRESS] = "press",     [GAME_INPUT_RELEASE] = "release",
    [GAME_INPUT_AXIS] = "axis",       [GAME_INPUT_EDIT] = "edit",
    [GAME_INPUT_JOIN] = "join",       [GAME_INPUT_LEAVE] = "leave",
    [GAME_INPUT_SURFACE] = "surface", [GAME_INPUT_AWAY] = "away",
    [GAME_INPUT_CLICK] = "click",     [GAME_INPUT_SLIDE] = "slide",
    [GAME_INPUT_ENTER] = "enter",     [GAME_INPUT_DRAG] = "drag",
    [GAME_INPUT_MOVE] = "move",       [GAME_INPUT_DROP] = "drop",
    [GAME_INPUT_CLOSE] = "close"};

#define HALF "half"

enum { NUMBER_BYTES = 64, SHOWN_BYTES = 64, MOST_DIGITS = 17 };

static bool read_number(const char *word, double *number) {
    CoreError ignored;
    return core_read_reals(word, ' ', number, 1, &ignored);
}

// With the fewest digits that read back as the same bits.
static bool write_number(double number, char text[NUMBER_BYTES]) {
    for (int digits = 6; digits <= MOST_DIGITS; digits++) {
        double read = 0;
        (void)core_snprintf(text, NUMBER_BYTES, " %.*g", digits, number);
        if (read_number(text + 1, &read) && read == number) return true;
    }
    return false;
}

// NULL if a line can hold the text. Reading and writing share this, so that whatever is replayed
// can be recorded again.
static const char *unmet_rule(const GameInputEvent *event) {
    for (const char *next = event->text; *next;) {
        uint32_t character = core_text_next(&next);
        if (character == '"' && event->kind != GAME_INPUT_EDIT)
            return "a name with no quote inside it";
        if (character == CORE_TEXT_REPLACEMENT ||
            (character != '\t' && core_text_is_control(character)))
            return "text with no control code or damaged character";
    }
    return NULL;
}

// People choose these texts, so they are written with escapes where need be.
static bool has_free_text(const GameInputEvent *event) {
    return event->kind == GAME_INPUT_JOIN || game_input_is_for_screen(event);
}

// Gives the place after it.
static char *write_head(const GameInputEvent *event, char line[GAME_INPUT_LINE_BYTES]) {
    char player[NUMBER_BYTES / 2] = "";
    if (event->player) (void)snprintf(player, sizeof player, " player %d", event->player);
    return line + snprintf(line, NUMBER_BYTES, "%" PRId64 "%s %s", event->tick, player,
                           verbs[event->kind]);
}

static bool format_free_text(const GameInputEvent *event, char line[GAME_INPUT_LINE_BYTES]) {
    _Static_assert(2 * (NUMBER_BYTES + 4 * GAME_MAX_INPUT_TEXT_BYTES + 3) < GAME_INPUT_LINE_BYTES,
                   "a line has room");
    char number[NUMBER_BYTES] = "";
    const bool is_sound = event->kind == GAME_INPUT_JOIN
                              ? strlen(event->text) <= GAME_MAX_INPUT_TEXT_BYTES
                              : game_screen_input_is_sound(event);
    if (event->tick < 0 || !is_sound ||
        (event->kind == GAME_INPUT_SLIDE && !write_number(event->value, number)))
        return false;
    if (game_input_has_amount(event) && event->value == GAME_HALF_STACK) strcpy(number, " " HALF);
    if (game_input_has_amount(event) && event->value > 0)
        (void)snprintf(number, sizeof number, " %d", (int)event->value);
    char *at = write_head(event, line);
    if (game_input_has_text(event) && event->text[0]) at = game_quote(stpcpy(at, " "), event->text);
    if (game_input_has_other(event)) at = game_quote(stpcpy(at, " "), event->other);
    stpcpy(stpcpy(at, number), "\n");
    return true;
}

bool game_input_format(const GameInputEvent *event, char line[GAME_INPUT_LINE_BYTES]) {
    if (has_free_text(event)) return format_free_text(event, line);
    bool is_edit = event->kind == GAME_INPUT_EDIT;
    size_t length = strlen(event->text);
    char number[NUMBER_BYTES] = "";
    if (event->tick < 0 || (length > 0) != game_input_has_text(event) ||
        length > GAME_MAX_INPUT_TEXT_BYTES || unmet_rule(event) ||
        (event->kind == GAME_INPUT_AXIS && !write_number(event->value, number)))
        return false;
    // At the start of a bare word, a curly quote would open a name and a dash would become a minus.
    bool needs_quotes = strpbrk(event->text, " \t#") || (uint8_t)event->text[0] >= 0x80;
    const char *quote = !is_edit && needs_quotes ? "\"" : "";
    (void)snprintf(write_head(event, line), GAME_INPUT_LINE_BYTES - NUMBER_BYTES, "%s%s%s%s%s\n",
                   length ? " " : "", quote, event->text, quote, number);
    return true;
}

// As in a game: any quote closes a name that a curly one opened. Between straight quotes, curly
// ones are part of the name, unless there is no other to end it. NULL if nothing does.
static const char *find_closing_quote(const char *name, bool is_straight) {
    if (is_straight && name[strcspn(name, "\"")]) return strchr(name, '"');
    for (const char *next = name; *name; name = next)
        if (core_text_is_quote(core_text_next(&next))) return name;
    return NULL;
}

// Cuts the next word out of the line: "" at its end or at a comment, and NULL for an open quote.
static const char *next_word(char **cursor) {
    char *word = *cursor + strspn(*cursor, " \t"), *end = word + strcspn(word, " \t#");
    const char *inside = word;
    if (!core_text_is_quote(core_text_next(&inside))) {
        *cursor = end + (*end && *end != '#');
        *end = '\0';
        return word;
    }
    const char *closing = find_closing_quote(inside, *word == '"');
    if (!closing) return NULL;
    end = word + (closing - word);
    core_text_next(&closing);
    *cursor = word + (closing - word);
    *end = '\0';
    return inside;
}

static bool fail_at_word(CoreError *error, const char *expected, const char *word,
                         const char *nearest) {
    char shown[SHOWN_BYTES];
    if (!word) return core_fail(error, "a quote is not closed");
    if (!word[0]) return core_fail(error, "expected %s", expected);
    return core_fail(error, "expected %s, but found '%s'%s%s%s%s", expected,
                     core_text_printable(word, shown, sizeof shown), core_text_decimal_hint(word),
                     nearest ? "; did you mean '" : "", nearest ? nearest : "",
                     nearest ? "'?" : "");
}

static bool read_tick(const char *word, int64_t last_tick, int64_t *tick, CoreError *error) {
    errno = 0;
    if (word) *tick = strtoll(word, NULL, 10);
    if (!word || word[strspn(word, "0123456789")] || errno)
        return fail_at_word(error, "a tick, which is a whole number from 0", word, NULL);
    return *tick >= last_tick ||
           core_fail(error,
                     "tick %" PRId64 " comes after tick %" PRId64 "; events must be in order",
                     *tick, last_tick);
}

static bool read_verb(const char *word, GameInputKind *kind, CoreError *error) {
    CoreSuggestion suggestion = {.typed = word};
    for (size_t i = 0; word && i < CORE_COUNT(verbs); i++) {
        *kind = (GameInputKind)i;
        if (strcmp(word, verbs[i]) == 0) return true;
        core_suggestion_offer(&suggestion, verbs[i]);
    }
    return fail_at_word(error,
                        "press, release, axis, edit, join, away, leave, surface, click, slide, "
                        "enter, drag, move, drop or close",
                        word, suggestion.best);
}

// The verb is player 0's, unless `player N` comes before it.
static bool read_player_and_verb(char **cursor, GameInputEvent *event, CoreError *error) {
    const char *word = next_word(cursor);
    if (word && strcmp(word, "player") == 0) {
        word = next_word(cursor);
        bool is_number = word && word[0] && !word[strspn(word, "0123456789")];
        long number = is_number ? strtol(word, NULL, 10) : GAME_MAX_PLAYERS;
        _Static_assert(GAME_MAX_PLAYERS == 256, "the message has the limit");
        if (number >= GAME_MAX_PLAYERS)
            return fail_at_word(error, "a player, from 0 to 255", word, NULL);
        event->player = (int)number;
        word = next_word(cursor);
    }
    return read_verb(word, &event->kind, error);
}

static bool read_end(char *cursor, CoreError *error) {
    const char *word = next_word(&cursor);
    return (word && !word[0]) || fail_at_word(error, "the end of the line", word, NULL);
}

// Cuts off a comment and spaces. Its '#' must stand alone, as one also starts a colour.
static const char *rest_of_line(char *cursor) {
    char *start = cursor + strspn(cursor, " \t"), *end = start;
    bool is_quoted = false;
    for (const char *at = start; *at;) {
        bool starts_word = at == start || at > end;
        uint32_t character = core_text_next(&at);
        if (character == '#' && starts_word && !is_quoted && strchr(" \t", *at)) break;
        is_quoted ^= core_text_is_quote(character);
        if (character != ' ' && character != '\t') end = start + (at - start);
    }
    *end = '\0';
    return start;
}

static bool read_surface(char *cursor, GameInputEvent *event, CoreError *error) {
    const char *word = event->text = next_word(&cursor);
    if (word && (strcmp(word, GAME_CUBES_SURFACE) == 0 || strcmp(word, GAME_SMOOTH_SURFACE) == 0))
        return read_end(cursor, error);
    return fail_at_word(error, GAME_CUBES_SURFACE " or " GAME_SMOOTH_SURFACE, word, NULL);
}

// Only between quotes may it be empty.
static bool read_free_text(char **cursor, const char *what, const char **text, CoreError *error) {
    *cursor += strspn(*cursor, " \t");
    if (**cursor == '"') {
        *text = game_unquote(cursor, error);
        if (!*text) return false;
    } else {
        *text = next_word(cursor);
        if (!*text || (what && !**text)) return fail_at_word(error, what, *text, NULL);
    }
    return strlen(*text) <= GAME_MAX_INPUT_TEXT_BYTES ||
           core_fail(error, "a name or a text is at most %d bytes long", GAME_MAX_INPUT_TEXT_BYTES);
}

static bool read_amount(char **cursor, double *amount, CoreError *error) {
    const char *word = next_word(cursor);
    if (word && (!word[0] || strcmp(word, HALF) == 0)) {
        *amount = word[0] ? GAME_HALF_STACK : GAME_WHOLE_STACK;
        return true;
    }
    return (word && read_number(word, amount) && *amount >= 1 && game_is_stack_amount(*amount)) ||
           fail_at_word(error, "a count from 1, or " HALF " (a name with a space needs quotes)",
                        word, NULL);
}

static bool read_value(char **cursor, double *value, CoreError *error) {
    const char *word = next_word(cursor);
    return (word && read_number(word, value)) ||
           fail_at_word(error, "a number (a name with a space needs quotes)", word, NULL);
}

static bool read_screen_operands(char *cursor, GameInputEvent *event, CoreError *error) {
    const char *other = event->kind == GAME_INPUT_DRAG ? "the slot to drag to" : "the text";
    return read_free_text(&cursor, "a widget's name", &event->text, error) &&
           (!game_input_has_other(event) || read_free_text(&cursor, other, &event->other, error)) &&
           (!game_input_has_amount(event) || read_amount(&cursor, &event->value, error)) &&
           (event->kind != GAME_INPUT_SLIDE || read_value(&cursor, &event->value, error)) &&
           (game_screen_input_is_sound(event) ||
            core_fail(error, "a widget's name is not empty")) &&
           read_end(cursor, error);
}

static bool read_operands(char *cursor, GameInputEvent *event, CoreError *error) {
    if (event->kind == GAME_INPUT_SURFACE) return read_surface(cursor, event, error);
    if (!game_input_has_text(event)) return read_end(cursor, error);
    if (event->kind == GAME_INPUT_JOIN)
        return read_free_text(&cursor, NULL, &event->text, error) && read_end(cursor, error);
    if (game_input_is_for_screen(event)) return read_screen_operands(cursor, event, error);
    bool is_edit = event->kind == GAME_INPUT_EDIT;
    event->text = is_edit ? rest_of_line(cursor) : next_word(&cursor);
    if (!event->text || !event->text[0])
        return fail_at_word(error, is_edit ? "an edit command" : "a name", event->text, NULL);
    if (strlen(event->text) > GAME_MAX_INPUT_TEXT_BYTES)
        return core_fail(error, "a name or a command is at most %d bytes long",
                         GAME_MAX_INPUT_TEXT_BYTES);
    const char *expected = unmet_rule(event);
    if (expected) return fail_at_word(error, expected, event->text, NULL);
    if (is_edit) return true;
    return (event->kind != GAME_INPUT_AXIS || read_value(&cursor, &event->value, error)) &&
           read_end(cursor, error);
}

typedef struct {
    GameReplay *replay;
    int capacity; // Of its events.
    char *spare;  // In its text.
} Reading;

static const char *keep(Reading *reading, const char *text) {
    char *kept = reading->spare;
    reading->spare = stpcpy(kept, text) + 1;
    return kept;
}

static bool read_line(void *context, CoreTextLine line, CoreError *error) {
    Reading *reading = context;
    GameReplay *replay = reading->replay;
    char *cursor = line.text + strspn(line.text, " \t");
    if (!*cursor || *cursor == '#') return true;
    int64_t last_tick = replay->count ? replay->events[replay->count - 1].tick : 0;
    GameInputEvent event = {.text = ""};
    if (!read_tick(next_word(&cursor), last_tick, &event.tick, error) ||
        !read_player_and_verb(&cursor, &event, error) || !read_operands(cursor, &event, error))
        return false;
    if (!CORE_RESERVE(replay->events, reading->capacity, replay->count + 1))
        return core_fail_out_of_memory(error);
    event.text = keep(reading, event.text);
    if (event.other) event.other = keep(reading, event.other);
    replay->events[replay->count++] = event;
    return true;
}

bool game_replay_read(GameReplay *replay, const char *name, const uint8_t *bytes, size_t size,
                      CoreError *error) {
    *replay = (GameReplay){.text = malloc(size + 1)}; // An event's texts are shorter than its line.
    if (!replay->text) return core_fail_out_of_memory(error);
    Reading reading = {replay, 0, replay->text};
    CoreLineReader reader = {read_line, &reading, CORE_LINE_COMMENT_ADVICE};
    if (core_lines_read(reader, name, bytes, size, error)) return true;
    game_replay_free(replay);
    return false;
}

void game_replay_free(GameReplay *replay) {
    free(replay->events);
    free(replay->text);
    *replay = (GameReplay){0};
}

const GameInputEvent *game_replay_next(GameReplay *replay, int64_t tick) {
    bool is_due = replay->played < replay->count && replay->events[replay->played].tick <= tick;
    return is_due ? &replay->events[replay->played++] : NULL;
}
