// The saved form of a whole game: a header, tagged sections, and a hash of it all.
// See docs/world-format.md.
#include "game/save/save.h"

#include "core/base/text.h"
#include "game/records/records.h"
#include "game/save/sections.h"

#include <float.h>
#include <stdlib.h>
#include <xxhash.h>

static const uint64_t magic = 0x454d41474e4c4b56; // "VKLNGAME"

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
    GdlString *key =
        game_archive_level_key(archive, game->level < 0 ? NULL : game_current(game)->key);
    game->level = game_level_with_key(game, key);
    if (game->level == GAME_NO_SUCH_LEVEL) archive->lost_level = key;
    game->level = core_max(game->level, -1);
    game->next_level = core_max(game_archive_level_number(archive, game->next_level), -1);
}

static void archive_paging(GameArchive *archive) {
    Game *game = archive->game;
    GamePaging *paging = &game->paging;
    paging->hash = game_archive_bits(archive, paging->hash);
    paging->count = game_archive_integer(archive, paging->count, 0, UINT32_MAX);
    paging->next_sweep = game_archive_integer(archive, paging->next_sweep, 0, INT32_MAX);
    paging->crowding =
        (int32_t)game_archive_integer(archive, paging->crowding, 0, GAME_MOST_CROWDING);
    game_archive_int32(archive, &paging->restarts);
    game_archive_vector(archive, &paging->focus, GAME_ARCHIVE_FAR);
    game_archive_real(archive, &paging->reach, GAME_MOST_WAKE_DISTANCE);
    game->player_number =
        (uint32_t)game_archive_integer(archive, game->player_number, 0, game->last_number);
}

static void archive_exile(GameArchive *archive) {
    GameExile exile = archive->game->exile;
    exile.level = game_archive_level_key(archive, exile.level);
    if (!exile.level) return;
    game_archive_vector(archive, &exile.position, GAME_ARCHIVE_FAR);
    game_archive_real(archive, &exile.yaw, 360);
    game_archive_real(archive, &exile.pitch, 360);
    archive->game->exile = exile;
}

static void archive_prompts(GameArchive *archive) {
    Game *game = archive->game;
    game->prompt_count = game_archive_count(archive, game->prompt_count, GAME_MAX_PROMPTS);
    for (int i = 0; i < game->prompt_count; i++) {
        game->prompts[i].tree = game_archive_bits(archive, game->prompts[i].tree);
        game_archive_tick(archive, &game->prompts[i].end);
    }
}

typedef struct {
    const char *tag;
    void (*archive)(GameArchive *archive);
    bool (*is_needed)(const Game *game); // NULL if it is always written.
} Section;

// New state goes in a new section, which older saves simply lack. What a tag holds never changes.
// A section may refer to those before it.
static const Section sections[] = {
    {"progress", .archive = archive_progress},
    {"paging", .archive = archive_paging},
    {"objects", .archive = game_archive_objects},
    {GAME_LEVELS_SECTION, .archive = game_archive_levels},
    {"controls", .archive = archive_controls},
    {"inventory", .archive = game_archive_inventory},
    {"hud", .archive = archive_hud},
    {"touches", .archive = archive_touches},
    {"heat", .archive = game_archive_heat},
    {"rubble", .archive = game_archive_rubble},
    {"fixtures", .archive = game_archive_fixtures},
    {"parts", .archive = game_archive_hidden_parts},
    {"particles", .archive = game_archive_particles},
    {"placed", .archive = game_archive_players_work},
    {"prompts", .archive = archive_prompts},
    {"exile", .archive = archive_exile},
    {GAME_PERCHES_SECTION, game_archive_perches, game_has_perches},
};

static void write_section(GameArchive *archive, const Section *section) {
    if (section->is_needed && !section->is_needed(archive->game)) return;
    archive->section = game_archive_name(archive, section->tag);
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
        archive->section = sections[next].tag;
        sections[next++].archive(archive);
        game_archive_require(archive, archive->at == archive->size, "a section is too long");
        archive->size = size;
    }
    return game_archive_finish(archive, error);
}

bool game_save(Game *game, CoreBytes *saved, CoreError *error) {
    *saved = (CoreBytes){0};
    if (!game_write_records(game, error)) return false;
    GameArchive archive = {.game = game};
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
    return game_archive_finish(&archive, error);
}

bool game_state_hash(Game *game, uint64_t *hash, CoreError *error) {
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

// The first level that the player lost is the one to come back to.
static void settle_exile(Game *game, GdlString *lost_level) {
    GameExile *exile = &game->exile;
    GameObject *player = game->player;
    if (lost_level && !exile->level && player)
        *exile = (GameExile){lost_level, player->position, player->yaw, player->pitch};
    int home = game_level_with_key(game, exile->level);
    if (home < 0 || !player) return;
    game->level = home;
    game_place(player, exile->position);
    player->yaw = player->look.yaw = player->last_look.yaw = exile->yaw;
    player->pitch = exile->pitch;
    game->paging.reach = 0;
    *exile = (GameExile){0};
}

// Brings what was read into line with the game's text as it is now.
static void reconcile(Game *game) {
    if (game->player) {
        game->player->level = core_max(game->level, 0);
        game->player->is_awake = true;
    }
    for (int i = 0; i < game->objects.count; i++) {
        GameObject *object = game->objects.at[i];
        if (object->level == GAME_CARRIED && !is_in_a_slot(game, object)) game_remove(game, object);
        game_refresh_traits(game, object);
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
    settle_exile(game, archive.lost_level);
    reconcile(game);
    return true;
}
