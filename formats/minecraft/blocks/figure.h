// What a shape of the table makes of a block's properties.
#ifndef FORMATS_MINECRAFT_BLOCKS_FIGURE_H
#define FORMATS_MINECRAFT_BLOCKS_FIGURE_H
#include "formats/minecraft/blocks/table.h"

// A state numbers the values of the properties that matter to a shape. 0 has the first of each.
// A property or a value that the shape does not list changes nothing.
int format_state_with(const FormatShape *shape, int state, FormatWord name, FormatWord value);
// From "facing=east,half=top", which may end in ']'.
int format_state_with_text(const FormatShape *shape, int state, FormatWord properties);
bool format_next_property(FormatWord *rest, FormatWord *name, FormatWord *value); // Of such text.
const char *format_state_value(const FormatShape *shape, int state, const char *name); // Or "".

typedef struct {
    uint64_t rules;     // A bit for each that applies, and does more than pose it.
    CoreShapeKind kind; // A model, if it has boxes.
    CorePose pose;
    bool is_waterlogged;
    int base_state; // The first that differs from this one only in its pose.
} FormatFigure;

// One for each state. Freed with free(), and NULL when out of memory.
FormatFigure *format_figures_create(const FormatBlockTable *table, const FormatShape *shape);

// Changes a block's look to that of this figure.
void format_figure_restyle(const FormatBlockTable *table, const FormatShape *shape,
                           const FormatFigure *figure, FormatLook *look);

enum { FORMAT_MOST_PIECES = 192 };

// A model, before its pose.
typedef struct {
    CorePiece pieces[FORMAT_MOST_PIECES];
    const FormatBox *boxes[FORMAT_MOST_PIECES]; // That each was made from, or NULL.
    int count;
} FormatPieces;

// False when out of memory.
bool format_figure_pieces(const FormatBlockTable *table, const FormatShape *shape,
                          const FormatFigure *figure, FormatPieces *pieces);
#endif
