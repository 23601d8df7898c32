// Measures, breaks and draws UTF-8. All text on a screen is laid out by this. A size is the height
// of a capital, in pixels.
#ifndef UI_TEXT_H
#define UI_TEXT_H
#include "ui/brush.h"

// Panels and strips are measured in dots, which grow with their text. The least dot is a pixel.
enum { UI_CAPITAL_DOTS = 7, UI_LINE_DOTS = 12 };
static inline int ui_text_pixels(int size, int dots) { return dots * size / UI_CAPITAL_DOTS; }
int ui_text_scale(const UiSurface *surface); // Pixels to a dot, given room.

// As one line, in which a control code is a space.
double ui_text_width(const UiBrush *brush, double size, const char *text, size_t length);

typedef struct {
    const char *text;
    size_t length;    // Without the spaces at which it broke.
    const char *next; // The rest of the text.
} UiLine;

// What becomes of a word that is wider than a whole line.
typedef enum { UI_KEEP_LONG_WORDS, UI_SPLIT_LONG_WORDS } UiLongWords;

// The first line: the words that fit, up to a newline. It takes one character at least.
UiLine ui_text_break(const UiBrush *brush, double size, double room, UiLongWords long_words,
                     const char *text);

typedef struct {
    double size;
    UiInk ink;
    double anchor; // What lies at the point: 0 for the left end, 0.5 the middle, 1 the right end.
    double room;   // A wider text shrinks, and then loses its end. 0 for any width.
    bool has_shadow;
} UiLettering;

// One line. The point is halfway up its capitals.
void ui_text_draw(const UiBrush *brush, UiPoint at, UiLettering style, const char *text);
void ui_text_draw_part(const UiBrush *brush, UiPoint at, UiLettering style, const char *text,
                       size_t length);

enum { UI_PARAGRAPH_LINES = 5 }; // Any more would hide the game. They are left out.

// It points into its text.
typedef struct {
    UiLettering style;
    UiLine lines[UI_PARAGRAPH_LINES];
    int count;
    double width; // Of the widest line.
} UiParagraph;

UiParagraph ui_text_wrap(const UiBrush *brush, const char *text, UiLettering style); // To its room.
// `at` is above the first line, and each line is in the middle of its `pitch`.
void ui_text_draw_paragraph(const UiBrush *brush, UiPoint at, double pitch,
                            const UiParagraph *paragraph);
#endif
