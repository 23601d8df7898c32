// The saved form of the players. Each part of player 0 has a section of its own, and the other
// players share two, which a game for player 0 alone leaves out.
#include "game/paging/paging.h"
#include "game/save/sections.h"

#include <float.h>

void game_archive_controls(GameArchive *archive, GamePlayer *player) {
    int count = game_archive_count(archive, player->control_count, GAME_MAX_CONTROLS);
    for (int i = 0; i < count; i++) {
        GameControl *control = &player->controls[i];
        control->name = game_archive_string(archive, control->name, false);
        game_archive_real(archive, &control->axis, DBL_MAX);
        game_archive_flag(archive, &control->is_held);
        // The tick that stopped has had the press, which would only stop the next one too.
        if (archive->game->machine.is_stopped) control->was_pressed = false;
        game_archive_flag(archive, &control->was_pressed);
    }
    if (archive->is_reading) player->control_count = count;
}

void game_archive_hud(GameArchive *archive, GamePlayer *player) {
    int count = game_archive_count(archive, player->hud_count, GAME_MAX_HUD_ITEMS);
    for (int i = 0; i < count; i++) {
        GameHudEntry *entry = &player->hud[i];
        entry->kind = (GameHudKind)game_archive_integer(archive, entry->kind, 0, GAME_HUD_MESSAGE);
        entry->name = game_archive_string(archive, entry->name, true);
        entry->text = game_archive_string(archive, entry->text, false);
        entry->color = (uint32_t)game_archive_integer(archive, entry->color, 0, 0xffffff);
        game_archive_real(archive, &entry->fraction, 1);
        game_archive_tick(archive, &entry->end);
    }
    if (archive->is_reading) player->hud_count = count;
    game_archive_tick(archive, &player->hit_marker_end);
}

void game_archive_exile(GameArchive *archive, GamePlayer *player) {
    GameExile exile = player->exile;
    exile.level = game_archive_level_key(archive, exile.level);
    if (!exile.level) return;
    game_archive_vector(archive, &exile.position, GAME_ARCHIVE_FAR);
    game_archive_real(archive, &exile.yaw, 360);
    game_archive_real(archive, &exile.pitch, 360);
    player->exile = exile;
}

void game_archive_prompts(GameArchive *archive, GamePlayer *player) {
    player->prompt_count = game_archive_count(archive, player->prompt_count, GAME_MAX_PROMPTS);
    for (int i = 0; i < player->prompt_count; i++) {
        player->prompts[i].cause = game_archive_bits(archive, player->prompts[i].cause);
        game_archive_tick(archive, &player->prompts[i].end);
    }
}

static void write_slot(GameArchive *archive, GameSlot slot) {
    game_archive_string(archive, slot.name, false);
    game_archive_id(archive, &slot.item);
}

static void write_inventory(GameArchive *archive, const GamePlayer *player) {
    int count = game_archive_count(archive, player->slot_count + player->unseen_slots.count, 0);
    for (int i = 0, seen = 0; i < count; i++) {
        bool is_unseen =
            i - seen < player->unseen_slots.count &&
            (seen == player->slot_count || player->unseen_slots.at[i - seen].place <= i);
        write_slot(archive,
                   is_unseen ? player->unseen_slots.at[i - seen].slot : player->inventory[seen]);
        seen += !is_unseen;
    }
}

// Of two items for one slot, the second lies at the player's feet.
static void read_slot(GameArchive *archive, GamePlayer *player, int place) {
    Game *game = archive->game;
    GameSlot slot = {game_archive_permanent(archive, NULL, false), .item = {0}};
    game_archive_id(archive, &slot.item);
    if (archive->fault.status || !game_page_in(game, &(GameNumbers){&slot.item.number, 1, 1}))
        return;
    GameObject *item = game_find_by_number(game, slot.item.number);
    if (!item && slot.item.number)
        game_archive_has_memory(archive,
                                CORE_APPEND(player->unseen_slots, ((GameUnseenSlot){slot, place})));
    if (!item) return;
    game_archive_require(
        archive, item->kind->type == GDL_TYPE_ITEM && item->level == GAME_CARRIED && player->object,
        "its inventory is impossible");
    if (archive->fault.status || game_give(game, player, slot.name, item)) return;
    game_empty_slot_of(item);
    game_place(item, player->object->position);
    item->level = core_max(player->level, 0);
}

void game_archive_inventory(GameArchive *archive, GamePlayer *player) {
    if (!archive->is_reading) {
        write_inventory(archive, player);
        return;
    }
    int count = game_archive_count(archive, 0, INT32_MAX);
    for (int i = 0; i < count && !archive->fault.status; i++) read_slot(archive, player, i);
    game_archive_check_paging(archive);
}

static void archive_anchor(GameArchive *archive, GamePlayer *player) {
    player->object_number = (uint32_t)game_archive_integer(archive, player->object_number, 0,
                                                           archive->game->roster.last_number);
    game_archive_vector(archive, &player->focus, GAME_ARCHIVE_FAR);
}

// A game that is being read has player 0 so far.
void game_archive_players(GameArchive *archive) {
    Game *game = archive->game;
    int count = game_archive_count(archive, game->everyone.count, GAME_MAX_PLAYERS);
    if (archive->is_reading) game_free_players(game);
    for (int i = 0, number = -1; i < count; i++) {
        GamePlayer *player = archive->is_reading ? NULL : game->everyone.at[i];
        number = (int)game_archive_integer(archive, player ? player->number : 0, number + 1,
                                           GAME_MAX_PLAYERS - 1);
        if (archive->fault.status) return;
        if (!player) player = game_list_player(game, number);
        if (!game_archive_has_memory(archive, player != NULL) || !player) return;
        if (archive->is_reading) player->lost_level = archive->lost_level;
        archive_anchor(archive, player);
        game_archive_require(archive,
                             !player->object_number ||
                                 game_player_of_object(game, player->object_number) == player,
                             "two players are one object");
    }
}

bool game_needs_whereabouts(const Game *game) {
    if (!game_is_single_player(game)) return game->everyone.count > 0;
    const GamePlayer *player = game->everyone.at[0];
    return player->is_away || player->has_lost || game_has_own_name(player);
}

static void archive_place(GameArchive *archive, GamePlayer *player) {
    const Game *game = archive->game;
    GdlString *key =
        game_archive_level_key(archive, player->level < 0 ? NULL : game->levels[player->level].key);
    const int next_level = game_archive_level_number(archive, player->next_level);
    if (!archive->is_reading) return;
    const int level = game_level_with_key(game, key);
    player->lost_level = level == GAME_NO_SUCH_LEVEL ? key : NULL;
    player->level = core_max(level, -1);
    player->next_level = core_max(next_level, -1);
}

void game_archive_whereabouts(GameArchive *archive) {
    Game *game = archive->game;
    for (int i = 0; i < game->everyone.count && !archive->fault.status; i++) {
        GamePlayer *player = game->everyone.at[i];
        const char *name = game_archive_name(archive, player->name);
        game_archive_require(archive, game_is_short_text(name, GAME_MAX_PLAYER_NAME_BYTES),
                             "a player's name is impossible");
        if (archive->is_reading) game_name_player(player, name);
        game_archive_flag(archive, &player->is_away);
        game_archive_flag(archive, &player->has_lost);
        archive_place(archive, player);
    }
    game_list_players(game);
}

static void archive_errands(GameArchive *archive, GamePlayer *player) {
    player->errand_count = game_archive_count(archive, player->errand_count, GAME_MAX_ERRANDS);
    for (int i = 0; i < player->errand_count; i++)
        player->errands[i] = game_archive_bits(archive, player->errands[i]);
}

void game_archive_belongings(GameArchive *archive) {
    const GamePlayers *players = &archive->game->everyone;
    for (int i = 0; i < players->count && !archive->fault.status; i++) {
        GamePlayer *player = players->at[i];
        archive_errands(archive, player);
        if (player->number == 0) continue;
        game_archive_controls(archive, player);
        game_archive_inventory(archive, player);
        game_archive_hud(archive, player);
        game_archive_prompts(archive, player);
        game_archive_exile(archive, player);
    }
}

// The first level that a player lost is the one to come back to.
static void settle_exile(Game *game, GamePlayer *player) {
    GameExile *exile = &player->exile;
    GameObject *object = player->object;
    if (!object) return;
    if (player->lost_level && !exile->level)
        *exile = (GameExile){player->lost_level, object->position, object->yaw, object->pitch};
    const int home = game_level_with_key(game, exile->level);
    if (home < 0) return;
    player->level = home;
    game_place(object, player->focus = exile->position);
    object->yaw = object->look.yaw = object->last_look.yaw = exile->yaw;
    object->pitch = exile->pitch;
    *exile = (GameExile){0};
}

void game_settle_exiles(Game *game) {
    for (int i = 0; i < game->everyone.count; i++) settle_exile(game, game->everyone.at[i]);
    game_list_players(game);
}
