#include "app/window/game/sight.h"

#include "core/base/list.h"
#include "engine/renderer/held_item.h"

#include <stdlib.h>

#define INSPECTION_RANGE 256.0
#define HEAD_RADIUS 0.75 // A free camera this near the eye would see only the player's inside.

void app_sight_free(AppSight *sight) {
    free(sight->instances);
    *sight = (AppSight){0};
}

// A turn of the player that has not happened yet.
typedef struct {
    CoreVec3 pivot;
    CoreVec3 from[3], to[3]; // Right, up and forward.
    bool is_none;
} Lead;

static void find_axes(double yaw, double pitch, CoreVec3 axes[3]) {
    axes[0] = core_vec3_from_angles(yaw + 90, 0);
    axes[2] = core_vec3_from_angles(yaw, pitch);
    axes[1] = core_vec3_cross(axes[0], axes[2]);
}

static double blend_of(const AppGameplay *gameplay) {
    bool has_stopped = gameplay->failure.message[0] || gameplay->menu.outcome != GAME_UNDECIDED ||
                       app_gameplay_is_over(gameplay) ||
                       game_is_paused(engine_game(gameplay->session));
    return has_stopped ? 1 : gameplay->backlog;
}

static AppTurn coming_turn(const AppGameplay *gameplay) {
    return (AppTurn){gameplay->controls.turn.right * gameplay->turn_gain.right,
                     gameplay->controls.turn.up * gameplay->turn_gain.up};
}

static Lead find_lead(const AppGameplay *gameplay, CoreVec3 eye) {
    const Game *game = engine_game(gameplay->session);
    AppTurn turn = coming_turn(gameplay);
    GameObjectInfo player;
    if ((turn.right == 0 && turn.up == 0) || !game_object_info(game, game_player(game, 0), &player))
        return (Lead){.is_none = true};
    Lead lead = {.pivot = engine_is_third_person(engine_scene_game(gameplay->scene))
                              ? player.position
                              : eye};
    find_axes(player.yaw, player.pitch, lead.from);
    find_axes(player.yaw + turn.right, core_clamp_real(player.pitch + turn.up, -90, 90), lead.to);
    return lead;
}

static CoreVec3 lead_direction(const Lead *lead, CoreVec3 direction) {
    CoreVec3 turned = core_vec3(0, 0, 0);
    for (int axis = 0; axis < 3; axis++)
        turned = core_vec3_add(
            turned, core_vec3_scale(lead->to[axis], core_vec3_dot(direction, lead->from[axis])));
    return turned;
}

static CoreVec3 lead_point(const Lead *lead, CoreVec3 point) {
    return core_vec3_add(lead->pivot, lead_direction(lead, core_vec3_subtract(point, lead->pivot)));
}

CoreCamera app_sight_camera(const AppGameplay *gameplay, double fov) {
    AppTurn turn = coming_turn(gameplay);
    return game_camera_turned(engine_game(gameplay->session), 0, blend_of(gameplay), fov,
                              turn.right, turn.up);
}

EngineCrosshair app_sight_crosshair(const AppGameplay *gameplay, const CoreCamera *camera) {
    if (!engine_is_third_person(engine_scene_game(gameplay->scene)))
        return (EngineCrosshair){.is_shown = true};
    CoreVec3 point = game_aim_point(engine_game(gameplay->session), 0, blend_of(gameplay));
    Lead lead = find_lead(gameplay, camera->position);
    return engine_crosshair_on(camera, lead.is_none ? point : lead_point(&lead, point));
}

EngineHudView app_sight_hud(const AppGameplay *gameplay, const CoreCamera *camera) {
    return (EngineHudView){engine_game(gameplay->session),
                           0,
                           *camera,
                           blend_of(gameplay),
                           app_sight_crosshair(gameplay, camera),
                           .is_live = true};
}

// The item in hand turns with the camera, or it would shake.
static bool lead_held_item(AppSight *sight, const Lead *lead, RenderOptions *options,
                           CoreError *error) {
    int count = options->scene.instance_count;
    if (!CORE_RESERVE(sight->instances, sight->capacity, count))
        return core_fail_out_of_memory(error);
    for (int i = 0; i < count; i++) {
        CoreInstance *instance = &sight->instances[i];
        *instance = options->scene.instances[i];
        if (!instance->is_held) continue;
        instance->origin = lead_point(lead, instance->origin);
        for (int axis = 0; axis < 3; axis++)
            instance->axes[axis] = lead_direction(lead, instance->axes[axis]);
    }
    options->scene.instances = sight->instances;
    return true;
}

bool app_sight_show(AppSight *sight, const AppGameplay *gameplay, const CoreCamera *free_camera,
                    double fov, RenderOptions *options, CoreError *error) {
    if (!gameplay->session) return true;
    // A game that stands still is shown as it is saved, so that `render` can draw the same.
    double blend =
        free_camera && app_gameplay_is_played(gameplay) && !app_sharing_is_on(gameplay->sharing)
            ? 1
            : blend_of(gameplay);
    CoreVec3 eye = game_camera(engine_game(gameplay->session), 0, blend, CORE_DEFAULT_FOV).position;
    bool is_players_view =
        !free_camera ||
        core_vec3_length(core_vec3_subtract(free_camera->position, eye)) < HEAD_RADIUS;
    CoreCamera camera = free_camera ? *free_camera : app_sight_camera(gameplay, fov);
    if (!engine_game_show(gameplay->session, is_players_view ? 0 : GAME_NO_PLAYER, &camera, blend,
                          options, error))
        return false;
    if (free_camera) engine_drop_held_item(&options->scene);
    Lead lead = find_lead(gameplay, eye);
    return free_camera || lead.is_none || lead_held_item(sight, &lead, options, error);
}

static void draw_mark(const UiBrush *brush, const CoreCamera *camera, CoreVec3 position) {
    EngineCrosshair mark = engine_crosshair_on(camera, position);
    UiPoint at = engine_crosshair_place(brush, mark);
    if (!mark.is_shown || at.x < 0 || at.x > brush->width || at.y < 0 || at.y > brush->height)
        return;
    double unit = ui_brush_unit(brush);
    UiPoint corner = {16 * unit, 0};
    for (int side = 0; side < 4; side++) {
        UiPoint next = {-corner.y, corner.x};
        ui_brush_line(brush, (UiPoint){at.x + corner.x, at.y + corner.y},
                      (UiPoint){at.x + next.x, at.y + next.y}, 1.3 * unit,
                      (UiInk){UI_LABEL_COLOR, 1});
        corner = next;
    }
}

void app_sight_inspect(AppSight *sight, Game *game, const CoreCamera *camera,
                       EngineCrosshair crosshair, const UiBrush *brush, UiPanel *panel) {
    CoreVec3 aside = core_vec3_add(core_vec3_scale(camera->right, crosshair.right),
                                   core_vec3_scale(camera->up, crosshair.up));
    CoreVec3 way =
        core_vec3_add(camera->forward, core_vec3_scale(aside, core_camera_pixel_size(camera, 1)));
    GameId aimed = game_pick(game, 0, camera->position, core_vec3_normalize(way), INSPECTION_RANGE);
    if (aimed.number) sight->inspected = aimed;
    GameObjectInfo info;
    if (!game_object_info(game, sight->inspected, &info)) {
        ui_panel_add(panel, "", "Aim at a creature to see its attributes and its tree.");
        return;
    }
    draw_mark(brush, camera, info.position);
    char text[UI_PANEL_MAX_ROWS * UI_PANEL_TEXT_BYTES];
    game_describe(game, sight->inspected, text, sizeof text);
    ui_panel_add_lines(panel, text);
}
