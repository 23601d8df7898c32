#include "game/replica/forms/own.h"

#include "game/replica/forms/things.h"
#include "game/replica/forms/values.h"
#include "game/screens/screens.h"
#include "game/systems/systems.h"
#include "game/view/guest_hud.h"

#include <stdlib.h>

enum { LEVEL_ALLOWANCE = 2048, OWN_ALLOWANCE = 8192, PART_HEAD_BYTES = 3 };
enum { IS_GROUNDED = 1, IS_BLOCKED = 2, IS_BURIED = 4, ALL_FLAGS = 7 };

_Static_assert(GAME_MAX_STATE_BYTES < 1 << 8 * PART_HEAD_BYTES, "a part's size fits its head");

GameObject *game_make_replica_object(Game *game, const GameKind *kind, uint32_t number,
                                     GamePlayer *player) {
    if (player) player->object_number = number;
    GameObject *object = game_add_object(game, kind, number);
    if (!object || !game_add_attributes(game, object, &kind->attributes)) return NULL;
    object->is_awake = true;
    if (number > game->roster.last_number) game->roster.last_number = number;
    return object;
}

void game_drop_replica_object(Game *game, GameObject *object) {
    GamePlayer *player = game_is_player(object) ? object->player : NULL;
    game_remove(game, object);
    if (!player) return;
    while (player->slot_count) game_remove(game, game_find(game, player->inventory[0].item));
    player->object = NULL;
    player->object_number = 0;
    object->player = NULL;
    if (player->number != 0) game_unlist_player(game, player);
}

// Reals take eight bytes each, so that a change shifts nothing.
static void archive_real(GameArchive *archive, double *real, double limit) {
    game_archive_real(archive, real, limit);
    if (archive->is_reading && archive->fault.status) *real = 0;
}

static void archive_vector(GameArchive *archive, CoreVec3 *vector) {
    for (int axis = 0; axis < 3; axis++) archive_real(archive, &vector->at[axis], GAME_ARCHIVE_FAR);
}

static void archive_body(GameArchive *archive, GameObject *object) {
    GameBody *body = &object->body;
    archive_vector(archive, &body->position);
    archive_vector(archive, &body->velocity);
    archive_vector(archive, &object->velocity);
    archive_real(archive, &object->yaw, 360);
    archive_real(archive, &object->pitch, 360);
    archive_real(archive, &body->submerged, 1);
    archive_vector(archive, &object->carried_at);
    const CoreVec3 usual = core_vec3_add(body->position, object->kind->offset);
    if (game_archive_integer(archive, !core_vec3_equal(usual, object->position), 0, 1))
        archive_vector(archive, &object->position);
    else if (archive->is_reading)
        object->position = usual;
    const int64_t flags =
        game_archive_integer(archive,
                             body->is_grounded * IS_GROUNDED + body->is_blocked * IS_BLOCKED +
                                 body->is_buried * IS_BURIED,
                             0, ALL_FLAGS);
    const int64_t carrier = game_archive_integer(archive, object->carrier.number, 0, UINT32_MAX);
    if (!archive->is_reading) return;
    body->is_grounded = flags & IS_GROUNDED;
    body->is_blocked = flags & IS_BLOCKED;
    body->is_buried = flags & IS_BURIED;
    body->vain_search = 0;
    object->intent = (GameIntent){0};
    const GameObject *found = game_find_by_number(archive->game, (uint32_t)carrier);
    object->carrier = found && found != object ? found->id : (GameId){0};
}

static void write_scripts(GameArchive *archive, GameObject *object, int *allowance) {
    game_write_attributes(archive, object, NULL, allowance);
    game_archive_poses(archive, object);
    game_write_minds(archive, object, allowance);
}

static void read_scripts(GameArchive *archive, GameObject *object) {
    object->attributes.count = 0;
    game_read_attributes(archive, object);
    game_archive_poses(archive, object);
    game_read_minds(archive, object);
    game_refresh_traits(archive->game, object);
}

// The list of objects comes first, since attributes may refer to them.
void game_write_predicted(GameArchive *archive, GamePlayer *player) {
    Game *game = archive->game;
    int allowance = OWN_ALLOWANCE;
    game_put_number(archive, player->object ? player->object->id.number : 0);
    if (!player->object) return;
    game_put_number(archive, player->slot_count);
    for (int i = 0; i < player->slot_count; i++) {
        const GameObject *item = game_find(game, player->inventory[i].item);
        game_archive_string(archive, player->inventory[i].name, false);
        game_put_number(archive, item->id.number);
        game_put_number(archive, item->kind->number);
    }
    archive_body(archive, player->object);
    write_scripts(archive, player->object, &allowance);
    for (int i = 0; i < player->slot_count; i++)
        write_scripts(archive, game_find(game, player->inventory[i].item), &allowance);
}

// What a guest last heard of that number as another's thing makes way.
static GameObject *claim(GameArchive *archive, const GameKind *kind, uint32_t number,
                         GamePlayer *player) {
    Game *game = archive->game;
    GameObject *object = game_find_by_number(game, number);
    if (object && object->kind == kind && object->player == player) return object;
    if (object) game_drop_replica_object(game, object);
    game_settle(game);
    object =
        game_make_replica_object(game, kind, number, kind->type == GDL_TYPE_PLAYER ? player : NULL);
    game_sort_objects(game);
    return game_archive_has_memory(archive, object != NULL) ? object : NULL;
}

static void read_inventory(GameArchive *archive, GamePlayer *player) {
    Game *game = archive->game;
    GameSlot slots[GAME_MAX_SLOTS];
    const int wanted = game_archive_count(archive, 0, GAME_MAX_SLOTS);
    int count = 0;
    while (count < wanted && !archive->fault.status) {
        GdlString *name = game_archive_string(archive, NULL, false);
        const uint32_t number = (uint32_t)game_take_number(archive, 1, UINT32_MAX);
        const GameKind *kind =
            &game->catalog.kinds[game_take_number(archive, 0, game->catalog.kind_count - 1)];
        bool is_sound = kind->type == GDL_TYPE_ITEM && number != player->object_number;
        for (int i = 0; i < count; i++)
            is_sound &= slots[i].name != name && slots[i].item.number != number;
        game_archive_require(archive, is_sound, "an inventory is impossible");
        const GameObject *item =
            archive->fault.status ? NULL : claim(archive, kind, number, player);
        if (item) slots[count++] = (GameSlot){name, item->id};
    }
    for (int i = player->slot_count - 1; i >= 0; i--) {
        const GameId held = player->inventory[i].item;
        bool is_kept = false;
        for (int j = 0; j < count; j++) is_kept |= slots[j].item.number == held.number;
        if (!is_kept) game_remove(game, game_find(game, held));
    }
    for (player->slot_count = 0; player->slot_count < count; player->slot_count++) {
        player->inventory[player->slot_count] = slots[player->slot_count];
        game_find(game, slots[player->slot_count].item)->player = player;
    }
    game_settle(game);
}

void game_read_predicted(GameArchive *archive, GamePlayer *player) {
    Game *game = archive->game;
    const GameKind *kind = game->catalog.player_kind;
    const uint32_t number = (uint32_t)game_take_number(archive, 0, kind ? UINT32_MAX : 0);
    if (archive->fault.status) return;
    if (player->object && player->object_number != number)
        game_drop_replica_object(game, player->object);
    game_settle(game);
    GameObject *object = number && kind ? claim(archive, kind, number, player) : NULL;
    if (!object) return;
    game->roster.has_changed |= object->level != game->level;
    object->level = game->level;
    read_inventory(archive, player);
    archive_body(archive, object);
    read_scripts(archive, object);
    for (int i = 0; i < player->slot_count; i++)
        read_scripts(archive, game_find(game, player->inventory[i].item));
}

static void write_level_part(GameArchive *archive, GamePlayer *player) {
    Game *game = archive->game;
    game_archive_bits(archive, (uint64_t)game->machine.tick);
    game_put_number(archive, game->machine.tick - game_current(game)->ticks);
    game_put_number(archive, game->outcome);
    game_put_number(archive, game->is_smooth);
    game_put_number(archive, (int64_t)game_guest_sight(game));
    game_put_number(archive, player->object ? player->object->flash_end : 0);
    game_put_number(archive, player->hit_marker_end);
    game_archive_player_name(archive, player);
    game_write_attributes(archive, &game_current(game)->self, NULL, &(int){LEVEL_ALLOWANCE});
}

void game_read_level_part(GameArchive *archive, GamePlayer *player, int64_t *tick,
                          int64_t *level_ticks) {
    Game *game = archive->game;
    GameObject *level = &game_current(game)->self;
    const uint64_t bits = game_archive_bits(archive, 0);
    game_archive_require(archive, bits <= INT64_MAX / 8, "a number is out of range");
    *tick = archive->fault.status ? 0 : (int64_t)bits;
    *level_ticks = *tick - game_take_number(archive, -INT64_MAX / 8, *tick);
    game->outcome = (GameOutcome)game_take_number(archive, GAME_UNDECIDED, GAME_TIE);
    const bool is_smooth = game_take_number(archive, 0, 1);
    if (is_smooth != game->is_smooth)
        game_archive_has_memory(archive, game_set_surface(game, is_smooth));
    game->paging.reach = (double)game_take_number(archive, 0, GAME_MOST_WAKE_DISTANCE);
    const int64_t flash_end = game_take_number(archive, 0, INT64_MAX / 4);
    if (player->object) player->object->flash_end = flash_end;
    player->hit_marker_end = game_take_number(archive, 0, INT64_MAX / 4);
    game_archive_player_name(archive, player);
    level->attributes.count = 0;
    game_read_attributes(archive, level);
}

// No list is no bytes.
static void write_widgets(GameArchive *archive, const CoreWidgets *list) {
    if (!list || archive->fault.status) return;
    const size_t end = archive->at + core_widgets_most_bytes(list);
    if (game_archive_has_memory(archive, CORE_RESERVE(archive->output, archive->capacity, end + 1)))
        archive->at =
            (size_t)(core_widgets_write(list, archive->output + archive->at) - archive->output);
}

static void read_widgets(GameArchive *archive, const GamePlayer *player,
                         bool (*read)(Game *game, int player, CoreByteReader *reader)) {
    GameArchive none = {0};
    CoreBytes bytes = game_take_bytes(archive, game_unread(archive));
    if (bytes.size == 0) {
        write_widgets(&none, &(CoreWidgets){0});
        bytes = game_written(&none);
    }
    CoreByteReader reader = {.at = bytes.bytes, .left = bytes.size};
    game_archive_require(archive, read(archive->game, player->number, &reader) && reader.left == 0,
                         "a screen is malformed");
    free(none.output);
}

static void write_hud(GameArchive *archive, const GamePlayer *player) {
    CoreBytes bytes = {0};
    if (game_archive_has_memory(
            archive, game_write_hud(archive->game, player->number, &bytes, &(CoreError){0})))
        game_put_bytes(archive, bytes);
    core_bytes_free(&bytes);
}

static void read_hud(GameArchive *archive, const GamePlayer *player) {
    const CoreBytes bytes = game_take_bytes(archive, game_unread(archive));
    game_archive_require(archive,
                         !bytes.size || game_adopt_hud(archive->game, player->number, bytes.bytes,
                                                       bytes.size, &(CoreError){0}),
                         "a HUD is malformed");
}

static void write_display_part(GameArchive *archive, const GamePlayer *player, GameStatePart part) {
    if (part == GAME_PART_HUD) write_hud(archive, player);
    if (part == GAME_PART_LAYOUTS)
        write_widgets(archive, game_layouts(archive->game, player->number));
    if (part == GAME_PART_SCREEN)
        write_widgets(archive, game_screen(archive->game, player->number));
}

void game_read_display_part(GameArchive *archive, GamePlayer *player, GameStatePart part) {
    if (part == GAME_PART_HUD)
        read_hud(archive, player);
    else
        read_widgets(archive, player,
                     part == GAME_PART_SCREEN ? game_read_screen : game_read_layouts);
}

// A part that there is no room for is left empty.
void game_write_state(GameArchive *archive, GamePlayer *player) {
    static const uint8_t head[PART_HEAD_BYTES];
    for (int part = 0; part < GAME_PART_COUNT; part++) {
        game_archive_put(archive, head, sizeof head);
        const size_t start = archive->at;
        if (part == GAME_PART_LEVEL)
            write_level_part(archive, player);
        else if (part == GAME_PART_PREDICTED)
            game_write_predicted(archive, player);
        else
            write_display_part(archive, player, (GameStatePart)part);
        if (archive->fault.status) return;
        if (archive->at + sizeof head * GAME_PART_COUNT > GAME_MAX_STATE_BYTES) archive->at = start;
        core_put_little(archive->output + start - sizeof head, archive->at - start, sizeof head);
    }
}

void game_split_state(GameArchive *archive, CoreBytes parts[GAME_PART_COUNT]) {
    for (int part = 0; part < GAME_PART_COUNT; part++) {
        const CoreBytes head = game_take_bytes(archive, PART_HEAD_BYTES);
        parts[part] = game_take_bytes(archive, core_get_little(head.bytes, (int)head.size));
    }
}
