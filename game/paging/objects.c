// The saved form of one object.
#include "game/paging/forms.h"
#include "gdl/syntax/limits.h"

// Its size and traits follow from its kind and attributes.
static void archive_body(GameArchive *archive, GameBody *body) {
    game_archive_vector(archive, &body->position, GAME_ARCHIVE_FAR);
    game_archive_vector(archive, &body->velocity, GAME_ARCHIVE_FAR);
    game_archive_flag(archive, &body->is_grounded);
    game_archive_flag(archive, &body->is_blocked);
    game_archive_flag(archive, &body->is_buried);
    game_archive_real(archive, &body->submerged, GAME_ARCHIVE_FAR);
    game_archive_real(archive, &body->step_rise, GAME_ARCHIVE_FAR);
    game_archive_real(archive, &body->landing_speed, GAME_ARCHIVE_FAR);
}

static void archive_steering(GameArchive *archive, GameSteering *steering) {
    int32_t words[sizeof *steering / sizeof(int32_t)];
    memcpy(words, steering, sizeof words);
    for (size_t i = 0; i < CORE_COUNT(words); i++) game_archive_int32(archive, &words[i]);
    if (archive->is_reading) memcpy(steering, words, sizeof words);
}

static void archive_looks(GameArchive *archive, GameObject *object) {
    game_archive_real(archive, &object->look.yaw, GAME_ARCHIVE_FAR);
    game_archive_real(archive, &object->look.stride, GAME_ARCHIVE_FAR);
    game_archive_real(archive, &object->look.gait, GAME_ARCHIVE_FAR);
    game_archive_real(archive, &object->look.sink, GAME_ARCHIVE_FAR);
    game_archive_tick(archive, &object->flash_end);

    int count =
        game_archive_count(archive, object->poses ? object->pose_count : 0, GDL_MAX_PARTS + 1);
    if (archive->is_reading && !archive->is_skimming && count)
        game_archive_has_memory(archive, game_make_poses(object, count));
    for (int i = 0; i < count; i++) {
        GamePose spare = {0}, *pose = object->poses ? &object->poses[i] : &spare;
        game_archive_vector(archive, &pose->angles, GAME_ARCHIVE_FAR);
        game_archive_vector(archive, &pose->target, GAME_ARCHIVE_FAR);
    }
}

int game_archive_level_number(GameArchive *archive, int level) {
    const Game *game = archive->game;
    return game_level_with_key(
        game, game_archive_level_key(archive, level < 0 ? NULL : game->levels[level].key));
}

void game_archive_object(GameArchive *archive, GameObject *object) {
    int level = game_archive_level_number(archive, object->level);
    game_archive_flag(archive, &object->is_awake);
    game_archive_vector(archive, &object->position, GAME_ARCHIVE_FAR);
    game_archive_real(archive, &object->yaw, 360);
    game_archive_real(archive, &object->pitch, 360);
    game_archive_vector(archive, &object->velocity, GAME_ARCHIVE_FAR);
    game_archive_real(archive, &object->intent.right, GAME_ARCHIVE_FAR);
    game_archive_real(archive, &object->intent.forward, GAME_ARCHIVE_FAR);
    game_archive_vector(archive, &object->intent.steer, GAME_ARCHIVE_FAR);
    archive_body(archive, &object->body);
    archive_steering(archive, &object->steering);
    game_archive_id(archive, &object->carrier);
    game_archive_vector(archive, &object->carried_at, GAME_ARCHIVE_FAR);
    archive_looks(archive, object);
    game_archive_scripts(archive, object);
    if (!archive->is_reading) return;
    object->level = level;
    object->last_position = object->position;
    object->last_look = object->look;
}
