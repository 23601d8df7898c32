// Objects and the nodes of their trees as text: for traces, logs and the debug overlay.
#include "core/base/c_locale.h"
#include "core/base/text.h"
#include "core/os/path.h"
#include "game/state/state.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { NAME_BYTES = 192, LINE_BYTES = 1024, VALUE_BYTES = 64, MOST_INDENT = 24 };

static void name_object(const GameObject *object, char *text, size_t capacity) {
    if (object && object->kind)
        (void)snprintf(text, capacity, "%s#%" PRIu32, object->kind->name->text, object->id.number);
    else
        (void)snprintf(text, capacity, object ? "Level" : "None");
}

void game_name_object(void *context, uint64_t object, char *text, size_t capacity) {
    name_object(game_find(context, game_id_from_bits(object)), text, capacity);
}

static void name_node(const GdlNode *node, char text[NAME_BYTES]) {
    const GdlTree *syntax = node->syntax;
    const char *detail = node->builtin       ? node->builtin->name
                         : syntax->link.text ? syntax->link.text
                                             : syntax->variable.name;
    (void)snprintf(text, NAME_BYTES, "%s%s%s", gdl_tree_keywords[syntax->kind], detail ? " " : "",
                   detail ? detail : "");
}

static const char *name_result(GdlResults result) {
    if (result == GDL_RUNNING) return "Running";
    return result == GDL_SUCCESS ? "Success" : result == GDL_FAILURE ? "Failure" : "halted";
}

static void trace(const Game *game, const GdlNode *node, const char *what, const char *result) {
    const GameHost *host = &game->options.host;
    char thinker[NAME_BYTES], raw[LINE_BYTES], line[LINE_BYTES];
    GdlPlace place = node->syntax->place;
    const GameCellSubject *cell = game->minds.cell ? &game->minds.cell->subject : NULL;
    if (cell)
        (void)snprintf(thinker, sizeof thinker, "%s(%d, %d, %d)", cell->voxel->text, cell->cell.x,
                       cell->cell.y, cell->cell.z);
    else
        name_object(game->minds.thinker, thinker, sizeof thinker);
    (void)snprintf(raw, sizeof raw, "%s:%d:%d: tick %" PRId64 " %s: %s: %s",
                   gdl_game_file_name(game->options.definition, place), place.line, place.column,
                   game->machine.tick, thinker, what, result);
    if (host->trace) host->trace(host->context, core_text_printable(raw, line, sizeof line));
}

// The leaves tell the story. Of the other nodes, only the end of a whole tree is news.
void game_trace_node(void *context, const GdlNode *node, GdlResults result) {
    const Game *game = context;
    bool is_end = node == game->machine.mind->routine->nodes && result != GDL_RUNNING;
    if (node->size > 1 && !is_end) return;
    char name[NAME_BYTES];
    name_node(node, name);
    trace(game, node, name, name_result(result));
}

void game_log(const Game *game, const char *text) { trace(game, game->machine.node, "Log", text); }

void game_warn(const Game *game, const char *text) {
    const GameHost *host = &game->options.host;
    if (host->warn) host->warn(host->context, text);
}

typedef struct {
    char *text;
    size_t length, capacity;
} Page;

CORE_PRINTF(2, 3) static void add_line(Page *page, const char *format, ...) {
    char raw[LINE_BYTES], line[LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)core_vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    size_t length = strlen(core_text_printable(raw, line, sizeof line));
    if (page->length + length + 2 > page->capacity) {
        page->capacity = 0;
        return;
    }
    memcpy(page->text + page->length, line, length);
    memcpy(page->text + page->length + length, "\n", 2);
    page->length += length + 1;
}

// The child that decided a Sequence, a Selector or a Let of an action, or else the only one.
static const GdlNode *deciding_child(const GdlMind *mind, const GdlNode *node) {
    GdlResults goes_on = node->kind == GDL_TREE_SELECTOR ? GDL_FAILURE : GDL_SUCCESS;
    const GdlNode *child = node + 1, *end = node + node->size;
    while (child + child->size < end && mind->results[child - mind->routine->nodes] == goes_on)
        child += child->size;
    return child;
}

// Follows the branch that ran last, since most creatures decide afresh in every tick.
static void describe_node(const Game *game, Page *page, const GdlMind *mind, const GdlNode *node,
                          int depth) {
    GdlResults result = mind->results[node - mind->routine->nodes];
    if (result == 0 || page->capacity == 0) return;
    char name[NAME_BYTES];
    name_node(node, name);
    GdlPlace place = node->syntax->place;
    const char *file = gdl_game_file_name(game->options.definition, place);
    add_line(page, "%*s%s: %s (%s:%d)", core_min(depth, MOST_INDENT), "", name, name_result(result),
             core_path_name(file), place.line);
    if (node->size > 1 && node->kind != GDL_TREE_PARALLEL)
        describe_node(game, page, mind, deciding_child(mind, node), depth + 1);
    for (const GdlNode *child = node + 1;
         node->kind == GDL_TREE_PARALLEL && child < node + node->size; child += child->size)
        describe_node(game, page, mind, child, depth + 1);
}

static void describe_mind(const Game *game, Page *page, const GdlMind *mind) {
    if (!gdl_mind_is_running(mind)) return;
    const GdlDefinition *definition = mind->routine->definition;
    add_line(page, "%s %s", gdl_kind_keywords[definition->kind], definition->name);
    describe_node(game, page, mind, mind->routine->nodes, 1);
}

static void describe_attributes(const Game *game, Page *page, const GameObject *object) {
    char name[NAME_BYTES], value[VALUE_BYTES];
    name_object(object, name, sizeof name);
    add_line(page, "%s at (%.1f, %.1f, %.1f)%s", name, object->position.x, object->position.y,
             object->position.z, object->is_awake ? "" : ", asleep");
    for (int i = 0; i < object->attributes.count; i++) {
        const GameAttribute *attribute = &object->attributes.at[i];
        gdl_format_datum(&game->machine, &attribute->value, value, sizeof value);
        add_line(page, " %s = %s", attribute->name->text, value);
    }
}

void game_describe_attributes(const Game *game, GameId id, char *text, size_t capacity) {
    const GameObject *object = game_find(game, id);
    text[0] = '\0';
    if (object) describe_attributes(game, &(Page){text, 0, capacity}, object);
}

void game_describe(const Game *game, GameId id, char *text, size_t capacity) {
    const GameObject *object = game_find(game, id);
    Page page = {text, 0, capacity};
    text[0] = '\0';
    if (!object) return;
    describe_attributes(game, &page, object);
    describe_mind(game, &page, &object->mind);
    for (int i = 0; i < object->reaction_count; i++)
        describe_mind(game, &page, &object->reactions[i]);
}
