#include "game/replica/forms/things.h"

#include "game/paging/forms.h"
#include "game/replica/forms/values.h"
#include "game/stacks/stacks.h"
#include "gdl/syntax/limits.h"

#include <stdlib.h>

enum { LOOKS_ALLOWANCE = 64, ATTRIBUTE_ALLOWANCE = 96 };
enum { IS_AWAKE = 1, HAS_FIXTURE = 2, IS_CELLS = 4, ALL_FLAGS = 7 };

#define FINE_STEPS 0x1p20

static double position_steps(bool is_fine) { return is_fine ? FINE_STEPS : 64; }

// An angle fills one byte.
static double turn_steps(GameThingKey key, bool is_fine) {
    if (key < 0) return 1024;
    return is_fine ? 1024 : 63.0 / 180;
}

void game_archive_placement(GameArchive *archive, GamePlacement *placement, GameThingKey key,
                            CoreCell anchor, bool is_fine) {
    GamePlacement kept = {.position = game_archive_point(archive, placement->position, anchor,
                                                         position_steps(is_fine))};
    double size = 0;
    for (int i = 0; i < (key < 0 ? 4 : 2); i++) {
        kept.turn[i] = game_archive_rounded(archive, placement->turn[i], turn_steps(key, is_fine),
                                            key < 0 ? 1 : 180);
        size += kept.turn[i] * kept.turn[i];
    }
    if (key < 0 && size < 0.25) kept.turn[0] = 1;
    if (archive->is_reading) *placement = kept;
}

bool game_placement_differs(const GamePlacement *a, const GamePlacement *b, GameThingKey key,
                            bool is_fine) {
    bool differs = false;
    for (int axis = 0; axis < 3; axis++)
        differs |=
            fabs(a->position.at[axis] - b->position.at[axis]) * position_steps(is_fine) > 0.5;
    for (int i = 0; i < 4; i++)
        differs |= fabs(a->turn[i] - b->turn[i]) * turn_steps(key, is_fine) > 0.5;
    return differs;
}

static bool is_visible(const Game *game, const GdlString *name) {
    GdlString *const *words = game->catalog.words;
    return game_meaning(name)->is_trait || name == words[GAME_WORD_LIGHT_COLOR] ||
           name == words[GAME_WORD_LIGHT_POWER] || name == words[GAME_WORD_LIGHT_OFFSET] ||
           name == words[GAME_WORD_GRIP] || name == words[GAME_WORD_HAND];
}

// It may say no of two that are equal.
static bool is_as_defined(const GameObject *object, GameAttribute attribute) {
    const GdlDatum *given = game_find_attribute(&object->kind->attributes, attribute.name);
    const GdlDatum *value = &attribute.value;
    if (!given || given->type != value->type) return false;
    if (value->type == GDL_TYPE_POSITION) return core_vec3_equal(given->position, value->position);
    return value->type == GDL_TYPE_BOOL ? given->truth == value->truth
                                        : given->integer == value->integer;
}

static bool is_of_looks(const Game *game, const GameObject *object, GameAttribute attribute) {
    if (attribute.name == game->catalog.words[GAME_WORD_STACKS]) return object->kind->shows_stack;
    return is_visible(game, attribute.name) && !is_as_defined(object, attribute);
}

// A player's lists and maps are taken to be its own affair, and so are the contents of any holder.
static bool is_private(const Game *game, const GameObject *object, GameAttribute attribute) {
    return attribute.name == game->catalog.words[GAME_WORD_STACKS] ||
           (object->player && attribute.value.type & GDL_TYPE_COLLECTION);
}

static bool is_public(const Game *game, const GameObject *object, GameAttribute attribute) {
    return !is_visible(game, attribute.name) && !is_as_defined(object, attribute) &&
           !is_private(game, object, attribute);
}

// Whether a guest lacks it without being told, going by the value that the kind gives.
static bool is_never_sent(const Game *game, const GameObject *object, GameAttribute given) {
    return !is_visible(game, given.name) && is_private(game, object, given);
}

static const GameKind *archive_kind(GameArchive *archive, const GameKind *kind) {
    const GameCatalog *catalog = &archive->game->catalog;
    const int64_t number =
        game_archive_integer(archive, kind ? kind->number + 1 : 0, 0, catalog->kind_count);
    return number ? &catalog->kinds[number - 1] : NULL;
}

static void archive_head(GameArchive *archive, GameLooksHead *head) {
    head->kind = archive_kind(archive, head->kind);
    game_archive_require(archive, head->kind, "an object has no kind");
    head->carrier = (uint32_t)game_archive_integer(archive, head->carrier, 0, UINT32_MAX);
    if (head->carrier)
        head->carried_at = game_archive_short_vector(archive, head->carried_at, 0x1p31);
    if (!head->kind || head->kind->type != GDL_TYPE_PLAYER) return;
    head->player = (int)game_archive_integer(archive, head->player, 0, GAME_MAX_PLAYERS - 1);
    head->held = archive_kind(archive, head->held);
    game_archive_require(archive, !head->held || head->held->type == GDL_TYPE_ITEM,
                         "what is in a hand is no item");
}

static void archive_appearance(GameArchive *archive, GameObject *object) {
    if (archive->is_reading)
        game_read_attributes(archive, object);
    else
        game_write_attributes(archive, object, is_of_looks, &(int){LOOKS_ALLOWANCE});
    game_archive_tick(archive, &object->flash_end);
    game_archive_poses(archive, object);
    const int64_t flags =
        game_archive_integer(archive,
                             object->is_awake * IS_AWAKE + (object->fixture != NULL) * HAS_FIXTURE +
                                 game_is_cells(object) * IS_CELLS,
                             0, ALL_FLAGS);
    if (archive->is_reading) {
        object->is_awake = flags & IS_AWAKE || object->player;
        free(object->fixture);
        object->fixture = NULL;
    }
    if (flags & HAS_FIXTURE) game_archive_extra(archive, object, GAME_EXTRA_FIXTURE);
}

void game_archive_player_name(GameArchive *archive, GamePlayer *player) {
    char name[sizeof player->name];
    memcpy(name, player->name, sizeof name);
    game_archive_text(archive, name, sizeof name);
    if (!archive->is_reading) return;
    game_archive_require(archive, game_is_short_text(name, GAME_MAX_PLAYER_NAME_BYTES),
                         "a name is not text");
    if (!archive->fault.status) game_name_player(player, name);
}

// Of a player's stacks, only the kind that is in its hand.
static void archive_looks(GameArchive *archive, GameObject *object, GameObject *held) {
    Game *game = archive->game;
    archive_appearance(archive, object);
    if (held) archive_appearance(archive, held);
    if (!object->player) return;
    game_archive_player_name(archive, object->player);
    GdlString *kind = game_archive_string(
        archive, archive->is_reading ? NULL : game_kind_in_hand(game, object), true);
    if (archive->is_reading && kind) game_show_in_hand(game, object, kind);
}

void game_write_looks(GameArchive *archive, GameObject *object) {
    GameObject *held = object->player ? game_item_in_hand(archive->game, object->player) : NULL;
    archive_head(archive,
                 &(GameLooksHead){object->kind, object->player ? object->player->number : 0,
                                  object->carrier.number, object->carried_at,
                                  held ? held->kind : NULL});
    archive_looks(archive, object, held);
}

void game_read_looks_head(GameArchive *archive, GameLooksHead *head) {
    *head = (GameLooksHead){0};
    archive_head(archive, head);
}

void game_read_looks(GameArchive *archive, GameObject *object, GameObject *held) {
    archive_looks(archive, object, held);
}

void game_write_public_attributes(GameArchive *archive, const GameObject *object) {
    game_write_attributes(archive, object, is_public, &(int){ATTRIBUTE_ALLOWANCE});
    // Then the places, among its kind's, of those that were left out and would look unchanged.
    const GameAttributes *given = &object->kind->attributes;
    const Game *game = archive->game;
    for (int i = 0, allowance = ATTRIBUTE_ALLOWANCE; i < object->attributes.count; i++) {
        const GameAttribute attribute = object->attributes.at[i];
        const bool is_withheld =
            is_public(game, object, attribute)
                ? !game_afford_attribute(attribute, &allowance)
                : is_private(game, object, attribute) && !is_visible(game, attribute.name);
        for (int place = 0; is_withheld && place < given->count; place++)
            if (given->at[place].name == attribute.name &&
                !is_never_sent(game, object, given->at[place]))
                game_put_number(archive, place);
    }
}

static void drop_attribute(GameObject *object, const GdlString *name) {
    GameAttributes *attributes = &object->attributes;
    int kept = 0;
    for (int i = 0; i < attributes->count; i++)
        if (attributes->at[i].name != name) attributes->at[kept++] = attributes->at[i];
    attributes->count = kept;
}

void game_read_public_attributes(GameArchive *archive, GameObject *object) {
    const GameAttributes *given = &object->kind->attributes;
    for (int i = 0; i < given->count; i++)
        if (is_never_sent(archive->game, object, given->at[i]))
            drop_attribute(object, given->at[i].name);
    if (archive->size) game_read_attributes(archive, object);
    while (game_unread(archive) && !archive->fault.status) {
        const int64_t place = game_take_number(archive, 0, GDL_MAX_ATTRIBUTES);
        game_archive_require(archive, place < given->count, "it withholds what a kind lacks");
        if (!archive->fault.status) drop_attribute(object, given->at[place].name);
    }
}

void game_write_clump(GameArchive *archive, GameMaterials *materials, const GameClump *clump) {
    const CoreGrid *model = &clump->model;
    const int count = (int)core_box_volume(model->box);
    for (int axis = 0; axis < 3; axis++) game_put_number(archive, model->box.high.at[axis]);
    for (int start = 0, end = 0; start < count; start = end) {
        while (end < count && model->cells[end] == model->cells[start]) end++;
        game_put_number(archive, end - start);
        game_archive_material(archive, materials, model->cells[start]);
    }
}

void game_read_clump(GameArchive *archive, GameMaterials *materials, GameClump *clump) {
    CoreBox box = {0};
    for (int axis = 0; axis < 3; axis++)
        box.high.at[axis] = (int32_t)game_take_number(archive, 1, GAME_MAX_CLUMP_SIDE);
    if (!game_archive_has_memory(archive, core_grid_create(&clump->model, box, &(CoreError){0})))
        return;
    bool has_cells = false;
    for (int at = 0, count = (int)core_box_volume(box); at < count && !archive->fault.status;) {
        const int end = at + (int)game_take_number(archive, 1, count - at);
        const SvoState state = game_archive_material(archive, materials, CORE_AIR);
        game_archive_require(archive, state != SVO_UNTOUCHED, "a clump's cell has no material");
        has_cells |= state != CORE_AIR;
        while (at < end) clump->model.cells[at++] = state;
    }
    game_archive_require(archive, has_cells, "a clump has no cells");
    if (!archive->fault.status) game_archive_has_memory(archive, game_clump_weigh(clump));
    clump->pose.turn[0] = clump->last_pose.turn[0] = 1;
}
