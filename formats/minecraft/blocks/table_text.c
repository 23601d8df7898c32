#include "formats/minecraft/blocks/table_text.h"

#include "core/base/embedded.h"
#include "core/base/list.h"
#include "core/base/numbers.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/math/maths.h"
#include "formats/minecraft/blocks/look.h"
#include "formats/minecraft/blocks/shape_text.h"

#include <stdlib.h>

extern const CoreEmbeddedFile format_block_files[], format_atlas_files[];

enum {
    MOST_ARGUMENTS = 9,
    MOST_FAMILY_DEPTH = 4,
    MOST_FAMILY_LINES = 100000, // In all uses of all families.
    MOST_LINE_BYTES = 1024,     // Of one of those.
    MOST_LIKENESS_DEPTH = 16,
    MOST_TILE_SIDE = 32,
};

typedef struct {
    int first_line, line_count;
} Family;

typedef enum { NO_BODY, SHAPE_BODY, TILE_BODY, FAMILY_BODY } Body;

typedef struct {
    FormatBlockTable *table;
    FORMAT_LIST_OF(Family) families;
    FORMAT_LIST_OF(const char *) family_lines;
    Body body; // What an indented line belongs to.
    int depth, lines_made;
    CoreError *error;
} Reader;

static bool check_memory(Reader *reader, bool has_enough) {
    return has_enough || core_fail_out_of_memory(reader->error);
}

static bool check_name(Reader *reader, const char *name) {
    const size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz_0123456789:./-");
    if (length && !name[length] && length <= FORMAT_MOST_BLOCK_NAME_BYTES) return true;
    return core_fail(reader->error,
                     "'%s' is not a name: one has up to %d small letters, digits and _ : . / -",
                     name, FORMAT_MOST_BLOCK_NAME_BYTES);
}

static bool give_name(Reader *reader, FormatNameKind kind, const char *name, int number) {
    return check_name(reader, name) &&
           check_memory(reader, format_table_name(reader->table, kind, name, number));
}

// `names` has commas between them.
static bool give_names(Reader *reader, FormatNameKind kind, char *names, int number) {
    for (char *name = names; name; name = names) {
        names = format_cut_word(name, ',');
        if (!give_name(reader, kind, name, number)) return false;
    }
    return true;
}

static bool find_block(Reader *reader, const char *name, int *block) {
    return format_read_name(reader->table, FORMAT_NAMES_BLOCK, format_word(name ? name : ""), block,
                            reader->error);
}

static bool check_end(Reader *reader, char *line) {
    const char *word = format_next_word(&line);
    return !word || core_fail(reader->error, "'%s' is one word too many", word);
}

// A block that is there already keeps what the line does not give, unless it is like another.
static bool define_block(Reader *reader, const char *name, int parent, const FormatLook *look) {
    FormatBlockTable *table = reader->table;
    const FormatBlock block = {format_without_namespace(format_word(name)).at, parent, *look,
                               false};
    const int known = format_table_find(table, FORMAT_NAMES_BLOCK, format_word(name));
    int depth = 0;
    for (int above = parent; above >= 0; above = table->blocks.at[above].parent)
        if (above == known || ++depth > MOST_LIKENESS_DEPTH)
            return core_fail(reader->error, "'%s' would be like itself, or the last of over %d",
                             name, MOST_LIKENESS_DEPTH);
    if (known >= 0 && parent < 0) format_look_overlay(&table->blocks.at[known].look, look);
    if (known >= 0 && parent >= 0) table->blocks.at[known] = block;
    if (known >= 0) return true;
    if (table->blocks.count == FORMAT_MOST_BLOCKS)
        return core_fail(reader->error, "the table holds at most %d blocks", FORMAT_MOST_BLOCKS);
    return check_memory(reader, CORE_APPEND(table->blocks, block)) &&
           give_name(reader, FORMAT_NAMES_BLOCK, name, table->blocks.count - 1);
}

static bool read_block(Reader *reader, char *names, char *line) {
    FormatLook look = {0};
    int parent = -1;
    for (char *word; (word = format_next_word(&line));) {
        const char *value = format_cut_word(word, '=');
        if (!(strcmp(word, "like") == 0
                  ? find_block(reader, value ? value : format_next_word(&line), &parent)
                  : format_look_read(reader->table, word, value, &look, reader->error)))
            return false;
    }
    for (char *name = names; name; name = names) {
        names = format_cut_word(name, ',');
        if (!define_block(reader, name, parent, &look)) return false;
    }
    return true;
}

static bool read_other_names(Reader *reader, FormatNameKind kind, char *names, char *line) {
    int block;
    return find_block(reader, format_next_word(&line), &block) && check_end(reader, line) &&
           give_names(reader, kind, names, block);
}

static bool read_alias(Reader *reader, char *names, char *line) {
    return read_other_names(reader, FORMAT_NAMES_BLOCK, names, line);
}

static bool read_guess(Reader *reader, char *words, char *line) {
    return read_other_names(reader, FORMAT_NAMES_GUESS, words, line);
}

static bool read_shape(Reader *reader, char *name, char *line) {
    reader->body = SHAPE_BODY;
    return give_name(reader, FORMAT_NAMES_SHAPE, name, reader->table->shapes.count) &&
           format_read_shape(reader->table, line, reader->error);
}

static bool add_tile(Reader *reader, const char *name, FormatTileDesign tile) {
    return give_name(reader, FORMAT_NAMES_TILE, name, reader->table->tiles.count) &&
           check_memory(reader, CORE_APPEND(reader->table->tiles, tile));
}

static bool read_tile(Reader *reader, char *name, char *line) {
    const char *source = format_next_word(&line), *split = format_next_word(&line);
    FormatTileDesign tile = {.in_atlas = -1};
    int number;
    if (!source) {
        reader->body = TILE_BODY;
        tile.rows = core_arena_push(&reader->table->arena, MOST_TILE_SIDE, sizeof *tile.rows);
        return check_memory(reader, tile.rows) && add_tile(reader, name, tile);
    }
    if (!format_read_name(reader->table, FORMAT_NAMES_TILE, format_word(source), &number,
                          reader->error))
        return false;
    tile = reader->table->tiles.at[number];
    return format_read_choice(split ? split : "none", "none|brown|blue", &tile.split,
                              reader->error) &&
           check_end(reader, line) && add_tile(reader, name, tile);
}

static bool read_tile_rows(Reader *reader, char *line) {
    FormatTileDesign *tile = &reader->table->tiles.at[reader->table->tiles.count - 1];
    for (const char *row; (row = format_next_word(&line));) {
        const size_t length = strspn(row, ".0123456789abcdefghij");
        if (row[length]) return core_fail(reader->error, "a pixel is '.', 0 to 9, or a to j");
        if (tile->side == 0 && length <= MOST_TILE_SIDE && !(length & (length - 1)))
            tile->side = (int)length;
        if (length != (size_t)tile->side || tile->row_count == tile->side)
            return core_fail(reader->error, "a tile is a square of 1, 2, 4, 8, 16 or %d pixels",
                             MOST_TILE_SIDE);
        tile->rows[tile->row_count++] = row;
    }
    return true;
}

static bool end_body(Reader *reader) {
    const FormatBlockTable *table = reader->table;
    const FormatTileDesign *tile =
        reader->body == TILE_BODY ? &table->tiles.at[table->tiles.count - 1] : NULL;
    reader->body = NO_BODY;
    return !tile || (tile->side && tile->row_count == tile->side) ||
           core_fail(reader->error, "the tile above needs as many rows as it has columns");
}

static bool read_biome(Reader *reader, char *names, char *line) {
    FormatBlockTable *table = reader->table;
    if (table->biomes.count == FORMAT_MOST_BIOMES)
        return core_fail(reader->error, "the table holds at most %d lines of biomes",
                         FORMAT_MOST_BIOMES);
    FormatBiomeColors biome = table->biomes.count ? table->biomes.at[0] : (FormatBiomeColors){0};
    biome.name = names;
    for (char *word; (word = format_next_word(&line));) {
        char *value = format_cut_word(word, '=');
        int key;
        if (!format_read_choice(word, "numbers|grass|foliage|water", &key, reader->error))
            return false;
        if (key && !format_read_color(value ? value : "", &biome.colors[key], reader->error))
            return false;
        for (char *text = value; !key && text; text = value) {
            int32_t id;
            value = format_cut_word(text, ',');
            if (!core_read_integers(text, ',', 0, FORMAT_BIOME_IDS - 1, &id, 1, reader->error))
                return false;
            table->numbered_biomes[id] = (uint8_t)table->biomes.count;
        }
    }
    return give_names(reader, FORMAT_NAMES_BIOME, names, table->biomes.count) &&
           check_memory(reader, CORE_APPEND(table->biomes, biome));
}

// "[MASK&][PROPERTY=]CHOICE|CHOICE"
static bool read_data_choice(Reader *reader, char *word, bool is_block, FormatChoice *choice) {
    char *rest = format_cut_word(word, '&');
    int32_t mask = 15;
    if (rest && !core_read_integers(word, ',', 1, 15, &mask, 1, reader->error)) return false;
    if (rest) word = rest;
    rest = format_cut_word(word, '=');
    *choice = (FormatChoice){rest ? word : NULL, rest ? rest : word, (unsigned)mask};
    if (is_block == (rest != NULL) || !choice->choices[0])
        return core_fail(reader->error, "a number has its blocks first, then PROPERTY=VALUES");
    FormatWord names = format_word(choice->choices), name;
    while (is_block && format_word_split(&names, '|', &name))
        if (!format_read_name(reader->table, FORMAT_NAMES_BLOCK, name, &(int){0}, reader->error))
            return false;
    return true;
}

static bool read_number(Reader *reader, char *text, char *line) {
    FormatChoice choices[FORMAT_MOST_PROPERTIES];
    int32_t id;
    int count = 0, among = FORMAT_ALONE;
    if (!core_read_integers(text, ',', 1, FORMAT_BLOCK_IDS - 1, &id, 1, reader->error))
        return false;
    for (char *word; (word = format_next_word(&line));) {
        if (strncmp(word, "among=", 6) == 0) {
            if (!format_read_choice(word + 6, "none|stairs|door|plant", &among, reader->error))
                return false;
            continue;
        }
        if (count == FORMAT_MOST_PROPERTIES)
            return core_fail(reader->error, "it has too many words");
        if (!read_data_choice(reader, word, count == 0, &choices[count])) return false;
        count++;
    }
    if (count == 0) return core_fail(reader->error, "a number needs a block");
    CoreArena *arena = &reader->table->arena;
    FormatNumbering *numbering = core_arena_push(arena, 1, sizeof *numbering);
    FormatChoice *kept = core_arena_push(arena, (size_t)count, sizeof *kept);
    if (!numbering || !kept) return core_fail_out_of_memory(reader->error);
    *numbering =
        (FormatNumbering){memcpy(kept, choices, (size_t)count * sizeof *kept), count, among};
    reader->table->numberings[id] = numbering;
    return true;
}

static bool read_old_name(Reader *reader, char *names, char *line) {
    FormatBlockTable *table = reader->table;
    FormatOldName old = {0};
    char *word = format_next_word(&line);
    if (!core_read_integers(word ? word : "", ',', 1, FORMAT_BLOCK_IDS - 1, &old.id, 1,
                            reader->error))
        return false;
    while (old.count < (int)CORE_COUNT(old.choices) && (word = format_next_word(&line)))
        if (!read_data_choice(reader, word, false, &old.choices[old.count++])) return false;
    return check_end(reader, line) && check_memory(reader, CORE_APPEND(table->old_names, old)) &&
           give_names(reader, FORMAT_NAMES_OLD, names, table->old_names.count - 1);
}

static bool read_family(Reader *reader, char *name, char *line) {
    reader->body = FAMILY_BODY;
    const Family family = {.first_line = reader->family_lines.count};
    return check_end(reader, line) &&
           give_name(reader, FORMAT_NAMES_FAMILY, name, reader->families.count) &&
           check_memory(reader, CORE_APPEND(reader->families, family));
}

// Puts the arguments in place of $1 to $9. NULL on failure.
static char *expand(Reader *reader, const char *line, char *const arguments[], int count) {
    char text[MOST_LINE_BYTES];
    size_t length = 0;
    while (*line) {
        const bool is_argument = line[0] == '$' && line[1] >= '1' && line[1] <= '9';
        if (is_argument && line[1] - '0' > count) {
            core_fail(reader->error, "it needs at least %c words after its name", line[1]);
            return NULL;
        }
        const FormatWord part = is_argument ? format_word(arguments[line[1] - '1'])
                                            : (FormatWord){line, 1 + strcspn(line + 1, "$")};
        if (part.length > sizeof text - length || reader->lines_made == MOST_FAMILY_LINES) {
            core_fail(reader->error, "families make at most %d lines, of %d bytes",
                      MOST_FAMILY_LINES, MOST_LINE_BYTES);
            return NULL;
        }
        memcpy(text + length, part.at, part.length);
        length += part.length;
        line += is_argument ? 2 : part.length;
    }
    reader->lines_made++;
    char *kept = format_table_keep(reader->table, (FormatWord){text, length});
    return check_memory(reader, kept) ? kept : NULL;
}

static bool read_statement(Reader *reader, char *line);

// NOLINTNEXTLINE(misc-no-recursion)
static bool use_family(Reader *reader, Family family, char *line) {
    char *arguments[MOST_ARGUMENTS];
    int count = 0;
    while (count < MOST_ARGUMENTS && (arguments[count] = format_next_word(&line))) {
        if (strcmp(arguments[count], "-") == 0) arguments[count][0] = '\0';
        count++;
    }
    if (!check_end(reader, line)) return false;
    if (++reader->depth > MOST_FAMILY_DEPTH)
        return core_fail(reader->error, "families use one another at most %d deep",
                         MOST_FAMILY_DEPTH);
    for (int i = 0; i < family.line_count; i++) {
        char *made =
            expand(reader, reader->family_lines.at[family.first_line + i], arguments, count);
        if (!made || !read_statement(reader, made)) return false;
        if (reader->body) return core_fail(reader->error, "a family holds no lines with bodies");
    }
    reader->depth--;
    return true;
}

static const struct {
    const char *word;
    bool (*read)(Reader *reader, char *name, char *line);
} statements[] = {{"block", read_block}, {"number", read_number}, {"shape", read_shape},
                  {"tile", read_tile},   {"family", read_family}, {"alias", read_alias},
                  {"guess", read_guess}, {"biome", read_biome},   {"before", read_old_name}};

// NOLINTNEXTLINE(misc-no-recursion)
static bool read_statement(Reader *reader, char *line) {
    const char *word = format_next_word(&line);
    if (!word) return true;
    for (size_t i = 0; i < CORE_COUNT(statements); i++) {
        if (strcmp(word, statements[i].word) != 0) continue;
        char *name = format_next_word(&line);
        return name ? statements[i].read(reader, name, line)
                    : core_fail(reader->error, "'%s' needs more after it", word);
    }
    const int family = format_table_find(reader->table, FORMAT_NAMES_FAMILY, format_word(word));
    if (family >= 0)
        return use_family(reader, reader->families.at[family], line) ||
               core_blame(reader->error, "in the family '%s'", word);
    return core_fail(
        reader->error,
        "a line starts with block, alias, guess, number, before, biome, shape, tile, family "
        "or a family's name, not '%s'",
        word);
}

static bool read_line(Reader *reader, char *line) {
    const char *start = line + strspn(line, " \t");
    if (!*start || (*start == '#' && (start == line || !start[1] || strchr(" \t", start[1]))))
        return true;
    if (start == line) return end_body(reader) && read_statement(reader, line);
    switch (reader->body) {
    case SHAPE_BODY:
        return format_read_rule(reader->table, line, reader->error);
    case TILE_BODY:
        return read_tile_rows(reader, line);
    case FAMILY_BODY:
        reader->families.at[reader->families.count - 1].line_count++;
        return check_memory(reader, CORE_APPEND(reader->family_lines, start));
    default:
        return core_fail(reader->error, "only the lines of a shape, tile or family are indented");
    }
}

static bool read_text(Reader *reader, FormatWord text, const char *name) {
    char *rest = format_table_keep(reader->table, text);
    if (!check_memory(reader, rest)) return false;
    for (int number = 1; rest; number++) {
        char *line = rest;
        rest = format_cut_word(line, '\n');
        if (!read_line(reader, line) || (!rest && !end_body(reader)))
            return core_blame(reader->error, "%s:%d", name, number);
    }
    return true;
}

static FormatWord embedded_text(const CoreEmbeddedFile *files, const char *name) {
    const CoreEmbeddedFile *file = core_embedded_find(files, name, strlen(name));
    return (FormatWord){(const char *)file->bytes, file->size};
}

static bool name_atlas_tiles(Reader *reader) {
    char *line =
        format_table_keep(reader->table, embedded_text(format_atlas_files, "atlas_names.txt"));
    if (!check_memory(reader, line) ||
        !add_tile(reader, "none", (FormatTileDesign){.in_atlas = -1}))
        return false;
    for (char *end; (end = strchr(line, '\n'));) *end = ' ';
    int number = 0;
    for (const char *name; (name = format_next_word(&line));)
        if (!add_tile(reader, name, (FormatTileDesign){.in_atlas = number++})) return false;
    return true;
}

static bool read_all(Reader *reader, CoreBytes additions, const char *name) {
    static const char *const files[] = {"tiles.txt", "shapes.txt", "blocks.txt", "numbers.txt",
                                        "biomes.txt"};
    if (!name_atlas_tiles(reader)) return false;
    for (size_t i = 0; i < CORE_COUNT(files); i++)
        if (!read_text(reader, embedded_text(format_block_files, files[i]), files[i])) return false;
    if (additions.size == 0) return true;
    CoreText text = {0};
    const bool is_read =
        core_text_accept(additions.bytes, additions.size, name, &text, reader->error) &&
        read_text(reader, (FormatWord){text.bytes, text.size}, name);
    core_text_free(&text);
    return is_read;
}

bool format_table_read(FormatBlockTable *table, CoreBytes additions, const char *name,
                       CoreError *error) {
    Reader reader = {.table = table, .error = error};
    const bool is_read = read_all(&reader, additions, name);
    free(reader.families.at);
    free((void *)reader.family_lines.at);
    return is_read;
}
