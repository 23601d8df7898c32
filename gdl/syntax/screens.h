// Screens: trees of widgets whose arguments and properties are expressions.
#ifndef GDL_SYNTAX_SCREENS_H
#define GDL_SYNTAX_SCREENS_H
#include "core/base/widgets.h"
#include "gdl/syntax/definitions.h"

enum {
    GDL_MAX_OPENING_ARGUMENTS = 3, // What Screen.Open has room for, after the name.
    GDL_MAX_WIDGET_ARGUMENTS = 3,
    GDL_MAX_WIDGET_VARIABLES = 64, // That one widget can name. Its tree takes them as parameters.
};

// The first are the kinds of CoreWidgetKind.
enum {
    GDL_WIDGET_SLOTS = CORE_WIDGET_KIND_COUNT,
    GDL_WIDGET_IF,
    GDL_WIDGET_LET,
    GDL_WIDGET_FOR_EACH,
    GDL_WIDGET_LINK,
    GDL_WIDGET_GROUP,
    GDL_WIDGET_WITH, // The head of a screen, which has only properties.
    GDL_WIDGET_KIND_COUNT,
};

typedef struct {
    const char *keyword;
    const char *usage; // For messages.
    int least_arguments;
    struct {
        const char *name; // NULL past the last.
        GdlTypes types;
    } arguments[GDL_MAX_WIDGET_ARGUMENTS];
    bool has_variable; // Its name comes before the arguments.
} GdlWidgetForm;

extern const GdlWidgetForm gdl_widget_forms[GDL_WIDGET_KIND_COUNT];

typedef enum {
    GDL_KEY_NAME,
    GDL_KEY_WIDTH,
    GDL_KEY_HEIGHT,
    GDL_KEY_SIZE,
    GDL_KEY_TEXT_SIZE,
    GDL_KEY_GROW,
    GDL_KEY_ANCHOR,
    GDL_KEY_X,
    GDL_KEY_Y,
    GDL_KEY_COLOR,
    GDL_KEY_BACKGROUND,
    GDL_KEY_BORDER,
    GDL_KEY_RADIUS,
    GDL_KEY_TOOLTIP,
    GDL_KEY_ENABLED,
    GDL_KEY_SELECTED,
    GDL_KEY_FOCUS,
    GDL_KEY_PADDING,
    GDL_KEY_GAP,
    GDL_KEY_ALIGN,
    GDL_KEY_TITLE,
    GDL_KEY_COLUMNS,
    GDL_KEY_TEXT,
    GDL_KEY_IMAGE,
    GDL_KEY_HOW_MANY,
    GDL_KEY_STEP,
    GDL_KEY_HINT,
    GDL_KEY_LENGTH,
    GDL_KEY_ACCEPTS,
    GDL_KEY_WHOLE,
    GDL_KEY_BAR,
    GDL_KEY_PAUSES,
    GDL_KEY_CLOSABLE,
    GDL_KEY_BUTTON,
    GDL_KEY_WHILE,
    GDL_KEY_BACKDROP,
    GDL_KEY_COUNT,
} GdlWidgetKey;

typedef struct {
    const char *name;
    unsigned widgets; // A bit for each kind that takes it.
    GdlTypes types;
    double least, most;         // A number is brought between these.
    const char *const *choices; // Of a string. They end in NULL.
    bool is_color;
} GdlWidgetKeyInfo;

extern const GdlWidgetKeyInfo gdl_widget_keys[GDL_KEY_COUNT];

#define GDL_WIDGET_COLORS "\"#RGB\", \"#RGBA\", \"#RRGGBB\" or \"#RRGGBBAA\""
bool gdl_parse_widget_color(const char *text, CoreWidgetColor *color);

// An expression of the variables that its widget can name, outermost first.
typedef struct {
    GdlExpression *syntax;
    const struct GdlFormula *formula;
} GdlLiveValue;

typedef struct {
    GdlWidgetKey key;
    GdlLiveValue value;
} GdlWidgetProperty;

typedef struct GdlWidget GdlWidget;
struct GdlWidget {
    int kind;
    GdlPlace place;
    GdlLiveValue *arguments;
    int argument_count;
    GdlWidgetProperty *properties; // No key comes twice.
    int property_count;
    GdlWidget **children; // A Let and a ForEach have one, and an If one or two.
    int child_count;
    GdlVariable variable;
    GdlName link;
    // The tree that follows it, as a handler of no event, or NULL. Its parameters are the widget's
    // variables, and last its own if it has one.
    GdlDefinition *reaction;
};

typedef struct GdlScreen {
    GdlWidget head;
    GdlWidget *body;
    const char *button; // The head's "Button", or NULL.
    int nesting;        // Of its boxes, through its Links.
} GdlScreen;

const GdlLiveValue *gdl_widget_property(const GdlWidget *widget, GdlWidgetKey key); // Or NULL.

// Those of a game that the engine looks for by itself, in the text's order.
typedef struct {
    const GdlDefinition **layouts; // For Player.
    const GdlDefinition **openers; // With a "Button", and no parameters.
    GdlDefinition **reactions;     // Of all widgets.
    int layout_count, opener_count, reaction_count;
    int count; // Of all screens.
} GdlScreens;
#endif
