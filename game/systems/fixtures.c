// Writes an object into the level's cells, and takes it out again.
#include "game/search/fixtures.h"
#include "game/search/reach.h"
#include "game/systems/matter.h"

#include <stdlib.h>

enum { READ_STEPS = 8, EDIT_STEPS = 200 };

static int volume_of(CoreBox box) { return (int)core_box_volume(box); }

static CoreCell cell_number(CoreBox box, int index) {
    int width = box.high.x - box.low.x, depth = box.high.z - box.low.z;
    return core_cell(box.low.x + index % width, box.low.y + index / width / depth,
                     box.low.z + index / width % depth);
}

// An object, snapped to the grid and to a quarter turn.
typedef struct {
    const GameObject *object;
    CoreMaterialId material;
    double yaw;
    CoreCell size; // Before it is turned.
    CoreBox box;
    CoreVec3 base; // The middle of the box's floor.
} Cast;

static bool plan_cast(Cast *cast) {
    const GameObject *object = cast->object;
    cast->yaw = 90 * round(object->yaw / 90);
    CoreVec3 base = core_vec3_subtract(object->position, object->kind->offset);
    bool is_across = fabs(cast->yaw) == 90;
    for (int axis = 0; axis < 3; axis++) {
        cast->size.at[axis] = core_max((int32_t)round(object->body.size.at[axis]), 1);
        base.at[axis] += 0.5;
    }
    CoreCell size = is_across ? core_cell(cast->size.z, cast->size.y, cast->size.x) : cast->size;
    CoreCell low = game_cell_at(core_vec3_subtract(base, core_vec3(size.x / 2.0, 0, size.z / 2.0)));
    cast->box = (CoreBox){low, core_cell_add(low, size)};
    cast->base = core_vec3(low.x + size.x / 2.0, low.y, low.z + size.z / 2.0);
    return volume_of(cast->box) <= GAME_MAX_FIXTURE_CELLS &&
           core_box_equal(core_box_intersect(cast->box, core_box_world()), cast->box);
}

static CoreMaterialId material_in(const Cast *cast, CoreCell cell) {
    const CoreGrid *model = game_syntax_of(cast->object)->appearance.model;
    if (cast->material != CORE_AIR || !model) return cast->material;
    CoreVec3 point =
        core_vec3_turn(core_vec3_subtract(core_cell_centre(cell), cast->base), -cast->yaw);
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] = (point.at[axis] / cast->size.at[axis] + (axis == 1 ? 0 : 0.5)) *
                         model->box.high.at[axis];
    return core_grid_get(model, game_cell_at(point));
}

// A solid object reaches into one of its cells, or another fixture owns one.
static bool is_in_the_way(const void *context, const GameObject *other) {
    const GameFixture *fixture = context;
    bool is_cells = game_is_cells(other);
    if (!is_cells && other->body.is_ghost) return false;
    CoreBox shared = core_box_intersect(
        is_cells ? other->fixture->box : game_body_cells(&other->body), fixture->box);
    for (int i = 0; !core_box_is_empty(shared) && i < volume_of(shared); i++) {
        CoreCell cell = cell_number(shared, i);
        if (game_fixture_owns(fixture, cell) &&
            (is_cells ? game_fixture_owns(other->fixture, cell)
                      : game_body_reaches(&other->body, core_box_cube(cell, 0))))
            return true;
    }
    return false;
}

static bool is_anyone_in(Game *game, const Cast *cast, const GameFixture *fixture) {
    CoreVec3 size = core_vec3(cast->size.x, cast->size.y, cast->size.z);
    GameSearch search = {cast->base, core_vec3_length(size) + 1, .except = cast->object,
                         .accepts = is_in_the_way, .context = fixture};
    return game_any_reaching(game, search);
}

static bool write_batch(Game *game, GameBatch *batch) {
    CoreError error;
    if (!game_batch_write(batch, 0, game->ground.edits, &error)) game_fail(game, &error);
    return gdl_machine_spend(&game->machine, EDIT_STEPS);
}

// It adopts cells that are as it would make them, such as a restarted game finds.
static bool claim_cells(Game *game, const Cast *cast, GameFixture *fixture, GameBatch *batch) {
    bool has_cells = false;
    for (int i = 0; i < volume_of(cast->box); i++) {
        CoreCell cell = cell_number(cast->box, i);
        GameCellChange change = {cell, core_material_turned(game->options.palette,
                                                            material_in(cast, cell),
                                                            (int)(cast->yaw / 90))};
        if (change.material == CORE_AIR) continue;
        fixture->owned[i / 64] |= (uint64_t)1 << i % 64;
        has_cells = true;
        if (game_terrain_material(game->terrain, cell) == change.material) continue;
        if (game_terrain_find(game->terrain, core_box_cube(cell, 0), GAME_SOLID)) return false;
        batch->at[batch->count++] = change;
    }
    return has_cells;
}

bool game_become_cells(Game *game, GameObject *object, CoreMaterialId material) {
    Cast cast = {.object = object, .material = material};
    if (game_is_player(object) || !game_is_placed(game, object) || game_is_cells(object) ||
        !plan_cast(&cast) ||
        !gdl_machine_spend(&game->machine, (int64_t)volume_of(cast.box) * READ_STEPS))
        return false;
    GameCellChange changes[GAME_MAX_FIXTURE_CELLS];
    GameBatch batch = {changes, 0, GAME_MAX_FIXTURE_CELLS};
    GameFixture fixture = {.box = cast.box, .is_cells = true};
    if (!claim_cells(game, &cast, &fixture, &batch) || is_anyone_in(game, &cast, &fixture))
        return false;
    if (!object->fixture) game->registers.are_fixtures_fresh = false;
    if (!object->fixture) object->fixture = calloc(1, sizeof fixture);
    if (!object->fixture) return game_has_memory(game, false);
    *object->fixture = fixture;
    object->carrier = (GameId){0};
    object->yaw = object->look.yaw = object->last_look.yaw = cast.yaw;
    game_relocate(game, object, core_vec3_add(cast.base, object->kind->offset));
    game_refresh_traits(game, object);
    game->registers.are_obstacles_fresh = false;
    return write_batch(game, &batch);
}

// Gives up the cells that are gone, so that whatever is built there next is not taken for its own.
static void look_for_losses(Game *game, GameObject *object) {
    GameFixture *fixture = object->fixture;
    for (int i = 0; i < volume_of(fixture->box); i++) {
        CoreCell cell = cell_number(fixture->box, i);
        if (!game_fixture_owns_number(fixture, (size_t)i) ||
            game_terrain_material(game->terrain, cell) != CORE_AIR)
            continue;
        fixture->owned[i / 64] &= ~((uint64_t)1 << i % 64);
        if (!fixture->is_broken)
            game_send_engine_event(game, object, GDL_EVENT_BROKEN, gdl_none(),
                                   gdl_position(core_cell_corner(cell)));
        fixture->is_broken = true;
    }
}

// Only a broken one lets what it held fall.
static bool gather_cells(Game *game, const GameFixture *fixture, GameCellSet *cells) {
    for (int i = 0; i < volume_of(fixture->box); i++) {
        if (!game_fixture_owns_number(fixture, (size_t)i)) continue;
        CoreCell cell = cell_number(fixture->box, i);
        if (!game_has_memory(game, game_cell_set_add(cells, game_leaf_of(cell))) ||
            (fixture->is_broken && !game_disturb(game, cell)))
            return false;
    }
    return true;
}

bool game_become_object(Game *game, GameObject *object) {
    GameFixture *fixture = object->fixture;
    if (!game_is_placed(game, object) || !game_is_cells(object) ||
        !gdl_machine_spend(&game->machine, (int64_t)volume_of(fixture->box) * READ_STEPS))
        return false;
    look_for_losses(game, object);
    fixture->is_cells = game->registers.are_obstacles_fresh = false;
    game_refresh_traits(game, object);
    GameCellSet cells = {0};
    GameBatch holes = {0};
    bool is_done = gather_cells(game, fixture, &cells) &&
                   game_has_memory(game, game_batch_dig(&holes, &cells)) &&
                   write_batch(game, &holes);
    game_cell_set_free(&cells);
    free(holes.at);
    return is_done;
}

static bool may_have_changed(const CoreChanges *changes, const GameFixture *fixture) {
    if (!fixture->checked) return true;
    const CoreBacklog backlog = core_changes_since(changes, fixture->checked - 1);
    return backlog.has_lost_track || core_backlog_touches(&backlog, fixture->box);
}

void game_check_fixtures(Game *game) {
    const CoreChanges *changes = svo_edits_source(game->ground.edits).changes;
    const GameObjects *fixtures = game_fixtures(game);
    for (int i = 0; i < fixtures->count; i++) {
        GameObject *object = fixtures->at[i];
        if (game_is_cells(object) && may_have_changed(changes, object->fixture))
            look_for_losses(game, object);
        object->fixture->checked = changes->count + 1;
    }
}
