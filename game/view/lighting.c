// The level's daylight, and the lights that objects carry: for pictures and for Level.Light alike.
#include "game/paging/paging.h"
#include "game/stacks/stacks.h"
#include "game/view/miniatures.h"
#include "game/view/shade.h"

#include <stdlib.h>

#define LANTERN_COLOR 0xffd9a0
enum { HOURS_A_DAY = 24, LIGHT_STEPS = 300, STEPS_A_LIGHT = 2 };

void game_free_view(Game *game) {
    game_free_miniatures(game);
    GameView *view = &game->view;
    free(view->instances.at);
    free(view->lights.at);
    game_index_destroy(view->shade.index);
    free(view->shade.reaches);
    if (view->keepsake.at) view->keepsake.destroy(view->keepsake.at);
}

GameKeepsake *game_keepsake(Game *game) { return &game->view.keepsake; }

static double hours_a_tick(const Game *game) {
    double seconds =
        game_number_attribute(game, &game_current(game)->self, GAME_WORD_DAY_LENGTH, 0);
    return seconds > 0 ? HOURS_A_DAY / fmax(seconds * GAME_TICKS_PER_SECOND, 1) : 0;
}

static double hour_of(const Game *game) {
    return game_number_attribute(game, &game_current(game)->self, GAME_WORD_HOUR, NAN);
}

void game_turn_clock(Game *game) {
    double hour = hour_of(game) + hours_a_tick(game);
    if (hours_a_tick(game) == 0 || isnan(hour)) return;
    game_set_attribute(game, &game_current(game)->self, game->catalog.words[GAME_WORD_HOUR],
                       gdl_float(hour - HOURS_A_DAY * floor(hour / HOURS_A_DAY)));
}

static CoreLight light_of(const Game *game, const GameObject *object, const GameObject *bearer,
                          CoreVec3 position) {
    uint32_t color = LANTERN_COLOR;
    GdlDatum written = game_attribute(game, object, game->catalog.words[GAME_WORD_LIGHT_COLOR]);
    if (written.type == GDL_TYPE_STRING) core_parse_color(written.string->text, &color);
    double power = core_clamp_real(game_number_attribute(game, object, GAME_WORD_LIGHT_POWER, 1), 0,
                                   GDL_MAX_LIGHT_POWER);
    CoreLight light = {position, .range = (float)object->light_range, .bearer = bearer->id.number};
    for (int channel = 0; channel < 3; channel++) {
        double root = (color >> (16 - 8 * channel) & 0xff) / 255.0;
        light.color[channel] = (float)(1.6 * power * root * root);
    }
    return light;
}

// A lantern that pokes into a wall shines from its bearer instead, and so does not go out.
static CoreVec3 place_light(Game *game, const GameObject *bearer, CoreVec3 offset, double blend) {
    CoreVec3 centre = game_blended_position(bearer, blend);
    offset = core_vec3_turn(offset, game_blended_look(bearer, blend).yaw);
    GameRay ray = {centre, offset, core_vec3_length(offset), 0};
    GameHit hit;
    if (ray.range > 0 && game->terrain && game_trace_cells(game->terrain, &ray, GAME_SOLID, &hit))
        offset = core_vec3_scale(offset, fmax(hit.distance - 0.1, 0) / ray.range);
    return core_vec3_add(centre, offset);
}

static double range_of_stack_in_hand(Game *game, const GameObject *player) {
    GdlString *kind = player ? game_kind_in_hand(game, player) : NULL;
    if (!kind) return 0;
    const GdlDatum range = game_stack_attribute(game, (GameStack){kind, 1, gdl_none()},
                                                game->catalog.words[GAME_WORD_LIGHT]);
    return core_clamp_real(gdl_number_or(&range, 0), 0, CORE_MAX_LIGHT_RANGE);
}

// A stack's light has the colour and power of its holder's.
static bool list_light_in_hand(Game *game, const GamePlayer *holder, double blend) {
    const GameObject *player = holder->object, *item = game_item_in_hand(game, holder);
    const double range = item ? item->light_range : range_of_stack_in_hand(game, player);
    if (range == 0) return true;
    // Away from the eye, or its shadows would all be hidden.
    CoreVec3 offset = core_vec3(0.35, game_eye(player).y - player->position.y - 0.25, -0.3);
    CoreLight light =
        light_of(game, item ? item : player, player, place_light(game, player, offset, blend));
    light.range = (float)range;
    return CORE_APPEND(game->view.lights, light);
}

static bool list_lights(Game *game, double blend) {
    game->view.lights.count = 0;
    bool is_listed = true;
    for (int i = 0; is_listed && i < game->players.count; i++)
        is_listed = list_light_in_hand(game, game->players.at[i], blend);
    for (int i = 0; is_listed && i < game->roster.placed.count; i++) {
        const GameObject *object = game->roster.placed.at[i];
        if (object->light_range == 0 || !game_is_placed(game, object)) continue;
        GdlDatum written =
            game_attribute(game, object, game->catalog.words[GAME_WORD_LIGHT_OFFSET]);
        CoreVec3 offset = written.type == GDL_TYPE_POSITION ? written.position : core_vec3(0, 0, 0);
        const double own_blend = object->is_awake ? blend : 1;
        is_listed =
            CORE_APPEND(game->view.lights, light_of(game, object, object,
                                                    place_light(game, object, offset, own_blend)));
    }
    return is_listed;
}

static void set_light(const Game *game, double blend, RenderScene *scene) {
    const GdlLevel *level = game_level(game);
    double hour = hour_of(game) - (1 - blend) * hours_a_tick(game);
    if (!isnan(hour) && !scene->keeps_sun) render_set_time(scene, hour);
    scene->ambient = core_clamp_real(
        game_number_attribute(game, &game_current(game)->self, GAME_WORD_AMBIENT, level->ambient),
        0, 1);
    scene->is_airless = level->is_airless;
    scene->lights = game->view.lights.at;
    scene->light_count = game->view.lights.count;
}

bool game_light_picture(Game *game, double blend, RenderScene *scene) {
    game->view.are_lights_fresh = false;
    bool is_listed = list_lights(game, blend);
    set_light(game, blend, scene);
    scene->heat = game_heat(game);
    scene->tick = (double)game_ticks(game) - (1 - blend);
    return is_listed;
}

static void page_in_lights(Game *game, CoreVec3 point) {
    const int count = game->roster.placed.count;
    game_page_in_within(game, &(GameSearch){.centre = point, .radius = CORE_MAX_LIGHT_RANGE});
    game->view.are_lights_fresh &= game->roster.placed.count == count;
}

GameBrightness game_light_at(Game *game, CoreVec3 point) {
    GameBrightness light = {0};
    page_in_lights(game, point);
    if (!game->view.are_lights_fresh && !game_has_memory(game, list_lights(game, 1))) return light;
    game->view.are_lights_fresh = true;
    gdl_machine_spend(&game->machine,
                      LIGHT_STEPS + STEPS_A_LIGHT * (int64_t)game->view.lights.count);
    RenderScene scene = render_default_options().scene;
    scene.sun_azimuth = game_level(game)->sun_azimuth;
    scene.sun_elevation = game_level(game)->sun_elevation;
    set_light(game, 1, &scene);
    game_has_memory(game, game_list_shade(game, point, &scene) &&
                              game_terrain_light(game->terrain, &scene, point, &light));
    return light;
}
