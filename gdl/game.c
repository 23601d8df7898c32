#include "gdl/game.h"

#include "gdl/check/check.h"
#include "gdl/parse/parser.h"

#include <stdlib.h>

struct GdlGame {
    GdlLoader loader; // What it built is the game.
};

static bool decode(GdlLoader *loader) {
    const GdlLoadOptions *options = &loader->options;
    const GdlPlace start = {1, 1};
    if (options->size > GDL_MAX_FILE_BYTES) {
        gdl_error(loader, start, "a GDL file is at most %d MB", GDL_MAX_FILE_BYTES >> 20);
        return false;
    }
    CoreTextResult result = core_text_decode(options->bytes, options->size, &loader->text);
    if (result == CORE_TEXT_OUT_OF_MEMORY) longjmp(loader->out_of_memory, 1);
    if (result == CORE_TEXT_BINARY)
        gdl_error(loader, start, "this file holds binary data, but a GDL file is plain text");
    if (result == CORE_TEXT_HAS_NUL) {
        GdlPlace place = start;
        for (const char *at = loader->text.bytes; *at;)
            place = gdl_place_after(place, core_text_next(&at));
        gdl_error(loader, place,
                  "there is a zero byte here, so the file is damaged or is not text");
    }
    return result == CORE_TEXT_DECODED;
}

// False when out of memory.
static bool load(GdlLoader *loader) {
    if (setjmp(loader->out_of_memory)) return false;
    if (decode(loader)) {
        gdl_parse_file(loader);
        gdl_check_game(loader);
    }
    gdl_finish_messages(loader);
    return true;
}

GdlGame *gdl_game_load(const GdlLoadOptions *options) {
    GdlGame *game = calloc(1, sizeof *game);
    if (!game) return NULL;
    game->loader.options = *options;
    bool is_loaded = load(&game->loader);
    core_text_free(&game->loader.text);
    if (is_loaded) return game;
    gdl_game_destroy(game);
    return NULL;
}

void gdl_game_destroy(GdlGame *game) {
    if (!game) return;
    for (int i = 0; i < game->loader.model_count; i++) core_grid_free(game->loader.models[i]);
    core_arena_free(&game->loader.arena);
    free(game);
}

int gdl_game_error_count(const GdlGame *game) { return game->loader.error_count; }
int gdl_game_message_count(const GdlGame *game) { return game->loader.message_count; }
int gdl_game_level_count(const GdlGame *game) { return game->loader.level_count; }
int gdl_game_definition_count(const GdlGame *game) { return game->loader.entry_count; }

const GdlMessage *gdl_game_message(const GdlGame *game, int index) {
    return &game->loader.messages[index];
}

const GdlLevel *gdl_game_level(const GdlGame *game, int index) {
    return &game->loader.levels[index];
}

const GdlDefinition *gdl_game_syntax(const GdlGame *game, int index) {
    return &game->loader.entries[index]->definition;
}

GdlDefinitionInfo gdl_game_definition(const GdlGame *game, int index) {
    const GdlDefinition *definition = gdl_game_syntax(game, index);
    return (GdlDefinitionInfo){gdl_kind_keywords[definition->kind], definition->name,
                               definition->place};
}

const GdlDefinition *gdl_game_find(const GdlGame *game, GdlKind kind, const char *name) {
    const GdlEntry *entry = gdl_table_find(&game->loader, gdl_kind_scope(kind), name);
    return entry ? &entry->definition : NULL;
}
