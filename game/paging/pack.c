// Turns objects into bytes and back.
#include "game/paging/forms.h"

#include <stdlib.h>

static void skim_object(GameArchive *archive) {
    GameObject spare = {0};
    archive->is_skimming = true;
    game_archive_object(archive, &spare);
    archive->is_skimming = false;
    game_free_components(archive->game, &spare);
}

void game_archive_take_object(GameArchive *archive, GamePacked *packed) {
    size_t start = archive->at;
    skim_object(archive);
    game_archive_keep(archive, start, &packed->bytes);
    game_read_whereabouts(archive, packed);
}

bool game_list_references(Game *game, const GamePacked *packed, GameNumbers *numbers,
                          CoreError *error) {
    GameArchive archive = game_archive_reader(game, packed->bytes);
    archive.references = numbers;
    skim_object(&archive);
    archive.at = archive.size;
    return game_archive_finish(&archive, error);
}

bool game_pack(Game *game, GameObject *object, GamePacked *packed, CoreError *error) {
    *packed =
        (GamePacked){object->id.number, game_name_of_kind(object->kind), .maker = object->maker};
    GameArchive archive = {.game = game};
    game_archive_object(&archive, object);
    for (GameExtra extra = 0; extra < GAME_EXTRA_COUNT; extra++) {
        if (!game_has_extra(object, extra)) continue;
        game_archive_integer(&archive, extra, 0, 0);
        game_archive_extra(&archive, object, extra);
    }
    game_archive_keep(&archive, 0, &packed->bytes);
    free(archive.output);
    game_read_whereabouts(&archive, packed);
    return game_archive_finish(&archive, error);
}

static void read_extras(GameArchive *archive, GameObject *object) {
    while (archive->at < archive->size && !archive->fault.status)
        game_archive_extra(archive, object,
                           (GameExtra)game_archive_integer(archive, 0, 0, GAME_EXTRA_COUNT - 1));
}

bool game_unpack(Game *game, const GamePacked *packed, GameObject *object, CoreError *error) {
    GameArchive archive = game_archive_reader(game, packed->bytes);
    game_archive_object(&archive, object);
    read_extras(&archive, object);
    object->maker = packed->maker;
    return game_archive_finish(&archive, error);
}

bool game_peek_fixture(Game *game, const GamePacked *packed, GameFixture *fixture,
                       CoreError *error) {
    GameArchive archive = game_archive_reader(game, packed->bytes);
    GameObject spare = {0};
    skim_object(&archive);
    read_extras(&archive, &spare);
    *fixture = spare.fixture ? *spare.fixture : (GameFixture){0};
    game_free_components(game, &spare);
    return game_archive_finish(&archive, error);
}

void game_archive_take_extra(GameArchive *archive, GamePacked *packed, GameExtra extra) {
    GameObject spare = {0};
    game_archive_extra(archive, &spare, extra);
    GameArchive added = {.game = archive->game};
    if (!archive->fault.status) {
        game_archive_integer(&added, extra, 0, 0);
        game_archive_extra(&added, &spare, extra);
        game_archive_keep(&added, 0, &packed->bytes);
        archive->fault = added.fault;
    }
    free(added.output);
    game_free_components(archive->game, &spare);
}

static bool is_possible(CoreBox box) {
    if (core_box_is_empty(box) || !core_box_equal(core_box_intersect(box, core_box_world()), box))
        return false;
    double volume = 1;
    for (int axis = 0; axis < 3; axis++) volume *= (double)box.high.at[axis] - box.low.at[axis];
    return volume <= GAME_MAX_FIXTURE_CELLS;
}

static void archive_fixture(GameArchive *archive, GameObject *object) {
    GameFixture fixture = object->fixture ? *object->fixture : (GameFixture){0};
    game_archive_cell(archive, &fixture.box.low);
    game_archive_cell(archive, &fixture.box.high);
    for (size_t i = 0; i < CORE_COUNT(fixture.owned); i++)
        fixture.owned[i] = game_archive_bits(archive, fixture.owned[i]);
    game_archive_flag(archive, &fixture.is_cells);
    game_archive_flag(archive, &fixture.is_broken);
    game_archive_tick(archive, &fixture.next_use);
    game_archive_require(archive, is_possible(fixture.box), "an object's cells are impossible");
    if (!archive->is_reading || archive->fault.status) return;
    if (!object->fixture) object->fixture = malloc(sizeof fixture);
    if (object->fixture) *object->fixture = fixture;
    game_archive_has_memory(archive, object->fixture != NULL);
}

bool game_has_extra(const GameObject *object, GameExtra extra) {
    return extra == GAME_EXTRA_FIXTURE ? object->fixture != NULL : object->hidden_parts != 0;
}

void game_archive_extra(GameArchive *archive, GameObject *object, GameExtra extra) {
    if (extra == GAME_EXTRA_FIXTURE)
        archive_fixture(archive, object);
    else
        object->hidden_parts = game_archive_bits(archive, object->hidden_parts);
}
