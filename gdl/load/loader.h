// What the parser and the checker share while one game loads.
#ifndef GDL_LOAD_LOADER_H
#define GDL_LOAD_LOADER_H
#include "core/base/arena.h"
#include "core/base/text.h"
#include "core/image/image.h"
#include "gdl/behavior/program.h"
#include "gdl/behavior/sounds.h"
#include "gdl/load/types.h"
#include "gdl/syntax/definitions.h"
#include "gdl/syntax/face.h"
#include "gdl/syntax/limits.h"
#include "gdl/syntax/screens.h"

#include <setjmp.h>

// A name to resolve once every definition is known.
typedef struct {
    GdlKind kind;
    GdlName *name;
    int depth;              // Of its node in the definition. 0 in an object or a level.
    GdlLand *land;          // The node that stands for it in a landscape,
    GdlMap *map;            // or in a map.
    bool is_quiet;          // If it is undefined, whoever uses it says so.
    struct GdlEntry *entry; // What it names. NULL if that is undefined, or closes a cycle.
} GdlUse;

// A definition, with what is needed only to check it.
typedef struct GdlEntry {
    GdlDefinition definition;
    int index; // Among the loader's.
    GdlUse *uses;
    int use_count;
    int depth;         // Of its own nodes after parsing; through its references after ordering.
    bool is_broken;    // It has a syntax error, so something that seems missing may not be.
    bool is_misshapen; // Its parentheses do not balance, so its calls may be misread.
    bool is_used;      // By another definition of its kind.
    int visited_uses;  // For the search that orders definitions.
    enum { GDL_UNVISITED, GDL_VISITING, GDL_VISITED } state;
} GdlEntry;

typedef struct GdlTableRow GdlTableRow;

typedef struct {
    const char *name; // Printable.
    CoreText text;
    bool is_library;
    const char *part; // Of the library: the name after the Include that led here.
} GdlFile;

typedef struct {
    GdlLoadOptions options;
    GdlFile files[GDL_MAX_FILES];
    int file_count;
    size_t file_bytes;
    CoreBytes included; // Here while it is decoded, so that running out of memory cannot leak it.
    CoreArena arena;
    jmp_buf out_of_memory;

    GdlTableRow *rows;
    CoreIndex table; // Of the rows.

    GdlEntry **entries; // In the file's order.
    int entry_count;
    bool is_cut_short; // An open comment hid the rest, so an undefined name proves nothing.
    CoreGrid **models;
    int model_count, imported_count;
    CoreHeights **height_images;
    int height_image_count;
    GdlSoundFiles sounds;
    GdlFace *face; // NULL if there is no Game definition.
    struct GdlSchema **schemas;
    int schema_count;
    CoreImage **pictures;
    int picture_count;
    size_t picture_pixels;
    GdlScreens screens;
    struct GdlAtlas **atlases;
    int atlas_count;
    bool is_palette_full;
    bool has_shape_models; // All of them have been read.
    GdlLevel *levels;
    int level_count;
    double appearance_cells, model_cells, sound_seconds;
    size_t inherited_bytes;
    GdlTypes self_types;         // What Self may be in the definition that is being checked.
    const char **library_events; // Those that the standard library sends.
    int library_event_count;
    struct GdlAttributeName **attribute_names; // Those that are read or written.
    int attribute_name_count;
    const char **part_names;
    int part_name_count;
    GdlProgram program;

    GdlMessage *messages;
    int message_count, error_count, warning_count;
    int fault_count; // Errors, with those that were repeats and so made no message.
    int suggestion_steps;
} GdlLoader;

// Memory that lasts as long as the game. These never fail: they jump to `out_of_memory`, which
// leaks nothing, because the loader owns all that there is.
void *gdl_allocate(GdlLoader *loader, size_t count, size_t size);
char *gdl_copy_text(GdlLoader *loader, const char *text, size_t length);
char *gdl_format(GdlLoader *loader, const char *format, ...) CORE_PRINTF(2, 3);
// Jumps there too if that is the error, since a game must not go on without a file that is sound.
void gdl_stop_if_out_of_memory(GdlLoader *loader, const CoreError *error);
// Hands a file to the options' `keep_file`.
void gdl_keep_file(GdlLoader *loader, const char *path, bool is_library, CoreBytes needed);
// Makes room for one more item in a list that only this function has grown, and returns the list.
void *gdl_grow(GdlLoader *loader, const void *items, int count, size_t item_size);

#define GDL_NEW(loader, Type) ((Type *)gdl_allocate(loader, 1, sizeof(Type)))
#define GDL_APPEND(loader, Type, items, count, item)                                               \
    do {                                                                                           \
        typedef Type Item;                                                                         \
        Item appended = (item);                                                                    \
        Item *grown = (Item *)gdl_grow(loader, (const void *)(items), count, sizeof(Item));        \
        grown[(count)++] = appended;                                                               \
        (items) = grown;                                                                           \
    } while (0)

// One hash table holds every set of names. Any address serves as a scope. Keys are not copied.
void *gdl_table_find(const GdlLoader *loader, const void *scope, const char *key);
// Returns the value that the key already has, or else stores this one and returns NULL.
void *gdl_table_add(GdlLoader *loader, const void *scope, const char *key, void *value);
// In place of any value that the key has. NULL takes the key away.
void gdl_table_set(GdlLoader *loader, const void *scope, const char *key, void *value);

static inline GdlPlace gdl_place_after(GdlPlace place, uint32_t character) {
    return character == '\n' ? (GdlPlace){place.line + 1, 1, place.file}
                             : (GdlPlace){place.line, place.column + 1, place.file};
}

static inline const char *gdl_data_title(GdlLoader *loader, const char *kind, const char *name) {
    return gdl_format(loader, "%s %s", kind, name);
}

// Each kind has its own names. GDL_KIND_COUNT has those whose kind could not be read.
static inline const void *gdl_kind_scope(GdlKind kind) { return &gdl_kind_keywords[kind]; }
#endif
