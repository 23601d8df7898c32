// Reads the table's shapes: which properties of a block matter, and what each state looks like.
#ifndef FORMATS_MINECRAFT_BLOCKS_SHAPE_TEXT_H
#define FORMATS_MINECRAFT_BLOCKS_SHAPE_TEXT_H
#include "formats/minecraft/blocks/table.h"

// Takes the next word off a line, which it cuts up. NULL at the end, or at a comment.
char *format_next_word(char **line);
// Cuts a word at the first such character, and gives what follows. NULL if it has none.
char *format_cut_word(char *word, char separator);

// Both are given text that outlives the table. The first starts a shape, from the words after its
// name, and the second adds a rule to the newest.
bool format_read_shape(FormatBlockTable *table, char *line, CoreError *error);
bool format_read_rule(FormatBlockTable *table, char *line, CoreError *error);
#endif
