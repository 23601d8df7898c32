#include "engine/scene/game_storage.h"

#include "engine/files/world_names.h"
#include "engine/scene/internal.h"
#include "svo/world/state.h"

#define OBJECTS_NAME "state/objects"
#define LAND_PREFIX "state/land/"

_Static_assert((int)GAME_RECORD_TIERS <= (int)SVO_STATE_TIERS, "a world has room for each tier");

static const char *level_key(void *context, const GdlLevel *level) {
    return engine_scene_level_key(context, level);
}

static EngineWorldName name_of(GameRecordKey key) {
    return key.level ? engine_world_name(LAND_PREFIX, key.level)
                     : engine_world_name(OBJECTS_NAME, "");
}

static bool read_record(void *context, GameRecordKey key, CoreBytes *record, CoreError *error) {
    const EngineScene *scene = context;
    EngineWorldName name = name_of(key);
    return svo_world_read_state(scene->world, (SvoStateKey){name.text, key.tier, key.place}, record,
                                error);
}

static bool write_record(void *context, GameRecordKey key, const uint8_t *bytes, size_t size,
                         CoreError *error) {
    EngineScene *scene = context;
    EngineWorldName name = name_of(key);
    scene->has_stray_records = true;
    return svo_world_write_state(scene->world, (SvoStateKey){name.text, key.tier, key.place}, bytes,
                                 size, error);
}

static GdlLandscape *compile_landscape(void *context, const GdlLevel *level, CoreError *error) {
    GdlLandscapeOptions options = engine_landscape_options(context, level);
    return gdl_landscape_create(&options, &(GdlPlace){0}, error);
}

GameStorage engine_game_storage(EngineScene *scene) {
    return (GameStorage){scene, level_key, read_record, write_record, compile_landscape};
}

static bool stage_state(EngineScene *scene, CoreBytes *state, CoreError *error) {
    bool is_staged =
        svo_world_write_blob(scene->world, ENGINE_GAME_BLOB, state->bytes, state->size, error);
    core_bytes_free(state);
    scene->has_stray_records &= !is_staged;
    return is_staged;
}

bool engine_stage_game(EngineScene *scene, Game *game, CoreError *error) {
    CoreBytes state;
    return game_save(game, &state, error) && stage_state(scene, &state, error);
}

bool engine_migrate_game(EngineScene *scene, CoreError *error) {
    CoreBytes old, state;
    if (!svo_world_read_blob(scene->world, ENGINE_GAME_BLOB, &old, error)) return false;
    if (!old.size || !scene->game || gdl_game_level_count(scene->game) == 0) {
        core_bytes_free(&old);
        return true;
    }
    GameOptions options = {.definition = scene->game,
                           .palette = &scene->palette,
                           .seed = scene->options.seed,
                           .storage = engine_game_storage(scene),
                           .saved = old.bytes,
                           .saved_size = old.size};
    CoreError cause;
    bool is_migrated =
        game_migrate(&options, &state, &cause) ||
        core_fail_as(error, cause.status, "%s: %s", svo_world_path(scene->world), cause.message);
    core_bytes_free(&old);
    return is_migrated && stage_state(scene, &state, error);
}
