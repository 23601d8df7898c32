#include "game/replica/guest/puppets.h"

#include "game/replica/forms/delta.h"
#include "game/replica/forms/own.h"
#include "game/replica/forms/values.h"
#include "game/systems/systems.h"

#include <stdlib.h>

// Of their models' boxes. Any more are not shown.
enum { MOST_CLUMP_VOLUME = 2 << 20, MOST_BYTES = 8 << 20 };

static void free_puppet(GamePuppets *puppets, GamePuppet *puppet) {
    puppets->bytes -= puppet->looks.size + puppet->attributes.size;
    core_bytes_free(&puppet->looks);
    core_bytes_free(&puppet->attributes);
    free(puppet);
}

void game_puppets_free(GamePuppets *puppets) {
    for (int i = 0; i < puppets->count; i++) free_puppet(puppets, puppets->at[i]);
    free((void *)puppets->at);
    free(puppets->clumps.at);
}

static bool is_before(const void *puppet, const void *key) {
    return (*(GamePuppet *const *)puppet)->key < *(const GameThingKey *)key;
}

static int place_of(const GamePuppets *puppets, GameThingKey key) {
    return (int)core_lower_bound((const void *)puppets->at, (size_t)puppets->count,
                                 sizeof(GamePuppet *), &key, is_before);
}

static GamePuppet *find(const GamePuppets *puppets, GameThingKey key) {
    const int place = place_of(puppets, key);
    return place < puppets->count && puppets->at[place]->key == key ? puppets->at[place] : NULL;
}

static GameObject *object_of(const Game *game, const GamePuppet *puppet) {
    GameObject *object = puppet->id.number ? game_find(game, puppet->id) : NULL;
    return object && (!object->player || object->player->number != 0) ? object : NULL;
}

static void drop_object(Game *game, GamePuppet *puppet) {
    GameObject *object = object_of(game, puppet);
    if (object) game_drop_replica_object(game, object);
    puppet->id = (GameId){0};
}

static void drop_clump(GamePuppets *puppets, Game *game, GameThingKey key) {
    GameClumps *clumps = &game_current(game)->rubble.clumps;
    for (int i = 0; i < puppets->clumps.count; i++) {
        if (puppets->clumps.at[i] != key) continue;
        puppets->clump_volume -= core_box_volume(clumps->at[i].model.box);
        game_clump_free(&clumps->at[i]);
        clumps->at[i] = clumps->at[--clumps->count];
        puppets->clumps.at[i] = puppets->clumps.at[--puppets->clumps.count];
        return;
    }
}

static void forget(GamePuppets *puppets, Game *game, int place) {
    GamePuppet *puppet = puppets->at[place];
    if (puppet->key < 0) drop_clump(puppets, game, puppet->key);
    drop_object(game, puppet);
    free_puppet(puppets, puppet);
    memmove((void *)&puppets->at[place], (const void *)&puppets->at[place + 1],
            (size_t)(--puppets->count - place) * sizeof(GamePuppet *));
}

void game_puppets_clear(GamePuppets *puppets, Game *game) {
    while (puppets->count) forget(puppets, game, puppets->count - 1);
    game_settle(game);
}

static GamePuppet *add(GamePuppets *puppets, GameArchive *archive, GameThingKey key) {
    game_archive_require(archive, key != 0 && puppets->count < GAME_MAX_KNOWN_THINGS,
                         "it tells of too many things");
    if (archive->fault.status) return NULL;
    const int place = place_of(puppets, key);
    GamePuppet *puppet = calloc(1, sizeof *puppet);
    if (!puppet || !CORE_RESERVE(puppets->at, puppets->capacity, puppets->count + 1)) {
        free(puppet);
        game_archive_has_memory(archive, false);
        return NULL;
    }
    memmove((void *)&puppets->at[place + 1], (const void *)&puppets->at[place],
            (size_t)(puppets->count++ - place) * sizeof(GamePuppet *));
    puppet->key = key;
    puppet->is_new = true;
    return puppets->at[place] = puppet;
}

static void keep(GamePuppets *puppets, GameArchive *archive, CoreBytes *kept, CoreBytes bytes) {
    game_archive_require(archive, puppets->bytes + bytes.size <= MOST_BYTES,
                         "its things are too large");
    puppets->bytes -= kept->size;
    if (!archive->fault.status) game_archive_has_memory(archive, game_keep_bytes(kept, bytes));
    puppets->bytes += kept->size;
}

static void read_clump(GamePuppets *puppets, GameArchive *looks, GameMaterials *materials,
                       GameThingKey key) {
    GameClumps *clumps = &game_current(looks->game)->rubble.clumps;
    GameClump clump = {0};
    drop_clump(puppets, looks->game, key);
    game_read_clump(looks, materials, &clump);
    if (looks->fault.status || puppets->clump_volume > MOST_CLUMP_VOLUME ||
        !game_archive_has_memory(looks,
                                 CORE_RESERVE(clumps->at, clumps->capacity, clumps->count + 1) &&
                                     CORE_APPEND(puppets->clumps, key))) {
        game_clump_free(&clump);
        return;
    }
    puppets->clump_volume += core_box_volume(clump.model.box);
    clumps->at[clumps->count++] = clump;
}

static void set_looks(GamePuppets *puppets, GameArchive *archive, GamePuppet *puppet,
                      CoreBytes bytes) {
    GameArchive looks = game_archive_reader(archive->game, bytes);
    GameLooksHead head;
    game_read_looks_head(&looks, &head);
    game_archive_require(&looks,
                         !head.kind || head.kind->type != GDL_TYPE_PLAYER ||
                             head.player != puppets->own_player,
                         "the guest is among the others");
    game_take_bytes(&looks, game_unread(&looks));
    game_archive_adopt(archive, &looks);
    keep(puppets, archive, &puppet->looks, bytes);
    if (archive->fault.status) return;
    if (head.kind != puppet->head.kind || head.player != puppet->head.player)
        drop_object(archive->game, puppet);
    puppet->head = head;
    puppet->is_stale = true;
}

static void read_looks(GamePuppets *puppets, GameArchive *archive, GameMaterials *materials,
                       GamePuppet *puppet) {
    const CoreBytes bytes = game_archive_run(archive, (CoreBytes){0}, GAME_MAX_LOOKS_BYTES);
    if (puppet->key > 0) {
        set_looks(puppets, archive, puppet, bytes);
        return;
    }
    GameArchive looks = game_archive_reader(archive->game, bytes);
    read_clump(puppets, &looks, materials, puppet->key);
    game_archive_adopt(archive, &looks);
}

static void read_new_looks(GamePuppets *puppets, GameArchive *archive, GamePuppet *puppet) {
    GameArchive looks = {0};
    game_archive_require(archive, puppet->key > 0, "a clump has changed its shape");
    game_read_delta(archive, puppet->looks, &looks, GAME_MAX_LOOKS_BYTES);
    set_looks(puppets, archive, puppet, game_written(&looks));
    free(looks.output);
}

void game_puppets_read_record(GamePuppets *puppets, GameArchive *archive, GameRecordKind kind,
                              GameMaterials *materials, int64_t clock) {
    const GameThingKey key = game_archive_key(archive, 0);
    GamePuppet *puppet = find(puppets, key);
    if (!puppet && kind == GAME_RECORD_LOOKS) puppet = add(puppets, archive, key);
    game_archive_require(archive, puppet, "it names a thing that is not known");
    if (!puppet) return;
    if (kind == GAME_RECORD_LOOKS) {
        read_looks(puppets, archive, materials, puppet);
    } else if (kind == GAME_RECORD_NEW_LOOKS) {
        read_new_looks(puppets, archive, puppet);
    } else if (kind == GAME_RECORD_ATTRIBUTES) {
        keep(puppets, archive, &puppet->attributes,
             game_archive_run(archive, (CoreBytes){0}, GAME_MAX_ATTRIBUTE_BYTES));
        puppet->is_stale = true;
    } else if (kind == GAME_RECORD_PLACE) {
        GameWaypoint waypoint = {.clock = (double)clock};
        const bool is_fine = game_take_number(archive, 0, 1);
        game_archive_placement(archive, &waypoint.placement, key, core_cell(0, 0, 0), is_fine);
        game_track_add(&puppet->track, waypoint, true);
    } else {
        forget(puppets, archive->game, place_of(puppets, key));
    }
}

void game_puppets_read_motion(GamePuppets *puppets, GameArchive *archive, CoreCell anchor,
                              int64_t clock) {
    for (GameThingKey key = 0; game_unread(archive);) {
        const int64_t head =
            game_take_number(archive, 2 * (INT64_MIN / 8 - key), 2 * (UINT32_MAX - key) + 1);
        GameWaypoint waypoint = {.clock = (double)clock};
        key += (head - (head & 1)) / 2;
        game_archive_placement(archive, &waypoint.placement, key, anchor, head & 1);
        GamePuppet *puppet = find(puppets, key);
        if (puppet && !archive->fault.status) game_track_add(&puppet->track, waypoint, false);
    }
}

// What another player holds gets a number that the server is not likely to reach.
static uint32_t number_in_hand(const GamePlayer *player) {
    return UINT32_MAX - (uint32_t)player->number;
}

static bool is_number_free(const Game *game, GameThingKey key) {
    return key < UINT32_MAX - GAME_MAX_PLAYERS && !game_find_by_number(game, (uint32_t)key);
}

static void forget_mind(Game *game, GameObject *object) {
    if (object->mind.routine) game->roster.mind_bytes -= gdl_mind_bytes(object->mind.routine);
    gdl_mind_free(&object->mind);
}

static void make_object(const GamePuppets *puppets, Game *game, GamePuppet *puppet) {
    const GameLooksHead *head = &puppet->head;
    GamePlayer *player = NULL;
    if (head->kind->type == GDL_TYPE_PLAYER) {
        const int number = game_swap_player(puppets->own_player, head->player);
        player = game_find_player(game, number) ? NULL : game_list_player(game, number);
        if (!player) return;
    }
    GameObject *object = game_make_replica_object(game, head->kind, (uint32_t)puppet->key, player);
    if (!object) return;
    forget_mind(game, object);
    object->level = game->level;
    game_place(object, puppet->track.at[0].placement.position);
    puppet->id = object->id;
    puppet->is_stale = puppet->is_new = true;
}

// Objects can be looked up by number only while they are sorted, so all the looking comes first.
static void make_objects(const GamePuppets *puppets, Game *game) {
    bool is_any_wanted = false;
    game_settle(game);
    for (int i = 0; i < puppets->count; i++) {
        GamePuppet *puppet = puppets->at[i];
        if (!puppet->head.kind || object_of(game, puppet)) continue;
        const bool is_wanted = puppet->track.count && is_number_free(game, puppet->key);
        puppet->id = (GameId){.slot = is_wanted ? GAME_NO_SLOT : 0};
        is_any_wanted |= is_wanted;
    }
    for (int i = 0; is_any_wanted && i < puppets->count; i++)
        if (puppets->at[i]->id.slot == GAME_NO_SLOT) make_object(puppets, game, puppets->at[i]);
    if (is_any_wanted) game_sort_objects(game);
    game_settle(game);
}

static GameObject *fill_hand(Game *game, GamePlayer *player, const GameKind *kind) {
    GameObject *held = player->slot_count ? game_find(game, player->inventory[0].item) : NULL;
    if (held && held->kind == kind) return held;
    if (held) game_remove(game, held);
    game_settle(game);
    if (!kind || game_find_by_number(game, number_in_hand(player))) return NULL;
    held = game_make_replica_object(game, kind, number_in_hand(player), NULL);
    if (!held) return NULL;
    forget_mind(game, held);
    game_give(game, player, game->catalog.words[GAME_WORD_NOTHING], held);
    game_sort_objects(game);
    return held;
}

static void reset_attributes(Game *game, GameObject *object) {
    object->attributes.count = 0;
    game_add_attributes(game, object, &object->kind->attributes);
}

static void dress(GameArchive *archive, GamePuppet *puppet, GameObject *object) {
    Game *game = archive->game;
    GameArchive looks = game_archive_reader(game, puppet->looks);
    GameArchive attributes = game_archive_reader(game, puppet->attributes);
    GameObject *held = object->player ? fill_hand(game, object->player, puppet->head.held) : NULL;
    const bool was_awake = object->is_awake;
    reset_attributes(game, object);
    if (held) reset_attributes(game, held);
    game_read_public_attributes(&attributes, object);
    game_read_looks_head(&looks, &puppet->head);
    game_read_looks(&looks, object, held);
    game_archive_adopt(archive, &attributes);
    game_archive_adopt(archive, &looks);
    game_refresh_traits(game, object);
    game->roster.has_changed |= object->is_awake != was_awake;
    game->registers.are_fixtures_fresh = false;
    puppet->is_stale = false;
    if (!held) return;
    game_refresh_traits(game, held);
    const GdlDatum hand = game_attribute(game, object, game->catalog.words[GAME_WORD_HAND]);
    if (hand.type == GDL_TYPE_STRING) object->player->inventory[0].name = hand.string;
}

void game_puppets_realise(GamePuppets *puppets, GameArchive *archive) {
    make_objects(puppets, archive->game);
    for (int i = 0; i < puppets->count && !archive->fault.status; i++) {
        GameObject *object =
            puppets->at[i]->is_stale ? object_of(archive->game, puppets->at[i]) : NULL;
        if (object) dress(archive, puppets->at[i], object);
    }
    game_settle(archive->game);
}

static void move_clump(GamePuppet *puppet, GameClump *clump, double now) {
    GamePlacement placement;
    const bool has_jumped = game_track_advance(&puppet->track, puppet->key, now, &placement);
    double likeness = 0;
    for (int i = 0; i < 4; i++) likeness += clump->pose.turn[i] * placement.turn[i];
    clump->last_pose = clump->pose;
    clump->pose.position = placement.position;
    for (int i = 0; i < 4; i++)
        clump->pose.turn[i] = likeness < 0 ? -placement.turn[i] : placement.turn[i];
    if (has_jumped || puppet->is_new) clump->last_pose = clump->pose;
    puppet->is_new = false;
}

static void move_object(Game *game, GamePuppet *puppet, GameObject *object, double now) {
    GamePlacement placement;
    const bool has_jumped = game_track_advance(&puppet->track, puppet->key, now, &placement);
    const CoreVec3 last = has_jumped || puppet->is_new ? placement.position : object->position;
    const GameObject *carrier =
        puppet->head.carrier ? game_find_by_number(game, puppet->head.carrier) : NULL;
    const GameId carrier_id = carrier && carrier != object ? carrier->id : (GameId){0};
    if (game_id_bits(carrier_id) != game_id_bits(object->carrier)) {
        object->carrier = carrier_id;
        game_refresh_traits(game, object);
    }
    object->carried_at = puppet->head.carried_at;
    object->position = placement.position;
    object->last_position = last;
    object->body.position = core_vec3_subtract(placement.position, object->kind->offset);
    object->velocity =
        core_vec3_scale(core_vec3_subtract(placement.position, last), GAME_TICKS_PER_SECOND);
    object->pitch = placement.turn[1];
    game_set_yaw(object, game_wrap_degrees(placement.turn[0]));
    if (!object->is_awake && !core_vec3_equal(last, placement.position))
        game->registers.sleepers.is_fresh = false;
}

void game_puppets_move(GamePuppets *puppets, Game *game, double now) {
    for (int i = 0; i < puppets->count; i++) {
        GameObject *object = object_of(game, puppets->at[i]);
        if (object) move_object(game, puppets->at[i], object, now);
    }
    for (int i = 0; i < puppets->clumps.count; i++) {
        GamePuppet *puppet = find(puppets, puppets->clumps.at[i]);
        if (puppet->track.count) move_clump(puppet, &game_current(game)->rubble.clumps.at[i], now);
    }
    game->registers.awake.is_fresh = false;
}

static void animate(GameObject *object, bool is_new) {
    if (is_new) object->look.yaw = object->yaw;
    for (int i = 0; is_new && object->poses && i < object->pose_count; i++)
        object->poses[i].angles = object->poses[i].target;
    game_animate(object);
}

void game_puppets_follow(const GamePuppets *puppets, Game *game) {
    for (int i = 0; i < puppets->count; i++) {
        GamePuppet *puppet = puppets->at[i];
        GameObject *object = object_of(game, puppet);
        if (!object) continue;
        if (object->carrier.number) game_follow_carrier(game, object);
        animate(object, puppet->is_new);
        if (object->player && object->player->slot_count)
            animate(game_find(game, object->player->inventory[0].item), puppet->is_new);
        puppet->is_new = false;
    }
}
