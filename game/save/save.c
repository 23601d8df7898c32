// The saved form of a whole game: a header, tagged sections, and a hash of it all.
// See docs/world-format.md.
#include "game/save/save.h"

#include "core/base/text.h"
#include "game/records/records.h"
#include "game/save/displays.h"
#include "game/save/sections.h"
#include "game/state/stages.h"

#include <stdlib.h>
#include <xxhash.h>

static const uint64_t magic = 0x454d41474e4c4b56; // "VKLNGAME"

static void archive_progress(GameArchive *archive) {
    Game *game = archive->game;
    game_archive_tick(archive, &game->machine.tick);
    game->outcome = (GameOutcome)game_archive_integer(archive, game->outcome, 0, GAME_TIE);
    game->roster.last_number =
        (uint32_t)game_archive_integer(archive, game->roster.last_number, 0, UINT32_MAX);
    const int level = game_main_level(game);
    GdlString *key = game_archive_level_key(archive, level < 0 ? NULL : game->levels[level].key);
    GamePlayer *alone = game_is_single_player(game) ? game->everyone.at[0] : NULL;
    const int next_level = game_archive_level_number(archive, alone ? alone->next_level : -1);
    if (!archive->is_reading) return;
    game->level = game_level_with_key(game, key);
    if (game->level == GAME_NO_SUCH_LEVEL) archive->lost_level = key;
    game->level = core_max(game->level, -1);
    if (!alone) return;
    alone->level = game->level;
    alone->next_level = core_max(next_level, -1);
    alone->lost_level = archive->lost_level;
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
    GamePlayer *player = game_known_player(game, 0);
    game_archive_vector(archive, player ? &player->focus : &(CoreVec3){0}, GAME_ARCHIVE_FAR);
    game_archive_real(archive, &paging->reach, GAME_MOST_WAKE_DISTANCE);
    int64_t number = game_archive_integer(archive, player ? player->object_number : 0, 0,
                                          game->roster.last_number);
    if (player) player->object_number = (uint32_t)number;
}

static bool is_smooth(const Game *game) { return game->is_smooth; }

static void archive_surface(GameArchive *archive) {
    game_archive_flag(archive, &archive->game->is_smooth);
}

#define PLACED_SECTION "placed" // World format 1 lacks it.

static bool has_company(const Game *game) { return !game_is_single_player(game); }

typedef struct {
    const char *tag;
    void (*archive)(GameArchive *archive);
    bool (*is_needed)(const Game *game);                           // NULL if it is always written.
    void (*archive_own)(GameArchive *archive, GamePlayer *player); // In its place, for player 0.
} Section;

// New state goes in a new section, which older saves simply lack. What a tag holds never changes.
// A section may refer to those before it.
static const Section sections[] = {
    {"progress", .archive = archive_progress},
    {"paging", .archive = archive_paging},
    {"surface", archive_surface, .is_needed = is_smooth},
    {"players", game_archive_players, .is_needed = has_company},
    {"whereabouts", game_archive_whereabouts, .is_needed = game_needs_whereabouts},
    {"objects", .archive = game_archive_objects},
    {GAME_LEVELS_SECTION, .archive = game_archive_levels},
    {GAME_RESETS_SECTION, game_archive_resets, .is_needed = game_has_resets},
    {"controls", .archive_own = game_archive_controls},
    {"inventory", .archive_own = game_archive_inventory},
    {"hud", .archive_own = game_archive_hud},
    {"touches", .archive = game_archive_touches},
    {"heat", .archive = game_archive_heat},
    {"rubble", .archive = game_archive_rubble},
    {"fixtures", .archive = game_archive_fixtures},
    {"parts", .archive = game_archive_hidden_parts},
    {"particles", .archive = game_archive_particles},
    {"stages", game_archive_stages, .is_needed = game_has_other_stages},
    {PLACED_SECTION, .archive = game_archive_players_work},
    {"prompts", .archive_own = game_archive_prompts},
    {"exile", .archive_own = game_archive_exile},
    {"belongings", game_archive_belongings, .is_needed = has_company},
    {GAME_PERCHES_SECTION, game_archive_perches, .is_needed = game_has_perches},
    {"makers", game_archive_unknown_makers, .is_needed = game_has_unknown_makers},
    {GAME_CRACKS_SECTION, game_archive_cracks, .is_needed = game_has_cracks},
    {GAME_CARGO_SECTION, game_archive_cargo, .is_needed = game_has_cargo},
    {GAME_CELLS_SECTION, game_archive_cells, .is_needed = game_has_cells},
    {GAME_LIQUIDS_SECTION, game_archive_liquids, .is_needed = game_has_stirring_liquids},
    {"screens", game_archive_screens, .is_needed = game_has_screens},
    {"displays", game_archive_displays, .is_needed = game_has_displays},
};

static void archive_section(GameArchive *archive, const Section *section) {
    GamePlayer *player = game_known_player(archive->game, 0);
    game_archive_require(archive, section->archive || player, "it has a part of no player");
    if (section->archive)
        section->archive(archive);
    else if (player)
        section->archive_own(archive, player);
}

static void write_section(GameArchive *archive, const Section *section) {
    if (section->is_needed && !section->is_needed(archive->game)) return;
    if (section->archive_own && !game_known_player(archive->game, 0)) return;
    archive->section = game_archive_name(archive, section->tag);
    size_t start = archive->at;
    game_archive_bits(archive, 0);
    archive_section(archive, section);
    size_t end = archive->at;
    archive->at = start;
    game_archive_bits(archive, end - start - sizeof(uint64_t));
    archive->at = end;
}

// A section that is not known would be lost at the next save, so it is refused.
static bool read_sections(GameArchive *archive, bool *knows_makers, CoreError *error) {
    size_t next = 0, size = archive->size;
    while (archive->at < size && !archive->fault.status) {
        const char *tag = game_archive_name(archive, NULL);
        uint64_t length = game_archive_bits(archive, 0);
        game_archive_require(archive, length <= size - archive->at, "it is cut short");
        if (archive->fault.status) break;
        while (next < CORE_COUNT(sections) && strcmp(sections[next].tag, tag) != 0) next++;
        char shown[CORE_MAX_NAME_BYTES];
        if (next == CORE_COUNT(sections))
            return core_fail(error,
                             "the saved game has a section '%s', which needs a newer voxkiln",
                             core_text_printable(tag, shown, sizeof shown));
        archive->size = archive->at + (size_t)length;
        archive->section = sections[next].tag;
        *knows_makers |= strcmp(archive->section, PLACED_SECTION) == 0;
        archive_section(archive, &sections[next++]);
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
    const int watched = game_turn_to(game, game_main_level(game));
    for (size_t i = 0; i < CORE_COUNT(sections); i++) write_section(&archive, &sections[i]);
    game_turn_to(game, watched);
    if (!archive.fault.status) game_archive_bits(&archive, XXH3_64bits(archive.output, archive.at));
    *saved = (CoreBytes){archive.output, archive.at};
    if (!archive.fault.status) {
        saved->bytes[saved->size] = 0;
        return true;
    }
    core_bytes_free(saved);
    return game_archive_finish(&archive, error);
}

static bool hash_live_edits(const Game *game, uint64_t *hash, CoreError *error) {
    *hash = 0;
    for (int level = -1; (level = game_next_live_level(game, level)) >= 0;) {
        const GameStage *stage = game->levels[level].stage;
        SvoEdits *edits = stage ? stage->ground.edits : game->ground.edits;
        uint64_t own = 0;
        if (edits && !svo_edits_hash(edits, &own, error)) return false;
        *hash = *hash * 0x9e3779b97f4a7c15 + own;
    }
    return true;
}

bool game_state_hash(Game *game, uint64_t *hash, CoreError *error) {
    CoreBytes saved;
    uint64_t edit_hash = 0;
    if (!hash_live_edits(game, &edit_hash, error) || !game_save(game, &saved, error)) return false;
    *hash = XXH3_64bits_withSeed(saved.bytes, saved.size, edit_hash);
    core_bytes_free(&saved);
    return true;
}

// Brings what was read into line with the game's text as it is now.
static void reconcile(Game *game) {
    for (int i = 0; i < game->roster.objects.count; i++) {
        GameObject *object = game->roster.objects.at[i];
        if (game_is_player(object)) {
            object->level =
                object->player->is_away ? GAME_AWAY : core_max(object->player->level, 0);
            object->is_awake = true;
        }
        if (object->level == GAME_CARRIED && !object->player) game_remove(game, object);
        game_refresh_traits(game, object);
    }
    game->roster.has_changed = true;
    game_settle(game);
}

bool game_load(Game *game, const uint8_t *bytes, size_t size, CoreError *error) {
    GameArchive archive = {game, .is_reading = true, .input = bytes, .size = size};
    game_archive_require(&archive, game_archive_bits(&archive, 0) == magic, "it is something else");
    uint64_t version = game_archive_bits(&archive, 0);
    if (!archive.fault.status && version != GAME_SAVE_VERSION)
        return core_fail(error,
                         "the saved game has version %llu, but this program reads version %d",
                         (unsigned long long)version, GAME_SAVE_VERSION);
    game_archive_require(&archive, size >= archive.at + sizeof(uint64_t), "it is cut short");
    if (!archive.fault.status) {
        GameArchive end = archive;
        end.at = archive.size = size - sizeof(uint64_t);
        game_archive_require(&archive,
                             game_archive_bits(&end, 0) == XXH3_64bits(bytes, archive.size),
                             "it is damaged");
    }
    bool knows_makers = false;
    if (!read_sections(&archive, &knows_makers, error)) return false;
    game_settle_exiles(game);
    reconcile(game);
    if (!knows_makers) game_guess_makers(game);
    return true;
}
