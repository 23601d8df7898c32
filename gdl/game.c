#include "gdl/game.h"

#include "core/base/spelling.h"
#include "core/image/heights.h"
#include "gdl/check/atlases.h"
#include "gdl/check/pictures.h"
#include "gdl/compile/compiler.h"
#include "gdl/compile/screens.h"
#include "gdl/parse/parser.h"

#include <stdlib.h>

struct GdlGame {
    GdlLoader loader; // What it built is the game.
};

// False when out of memory.
static bool load(GdlLoader *loader) {
    if (setjmp(loader->out_of_memory)) return false;
    const GdlLoadOptions *options = &loader->options;
    if (gdl_add_file(loader, options->name, options->bytes, options->size)) {
        gdl_parse_file(loader, 0);
        gdl_check_game(loader);
        gdl_keep_tile_names(loader);
    }
    if (loader->error_count == 0) gdl_compile_trees(loader);
    if (loader->error_count == 0) gdl_compile_screens(loader);
    gdl_finish_messages(loader);
    return true;
}

GdlGame *gdl_game_load(const GdlLoadOptions *options) {
    GdlGame *game = calloc(1, sizeof *game);
    if (!game) return NULL;
    game->loader.options = *options;
    bool is_loaded = load(&game->loader);
    core_bytes_free(&game->loader.included);
    gdl_free_atlases(&game->loader);
    if (is_loaded) return game;
    gdl_game_destroy(game);
    return NULL;
}

void gdl_game_destroy(GdlGame *game) {
    if (!game) return;
    for (int i = 0; i < game->loader.model_count; i++) core_grid_free(game->loader.models[i]);
    for (int i = 0; i < game->loader.height_image_count; i++)
        core_heights_free(game->loader.height_images[i]);
    for (int i = 0; i < game->loader.picture_count; i++) core_image_free(game->loader.pictures[i]);
    for (int i = 0; i < game->loader.file_count; i++) core_text_free(&game->loader.files[i].text);
    core_index_free(&game->loader.table);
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

void gdl_game_explain(const GdlGame *game, GdlPlace place, const char *severity,
                      const char *summary, CoreError *message) {
    char printable[sizeof message->message / 2];
    GdlCursor cursor = {0};
    message->status = VXK_BAD_GAME;
    core_text_printable(summary, printable, sizeof printable);
    gdl_set_out_message(&game->loader, &cursor, place, severity, printable, message->message,
                        sizeof message->message);
}

const char *gdl_game_file_name(const GdlGame *game, GdlPlace place) {
    return game->loader.files[place.file].name;
}

const GdlProgram *gdl_game_program(const GdlGame *game) { return &game->loader.program; }
const GdlFace *gdl_game_face(const GdlGame *game) { return game->loader.face; }
const GdlSoundFiles *gdl_game_sounds(const GdlGame *game) { return &game->loader.sounds; }
const GdlScreens *gdl_game_screens(const GdlGame *game) { return &game->loader.screens; }

const CoreImage *gdl_game_picture(const GdlGame *game, const char *name) {
    return gdl_find_picture(&game->loader, name);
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

const char *gdl_game_spelling(const GdlGame *game, const char *text) {
    if (core_spelling_is_ascii(text)) return text;
    const char *first = gdl_table_find(&game->loader, &gdl_spellings_scope, text);
    return first ? first : text;
}
