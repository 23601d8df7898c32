#include "app/window/together/chat.h"

#include "core/base/text.h"
#include "core/math/maths.h"
#include "net/server/orders.h"

#include <stdarg.h>

#define ENTRY "Say"
#define FADING_SECONDS 1.5
#define GROUND_OPACITY 0.62
// In units. It stands clear of what games keep along the bottom edge.
enum { LEFT = 16, FOOT = 132, WIDTH = 500, TEXT_SIZE = 12, ROW_PITCH = 24, INSET = 9, GAP = 6 };
enum { LEAST_TEXT_PIXELS = 8, ROWS = 8, OPEN_ROWS = 16, LINES_A_PAGE = 6 };
enum { NAME_COLOR = 0x8fd3ff };

void app_chat_free(AppChat *chat) { app_sheet_free(&chat->sheet); }

const AppChatLine *app_chat_line(const AppChat *chat, int back) {
    return back < chat->count && back < APP_CHAT_LINES
               ? &chat->lines[(chat->count - 1 - back) % APP_CHAT_LINES]
               : NULL;
}

static void scroll(AppChat *chat, int lines) {
    const int kept = chat->count < APP_CHAT_LINES ? (int)chat->count : APP_CHAT_LINES;
    chat->scroll = core_clamp(chat->scroll + lines, 0, core_max(kept - 1, 0));
    chat->is_stale = true;
}

static void add_line(AppChat *chat, const AppChatLine *line) {
    chat->lines[chat->count++ % APP_CHAT_LINES] = *line;
    scroll(chat, chat->scroll > 0);
}

void app_chat_tell(AppChat *chat, const char *format, ...) {
    AppChatLine line = {.kind = APP_CHAT_PRIVATE};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line.words.text, sizeof line.words.text, format, arguments);
    va_end(arguments);
    core_make_printable(line.words.text);
    add_line(chat, &line);
}

static void show_entry(AppChat *chat, const UiBrush *brush, const char *text) {
    CoreWidgets *list = &chat->sheet.list;
    if (!ui_start_list(list, ENTRY)) return;
    CoreWidget *entry = app_add_field(list, ENTRY, text, "Enter sends      Esc closes");
    entry->anchor = CORE_ANCHOR_BOTTOM_LEFT;
    entry->width = WIDTH;
    entry->x = LEFT;
    entry->y = APP_FIELD_HEIGHT + GAP - FOOT;
    app_sheet_show(&chat->sheet, brush);
}

void app_chat_follow(AppChat *chat, const NetRoom *room, const UiBrush *brush, double seconds) {
    for (int i = 0; i < APP_CHAT_LINES && i < chat->count; i++) {
        double *age = &chat->lines[i].age;
        chat->is_stale |=
            *age<APP_CHAT_SECONDS && * age + seconds> APP_CHAT_SECONDS - FADING_SECONDS;
        *age += seconds;
    }
    if (room && chat->heard < net_room_first_line(room)) chat->heard = net_room_first_line(room);
    while (room && chat->heard < room->line_count) {
        const NetLine *line = net_room_line(room, chat->heard++);
        add_line(chat, &(AppChatLine){net_line_text(line),
                                      line->name[0] ? strlen(line->name) + strlen("<>") : 0,
                                      .kind = line->name[0] ? APP_CHAT_SPEECH : APP_CHAT_NOTICE});
    }
    chat->is_open &= room != NULL;
    if (!chat->is_open) return;
    app_navigator_wait(&chat->sheet.navigator, &chat->sheet.form, seconds);
    show_entry(chat, brush, "");
    chat->is_stale |= chat->sheet.form.is_stale;
}

static void put_text(AppChat *chat, const char *text) {
    chat->sheet.form.field = ui_field(text, CORE_MAX_WIDGET_ENTRY_BYTES);
    chat->sheet.form.is_stale = true;
}

void app_chat_open(AppChat *chat, const UiBrush *brush, const char *start, bool has_pad) {
    chat->is_open = chat->is_stale = true;
    app_sheet_open(&chat->sheet, has_pad);
    show_entry(chat, brush, "");
    app_sheet_type_in(&chat->sheet, ENTRY);
    put_text(chat, start);
    // The key that opened it may yet arrive as a letter.
    chat->sheet.navigator.skips_text = true;
}

// Columns that are lined up with spaces are ragged in this typeface.
static void hear_answer(void *context, const char *line) {
    line += strspn(line, " ");
    const char *gap = strstr(line, "  ");
    if (gap)
        app_chat_tell(context, "/%.*s: %s", (int)(gap - line), line, gap + strspn(gap, " "));
    else
        app_chat_tell(context, "%s", line);
}

static bool say(AppChat *chat, AppSharing sharing, const char *text, CoreError *error) {
    if (text[0] != '/')
        return sharing.server ? net_server_say(sharing.server, text, error)
                              : net_guest_say(sharing.guest, text, error);
    return sharing.server ? net_server_obey(sharing.server, text + 1, hear_answer, chat, error)
                          : core_fail(error, "only the host can give commands");
}

// True if it is not for the entry, which would stop its typing.
static bool browse(AppChat *chat, const AppSignal *signal) {
    const int trigger = signal->trigger;
    const int lines =
        (trigger == APP_WHEEL_UP) - (trigger == APP_WHEEL_DOWN) +
        LINES_A_PAGE * ((trigger == SDL_SCANCODE_PAGEUP) - (trigger == SDL_SCANCODE_PAGEDOWN));
    const bool recalls = trigger == SDL_SCANCODE_UP || trigger == SDL_SCANCODE_DOWN;
    if (signal->is_press && lines) scroll(chat, lines);
    if (signal->is_press && recalls)
        put_text(chat, trigger == SDL_SCANCODE_UP ? chat->last_said.text : "");
    return lines || recalls || trigger == SDL_SCANCODE_TAB ||
           app_trigger_device(trigger) == APP_MOUSE;
}

void app_chat_feel(AppChat *chat, AppSharing sharing, const AppSignal *signal) {
    UiForm *form = &chat->sheet.form;
    if (browse(chat, signal)) return;
    (void)app_navigator_feel(&chat->sheet.navigator, form, signal);
    for (UiEvent event; ui_form_next_event(form, &event);) {
        const AppTyped text = app_typed(event.text);
        CoreError error;
        if (event.kind != UI_EVENT_ENTER || event.value == 0 || !text.text[0]) continue;
        chat->last_said = text;
        if (!say(chat, sharing, text.text, &error))
            app_chat_tell(chat, "%s", app_full_sentence(error.message).text);
    }
    if (ui_form_is_typing(form)) return;
    chat->is_open = false;
    scroll(chat, -chat->scroll);
}

typedef struct {
    const UiBrush *brush;
    double unit, size, pitch;
    double bottom; // Of the next row.
    int rows_left;
} Pen;

static void draw_row(Pen *pen, const AppChatLine *line, UiLine row, double opacity) {
    static const uint32_t colors[] = {[APP_CHAT_SPEECH] = UI_TEXT_COLOR,
                                      [APP_CHAT_NOTICE] = UI_ACCENT_COLOR,
                                      [APP_CHAT_PRIVATE] = 0xb9e8bd};
    const bool is_first = row.text == line->words.text;
    // Later rows are set in, so that no part of one line passes for the start of another.
    const double left = round(LEFT * pen->unit), inset = INSET * pen->unit * (is_first ? 1 : 3);
    const double width = ui_text_width(pen->brush, pen->size, row.text, row.length);
    const size_t name = !is_first                       ? 0
                        : line->name_bytes < row.length ? line->name_bytes
                                                        : row.length;
    pen->bottom -= pen->pitch;
    pen->rows_left--;
    ui_brush_box(pen->brush,
                 (UiArea){left, pen->bottom, round(width + inset + INSET * pen->unit), pen->pitch},
                 0, (UiInk){UI_GROUND_COLOR, GROUND_OPACITY * opacity});
    UiPoint at = {left + inset, pen->bottom + pen->pitch / 2};
    UiLettering style = {.size = pen->size, .ink = {NAME_COLOR, opacity}};
    ui_text_draw_part(pen->brush, at, style, row.text, name);
    at.x += ui_text_width(pen->brush, pen->size, row.text, name);
    style.ink.color = colors[line->kind];
    ui_text_draw_part(pen->brush, at, style, row.text + name, row.length - name);
}

static void draw_line(Pen *pen, const AppChatLine *line, double opacity) {
    const double room = (WIDTH - 4 * INSET) * pen->size / TEXT_SIZE;
    UiLine rows[OPEN_ROWS];
    int count = 0;
    for (const char *rest = line->words.text; *rest && count < OPEN_ROWS; rest = rows[count++].next)
        rows[count] = ui_text_break(pen->brush, pen->size, room, UI_SPLIT_LONG_WORDS, rest);
    while (count-- > 0 && pen->rows_left > 0) draw_row(pen, line, rows[count], opacity);
}

void app_chat_draw(AppChat *chat, const UiBrush *brush, UiArea notice) {
    const double unit = ui_brush_unit(brush), size = fmax(TEXT_SIZE * unit, LEAST_TEXT_PIXELS);
    const AppChatLine *line = app_chat_line(chat, 0);
    const bool is_tall = chat->is_open || (line && line->kind == APP_CHAT_PRIVATE);
    Pen pen = {brush,
               unit,
               size,
               round(ROW_PITCH * size / TEXT_SIZE),
               round(brush->height - FOOT * unit),
               is_tall ? OPEN_ROWS : ROWS};
    if (notice.width > 0 && notice.left < LEFT * unit + WIDTH * size / TEXT_SIZE)
        pen.bottom = fmin(pen.bottom, round(notice.top - GAP * unit));
    for (int back = chat->scroll; pen.rows_left > 0 && (line = app_chat_line(chat, back)); back++) {
        const double left = (APP_CHAT_SECONDS - line->age) / FADING_SECONDS;
        if (chat->is_open || left > 0) draw_line(&pen, line, chat->is_open ? 1 : fmin(left, 1));
    }
    if (chat->is_open) ui_form_draw(&chat->sheet.form, &brush->surface, (UiIcons){0});
    chat->is_stale = false;
}
