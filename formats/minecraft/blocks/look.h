// The words of the table that say how a block looks, such as "glow=2".
#ifndef FORMATS_MINECRAFT_BLOCKS_LOOK_H
#define FORMATS_MINECRAFT_BLOCKS_LOOK_H
#include "formats/minecraft/blocks/table.h"

// `value` is what followed the '=', or NULL. It must outlive the table.
bool format_look_read(const FormatBlockTable *table, const char *key, const char *value,
                      FormatLook *look, CoreError *error);
void format_look_overlay(FormatLook *look, const FormatLook *over); // Takes what is given there.
FormatLook format_look_of_block(const FormatBlockTable *table, int block);
bool format_look_has_own_color(const FormatLook *look);

// Each of these says what was expected instead.
bool format_read_color(const char *text, uint32_t *color, CoreError *error);
bool format_read_name(const FormatBlockTable *table, FormatNameKind kind, FormatWord name,
                      int *number, CoreError *error);
// Gives the place of the text among the choices, which have '|' between them.
bool format_read_choice(const char *text, const char *choices, int *choice, CoreError *error);
#endif
