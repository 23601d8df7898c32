#include "game/records/ledger.h"

#include "game/records/packed.h"
#include "game/records/records.h"

#include <stdlib.h>

enum {
    REGION_LEVEL = 9,
    REGION_SIDE = 1 << REGION_LEVEL,
    CHUNKS_ACROSS = 1 << (REGION_LEVEL - GAME_CHUNK_LEVEL),
    MASK_WORDS = CHUNKS_ACROSS * CHUNKS_ACROSS * CHUNKS_ACROSS / 64,
};

typedef struct {
    CoreCell cell;
    GameKindName kind;
} Spawn;

typedef struct {
    Spawn *at;
    int count, capacity;
} Spawns;

// The spawns of a kind before `next` are all still in the landscape.
typedef struct {
    GameKindName kind;
    int next;
} Cursor;

typedef struct {
    GameRecord record;
    int32_t restarts;
    uint64_t visited[MASK_WORDS];
    Spawns spawns;

    // Since it was read.
    uint64_t done[MASK_WORDS];
    int read_count;
    struct {
        Cursor *at;
        int count, capacity;
    } cursors;
} Ledger;

static void archive_ledger(GameArchive *archive, GameRecord *record) {
    Ledger *ledger = (Ledger *)record;
    game_archive_int32(archive, &ledger->restarts);
    for (int i = 0; i < MASK_WORDS; i++)
        ledger->visited[i] = (uint64_t)game_archive_integer(archive, (int64_t)ledger->visited[i],
                                                            INT64_MIN, INT64_MAX);
    int count = game_archive_count(archive, ledger->spawns.count, INT32_MAX);
    for (int i = 0; i < count && !archive->fault.status; i++) {
        Spawn spawn = archive->is_reading ? (Spawn){0} : ledger->spawns.at[i];
        game_archive_cell_near_world(archive, &spawn.cell, 0);
        game_archive_kind_name(archive, &spawn.kind);
        if (archive->is_reading)
            game_archive_has_memory(archive, CORE_APPEND(ledger->spawns, spawn));
    }
    if (archive->is_reading) ledger->read_count = ledger->spawns.count;
}

static void free_ledger(GameRecord *record) {
    free(((Ledger *)record)->spawns.at);
    free(((Ledger *)record)->cursors.at);
}

// The origin lies in the middle of a region, as most small levels do whole.
static Ledger *ledger_of(Game *game, const GdlString *level, CoreCell chunk, int *bit) {
    static const GameRecordType type = {sizeof(Ledger), archive_ledger, free_ledger};
    CoreCell place;
    *bit = 0;
    for (int axis = 0; axis < 3; axis++) {
        int64_t offset = (int64_t)chunk.at[axis] - CORE_WORLD_MIN + REGION_SIDE / 2;
        place.at[axis] = (int32_t)(offset / REGION_SIDE);
        *bit = *bit * CHUNKS_ACROSS + (int)(offset % REGION_SIDE >> GAME_CHUNK_LEVEL);
    }
    Ledger *ledger =
        game_record(game, &type, (GameRecordKey){level->text, GAME_TIER_LEDGER, place});
    // Either makes the landscape spawn afresh, and neither ever falls.
    const int32_t restarts = (int32_t)((uint32_t)game->paging.restarts +
                                       (uint32_t)game_meaning(level)->keyed_level->resets);
    if (ledger && ledger->restarts != restarts) {
        free_ledger(&ledger->record);
        *ledger = (Ledger){ledger->record, .restarts = restarts};
    }
    return ledger;
}

static bool has_bit(const uint64_t *mask, int bit) { return mask[bit / 64] >> bit % 64 & 1; }
static void set_bit(uint64_t *mask, int bit) { mask[bit / 64] |= (uint64_t)1 << bit % 64; }

GameChunkState game_chunk_state(Game *game, CoreCell chunk) {
    int bit = 0;
    const Ledger *ledger = ledger_of(game, game_current(game)->key, chunk, &bit);
    if (ledger && !has_bit(ledger->visited, bit)) return GAME_CHUNK_NEW;
    return !ledger || has_bit(ledger->done, bit) ? GAME_CHUNK_DONE : GAME_CHUNK_VISITED;
}

typedef struct {
    Game *game;
    Ledger *ledger;
    GdlSpawnFinder *finder;
    GdlSpawnVisitor *spawn; // NULL to spawn nothing.
    void *context;
    Spawns given; // In the chunk, sorted.
    bool is_cut_short;
} Visit;

static int compare_spawns(const void *first, const void *second) {
    const Spawn *a = first, *b = second;
    for (int axis = 0; axis < 3; axis++)
        if (a->cell.at[axis] != b->cell.at[axis])
            return a->cell.at[axis] < b->cell.at[axis] ? -1 : 1;
    if (a->kind.keyword != b->kind.keyword) return a->kind.keyword < b->kind.keyword ? -1 : 1;
    return strcmp(a->kind.name->text, b->kind.name->text);
}

static GdlKind keyword_of(const GdlLand *land) {
    return land->spawns_item ? GDL_KIND_ITEM : GDL_KIND_NPC;
}

static bool is_still_there(const Visit *visit, const Spawn *spawn) {
    const GdlLand *land = gdl_spawn_at(visit->finder, spawn->cell);
    return land && keyword_of(land) == spawn->kind.keyword &&
           strcmp(land->spawn_name, spawn->kind.name->text) == 0;
}

// A spawn that the text has moved is not a new one, or raising the hills would double the herd.
static Spawn *find_moved(const Visit *visit, GameKindName kind) {
    Ledger *ledger = visit->ledger;
    int i = 0;
    while (i < ledger->cursors.count && !game_is_same_kind(ledger->cursors.at[i].kind, kind)) i++;
    if (i == ledger->cursors.count &&
        !game_paging_has_memory(visit->game, CORE_APPEND(ledger->cursors, ((Cursor){kind, 0}))))
        return NULL;
    for (Cursor *cursor = &ledger->cursors.at[i]; cursor->next < ledger->read_count;) {
        Spawn *spawn = &ledger->spawns.at[cursor->next++];
        if (game_is_same_kind(spawn->kind, kind) && !is_still_there(visit, spawn)) return spawn;
    }
    return NULL;
}

static bool enter_spawn(Visit *visit, CoreCell cell, const GdlLand *land) {
    Game *game = visit->game;
    Spawns *spawns = &visit->ledger->spawns;
    Spawn spawn = {cell,
                   {keyword_of(land), gdl_heap_permanent(&game->machine.heap, land->spawn_name)}};
    if (!spawn.kind.name || !CORE_RESERVE(spawns->at, spawns->capacity, spawns->count + 1))
        return game_fail_paging_out_of_memory(game);
    if (visit->given.count &&
        bsearch(&spawn, visit->given.at, (size_t)visit->given.count, sizeof spawn, compare_spawns))
        return true;
    Spawn *moved = find_moved(visit, spawn.kind);
    if (!moved && visit->spawn && !visit->spawn(visit->context, cell, land)) return false;
    *(moved ? moved : &spawns->at[spawns->count++]) = spawn;
    visit->ledger->record.is_changed = true;
    return true;
}

static bool visit_spawn(void *context, CoreCell cell, const GdlLand *land) {
    Visit *visit = context;
    visit->is_cut_short = !enter_spawn(visit, cell, land);
    return !visit->is_cut_short;
}

static bool list_given(Visit *visit, CoreBox box) {
    const Spawns *spawns = &visit->ledger->spawns;
    for (int i = 0; i < spawns->count; i++)
        if (core_box_contains(box, spawns->at[i].cell) && !CORE_APPEND(visit->given, spawns->at[i]))
            return game_paging_has_memory(visit->game, false);
    if (visit->given.count)
        qsort(visit->given.at, (size_t)visit->given.count, sizeof(Spawn), compare_spawns);
    return true;
}

static bool visit_chunk(Visit *visit, const GdlString *level, CoreCell chunk) {
    int bit = 0;
    CoreBox box = core_box_cube(chunk, GAME_CHUNK_LEVEL);
    Ledger *ledger = visit->ledger = ledger_of(visit->game, level, chunk, &bit);
    visit->is_cut_short = !ledger || !list_given(visit, box);
    if (!visit->is_cut_short) gdl_find_spawns(visit->finder, box, visit_spawn, visit);
    free(visit->given.at);
    if (!ledger || visit->is_cut_short) return false;
    ledger->record.is_changed |= !has_bit(ledger->visited, bit);
    set_bit(ledger->visited, bit);
    if (visit->game->prospect) game_prospect_doubt(visit->game->prospect, chunk);
    if (visit->spawn) set_bit(ledger->done, bit);
    return true;
}

bool game_populate_chunk(Game *game, CoreCell chunk, GdlSpawnVisitor *spawn, void *context) {
    Visit visit = {game, .finder = game->spawn_finder, .spawn = spawn, .context = context};
    return visit_chunk(&visit, game_current(game)->key, chunk);
}

void game_mark_chunk_populated(Game *game, const GdlString *level, GdlSpawnFinder *finder,
                               CoreCell chunk) {
    visit_chunk(&(Visit){game, .finder = finder}, level, chunk);
}
