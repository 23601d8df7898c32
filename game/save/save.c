// The saved form of a whole game: a header, tagged sections, and a hash of it all.
// See docs/world-format.md.
#include "game/save/save.h"

#include "core/text.h"
#include "game/save/archive.h"
#include "game/systems/systems.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

static const uint64_t magic = 0x454d41474e4c4b56; // "VKLNGAME"

static void warn_of_loss(Game *game, const char *what, const char *name) {
    char shown[CORE_MAX_NAME_BYTES], text[2 * CORE_MAX_NAME_BYTES];
    (void)snprintf(text, sizeof text,
                   "warning: the game no longer has the %s '%s', so its saved objects are dropped",
                   what, core_text_printable(name, shown, sizeof shown));
    game_warn(game, text);
}

static const GameKind *find_kind(GameArchive *archive, GdlKind keyword, GdlString *name) {
    const GameMeaning *meaning = game_meaning(name);
    const GameKind *kind = keyword == GDL_KIND_PLAYER ? archive->game->player_kind
                           : keyword == GDL_KIND_NPC  ? meaning->npc
                                                      : meaning->item;
    // The mark of the garbage collector is free between ticks, and keeps this to one warning.
    if (!kind && !name->block.is_marked)
        warn_of_loss(archive->game, gdl_kind_keywords[keyword], name->text);
    name->block.is_marked |= !kind;
    return kind;
}

// Gives the object, or NULL if its kind is gone.
static GameObject *archive_identity(GameArchive *archive, GameObject *object, uint32_t *number) {
    static const GdlKind keywords[] = {GDL_KIND_NPC, GDL_KIND_ITEM, GDL_KIND_PLAYER};
    Game *game = archive->game;
    int64_t tag = 0;
    for (size_t i = 0; object && i < CORE_COUNT(keywords); i++)
        if (keywords[i] == object->kind->definition->kind) tag = (int64_t)i;
    *number = (uint32_t)game_archive_integer(archive, object ? object->id.number : 0,
                                             (int64_t)*number + 1, game->last_number);
    tag = game_archive_integer(archive, tag, 0, CORE_COUNT(keywords) - 1);
    GdlString *name = game_archive_string(archive, object ? object->kind->name : NULL, false);
    game_archive_require(archive, keywords[tag] != GDL_KIND_PLAYER || !game->player,
                         "it has two players");
    if (!archive->is_reading || archive->fault) return object;
    const GameKind *kind = find_kind(archive, keywords[tag], name);
    object = kind ? game_add_object(game, kind, *number) : NULL;
    game_archive_has_memory(archive, object || !kind);
    return object;
}

// The kinds of all come first, so that values can refer to any of them.
static void archive_objects(GameArchive *archive) {
    Game *game = archive->game;
    int count = game_archive_count(archive, game->objects.count, GAME_MAX_OBJECTS);
    GameObject **objects = (GameObject **)calloc((size_t)count + 1, sizeof(GameObject *));
    game_archive_has_memory(archive, objects != NULL);
    if (!objects) return;
    uint32_t number = 0;
    for (int i = 0; i < count && !archive->fault; i++)
        objects[i] =
            archive_identity(archive, archive->is_reading ? NULL : game->objects.at[i], &number);
    for (int i = 0; i < count && !archive->fault; i++) {
        GameObject spare = {.level = -1};
        game_archive_object(archive, objects[i] ? objects[i] : &spare);
        if (!objects[i]) game_free_components(game, &spare);
    }
    free((void *)objects);
}

static void archive_chunks(GameArchive *archive, GameCells *chunks) {
    int count = game_archive_count(archive, chunks->count, INT32_MAX);
    for (int i = 0; i < count && !archive->fault; i++) {
        CoreCell cell = archive->is_reading ? core_cell(0, 0, 0) : chunks->at[i];
        game_archive_cell(archive, &cell);
        if (!archive->is_reading) continue;
        game_archive_require(archive, i == 0 || game_compare_cells(chunks->at[i - 1], cell) < 0,
                             "its chunks are out of order");
        game_archive_has_memory(archive, CORE_APPEND(*chunks, cell));
    }
}

// `level` is NULL when reading.
static void archive_level(GameArchive *archive, GameLevel *level) {
    Game *game = archive->game;
    GameLevel spare = {0};
    const GdlString *name = game_archive_string(archive, level ? level->name : NULL, false);
    if (!name) return;
    if (!level) {
        const GameLevel *found = game_meaning(name)->level;
        if (!found) warn_of_loss(game, gdl_kind_keywords[GDL_KIND_LEVEL], name->text);
        level = found ? &game->levels[found - game->levels] : &spare;
        game_archive_require(archive, !level->spawned_chunks.count && !level->self.attributes.count,
                             "a level comes twice");
    }
    game_archive_tick(archive, &level->ticks);
    level->edit_hash = game_archive_bits(archive, level->edit_hash);
    archive_chunks(archive, &level->spawned_chunks);
    game_archive_scripts(archive, &level->self);
    game_free_components(game, &spare.self);
    free(spare.spawned_chunks.at);
}

static void archive_controls(GameArchive *archive) {
    Game *game = archive->game;
    int count = game_archive_count(archive, game->control_count, GAME_MAX_CONTROLS);
    for (int i = 0; i < count; i++) {
        GameControl *control = &game->controls[i];
        control->name = game_archive_string(archive, control->name, false);
        game_archive_real(archive, &control->axis, DBL_MAX);
        game_archive_flag(archive, &control->is_held);
        game_archive_flag(archive, &control->was_pressed);
    }
    if (archive->is_reading) game->control_count = count;
}

static void archive_inventory(GameArchive *archive) {
    Game *game = archive->game;
    int count = game_archive_count(archive, game->slot_count, GAME_MAX_SLOTS);
    for (int i = 0; i < count; i++) {
        GameSlot slot = archive->is_reading ? (GameSlot){0} : game->inventory[i];
        slot.name = game_archive_string(archive, slot.name, false);
        game_archive_id(archive, &slot.item);
        GameObject *item = game_find(game, slot.item);
        if (!archive->is_reading || !item) continue;
        game_archive_require(archive,
                             item->kind->type == GDL_TYPE_ITEM && item->level == GAME_CARRIED &&
                                 game_give(game, slot.name, item),
                             "its inventory is impossible");
    }
}

static void archive_hud(GameArchive *archive) {
    Game *game = archive->game;
    int count = game_archive_count(archive, game->hud_count, GAME_MAX_HUD_ITEMS);
    for (int i = 0; i < count; i++) {
        GameHudEntry *entry = &game->hud[i];
        entry->kind = (GameHudKind)game_archive_integer(archive, entry->kind, 0, GAME_HUD_MESSAGE);
        entry->name = game_archive_string(archive, entry->name, true);
        entry->text = game_archive_string(archive, entry->text, false);
        entry->color = (uint32_t)game_archive_integer(archive, entry->color, 0, 0xffffff);
        game_archive_real(archive, &entry->fraction, 1);
        game_archive_tick(archive, &entry->end);
    }
    if (archive->is_reading) game->hud_count = count;
    game_archive_tick(archive, &game->hit_marker_end);
}

static void archive_touches(GameArchive *archive) {
    GamePairs *pairs = &archive->game->touching;
    int count = game_archive_count(archive, pairs->count, INT32_MAX);
    for (int i = 0; i < count && !archive->fault; i++) {
        uint64_t pair = game_archive_bits(archive, archive->is_reading ? 0 : pairs->at[i]);
        if (archive->is_reading) game_archive_has_memory(archive, CORE_APPEND(*pairs, pair));
    }
}

static void archive_progress(GameArchive *archive) {
    Game *game = archive->game;
    game_archive_tick(archive, &game->machine.tick);
    game->outcome = (GameOutcome)game_archive_integer(archive, game->outcome, 0, GAME_TIE);
    game->last_number = (uint32_t)game_archive_integer(archive, game->last_number, 0, UINT32_MAX);
    game->level = core_max(game_archive_level_number(archive, game->level), -1);
    game->next_level = core_max(game_archive_level_number(archive, game->next_level), -1);
}

static void archive_levels(GameArchive *archive) {
    Game *game = archive->game;
    int levels = game_archive_count(archive, game->level_count, INT32_MAX);
    for (int i = 0; i < levels && !archive->fault; i++)
        archive_level(archive, archive->is_reading ? NULL : &game->levels[i]);
}

typedef struct {
    const char *tag;
    void (*archive)(GameArchive *archive);
} Section;

// New state goes in a new section at the end, which older saves simply lack. What a tag holds never
// changes. A section may refer to those before it.
static const Section sections[] = {
    {"progress", archive_progress},       {"objects", archive_objects},
    {"levels", archive_levels},           {"controls", archive_controls},
    {"inventory", archive_inventory},     {"hud", archive_hud},
    {"touches", archive_touches},         {"heat", game_archive_heat},
    {"rubble", game_archive_rubble},      {"fixtures", game_archive_fixtures},
    {"parts", game_archive_hidden_parts}, {"particles", game_archive_particles},
};

static void write_section(GameArchive *archive, const Section *section) {
    game_archive_name(archive, section->tag);
    size_t start = archive->at;
    game_archive_bits(archive, 0);
    section->archive(archive);
    size_t end = archive->at;
    archive->at = start;
    game_archive_bits(archive, end - start - sizeof(uint64_t));
    archive->at = end;
}

// A section that is not known would be lost at the next save, so it is refused.
static bool read_sections(GameArchive *archive, CoreError *error) {
    size_t next = 0, size = archive->size;
    while (archive->at < size && !archive->fault) {
        const char *tag = game_archive_name(archive, NULL);
        uint64_t length = game_archive_bits(archive, 0);
        game_archive_require(archive, length <= size - archive->at, "it is cut short");
        if (archive->fault) break;
        while (next < CORE_COUNT(sections) && strcmp(sections[next].tag, tag) != 0) next++;
        char shown[CORE_MAX_NAME_BYTES];
        if (next == CORE_COUNT(sections))
            return core_fail(error,
                             "the saved game has a section '%s', which needs a newer voxkiln",
                             core_text_printable(tag, shown, sizeof shown));
        archive->size = archive->at + (size_t)length;
        sections[next++].archive(archive);
        game_archive_require(archive, archive->at == archive->size, "a section is too long");
        archive->size = size;
    }
    return !archive->fault || core_fail(error, "the saved game cannot be read: %s", archive->fault);
}

bool game_save(const Game *game, CoreBytes *saved, CoreError *error) {
    GameArchive archive = {.game = (Game *)game}; // Writing stores nothing new in it.
    game_archive_bits(&archive, magic);
    game_archive_bits(&archive, GAME_SAVE_VERSION);
    for (size_t i = 0; i < CORE_COUNT(sections); i++) write_section(&archive, &sections[i]);
    if (!archive.fault) game_archive_bits(&archive, XXH3_64bits(archive.output, archive.at));
    *saved = (CoreBytes){archive.output, archive.at};
    if (!archive.fault) {
        saved->bytes[saved->size] = 0;
        return true;
    }
    core_bytes_free(saved);
    return core_fail(error, "the game's state cannot be saved: %s", archive.fault);
}

bool game_state_hash(const Game *game, uint64_t *hash, CoreError *error) {
    CoreBytes saved;
    uint64_t edit_hash = 0;
    if ((game->ground.edits && !svo_edits_hash(game->ground.edits, &edit_hash, error)) ||
        !game_save(game, &saved, error))
        return false;
    *hash = XXH3_64bits_withSeed(saved.bytes, saved.size, edit_hash);
    core_bytes_free(&saved);
    return true;
}

static bool is_in_a_slot(const Game *game, const GameObject *object) {
    for (int i = 0; i < game->slot_count; i++)
        if (game->inventory[i].item.number == object->id.number) return true;
    return false;
}

// Brings what was read into line with the game's text as it is now.
static void reconcile(Game *game) {
    if (game->player) {
        game->player->level = core_max(game->level, 0);
        game->player->is_awake = true;
    }
    for (int i = 0; i < game->objects.count; i++) {
        GameObject *object = game->objects.at[i];
        bool is_carried = object->level == GAME_CARRIED;
        if (object->level == GAME_NO_SUCH_LEVEL ||
            (is_carried && !(game->player && is_in_a_slot(game, object))))
            game_remove(game, object);
        game_add_attributes(game, object, &object->kind->attributes);
    }
    game->has_changed_roster = true;
    game_settle(game);
}

bool game_load(Game *game, const uint8_t *bytes, size_t size, CoreError *error) {
    GameArchive archive = {game, .is_reading = true, .input = bytes, .size = size};
    game_archive_require(&archive, game_archive_bits(&archive, 0) == magic, "it is something else");
    uint64_t version = game_archive_bits(&archive, 0);
    if (!archive.fault && version != GAME_SAVE_VERSION)
        return core_fail(error,
                         "the saved game has version %llu, but this program reads version %d",
                         (unsigned long long)version, GAME_SAVE_VERSION);
    game_archive_require(&archive, size >= archive.at + sizeof(uint64_t), "it is cut short");
    if (!archive.fault) {
        GameArchive end = archive;
        end.at = archive.size = size - sizeof(uint64_t);
        game_archive_require(&archive,
                             game_archive_bits(&end, 0) == XXH3_64bits(bytes, archive.size),
                             "it is damaged");
    }
    if (!read_sections(&archive, error)) return false;
    reconcile(game);
    return true;
}
