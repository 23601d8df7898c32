// The camera and the pointer.
#include "game/view/camera.h"

#include "game/calls/calls.h"
#include "game/view/pointer.h"

enum { USUAL_POINTER_RANGE = 256 };

static int64_t ticks_of(const GdlDatum *seconds) {
    const int64_t ticks = gdl_seconds_to_ticks(gdl_number_or(seconds, 0));
    return ticks < GAME_MOST_GLIDE_TICKS ? ticks : GAME_MOST_GLIDE_TICKS;
}

static GdlResults direct(GdlMachine *machine, const GdlDatum *arguments, GameCameraPart part,
                         GameGlide goal) {
    Game *game = game_of(machine);
    GamePlayer *player = game_player_argument(machine, arguments);
    if (!game_open_display(game, player)) return GDL_FAILURE;
    game_direct(game, player->display, part, goal, game_vantage(game, player), 1);
    return GDL_SUCCESS;
}

// From the arguments (target[, seconds]).
static GameGlide glide_to(const GdlMachine *machine, const GdlDatum *arguments) {
    return (GameGlide){true, game_spot_of(game_of(machine), &arguments[1]),
                       .ticks = ticks_of(&arguments[2])};
}

static GdlResults place(GdlMachine *machine, const GdlDatum *arguments) {
    return direct(machine, arguments, GAME_CAMERA_PLACE, glide_to(machine, arguments));
}

static GdlResults look_at(GdlMachine *machine, const GdlDatum *arguments) {
    return direct(machine, arguments, GAME_CAMERA_GAZE, glide_to(machine, arguments));
}

static GdlResults follow(GdlMachine *machine, const GdlDatum *arguments) {
    const Game *game = game_of(machine);
    const GameGlide goal = {true, game_spot_of(game, &arguments[1]),
                            game_spot_of(game, &arguments[2]).position,
                            .ticks = ticks_of(&arguments[3])};
    return direct(machine, arguments, GAME_CAMERA_PLACE, goal);
}

static GdlResults set_lens(GdlMachine *machine, const GdlDatum *arguments, CoreVec3 lens) {
    return direct(machine, arguments, GAME_CAMERA_LENS,
                  (GameGlide){true, {0, lens}, .ticks = ticks_of(&arguments[2])});
}

static GdlResults lens(GdlMachine *machine, const GdlDatum *arguments) {
    const double degrees =
        core_clamp_real(gdl_number(&arguments[1]), GAME_LEAST_LENS, GAME_MOST_LENS);
    return set_lens(machine, arguments, core_vec3(degrees, 0, 0));
}

static GdlResults parallel(GdlMachine *machine, const GdlDatum *arguments) {
    const double height = core_clamp_real(gdl_number(&arguments[1]), 1, GAME_MOST_PARALLEL_HEIGHT);
    return set_lens(machine, arguments, core_vec3(0, height, 1));
}

static GdlResults release(GdlMachine *machine, const GdlDatum *arguments) {
    if (!game_player_argument(machine, arguments)->display) return GDL_SUCCESS;
    for (int part = 0; part < GAME_CAMERA_PARTS; part++)
        direct(machine, arguments, (GameCameraPart)part,
               (GameGlide){.ticks = ticks_of(&arguments[1])});
    return GDL_SUCCESS;
}

static GdlResults shake(GdlMachine *machine, const GdlDatum *arguments) {
    Game *game = game_of(machine);
    GameDisplay *display = game_open_display(game, game_player_argument(machine, arguments));
    if (display)
        game_shake(game, display, core_clamp_real(gdl_number(&arguments[1]), 0, GAME_MOST_SHAKE),
                   ticks_of(&arguments[2]));
    return gdl_succeeds_if(display);
}

static GdlDatum position(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_position(
        game_vantage(game_of(machine), game_player_argument(machine, arguments)).position);
}

static GdlDatum facing(GdlMachine *machine, const GdlDatum *arguments) {
    const GameVantage vantage =
        game_vantage(game_of(machine), game_player_argument(machine, arguments));
    return gdl_position(core_vec3_from_angles(vantage.yaw, vantage.pitch));
}

static GdlResults show_pointer(GdlMachine *machine, const GdlDatum *arguments) {
    GameDisplay *display =
        game_open_display(game_of(machine), game_player_argument(machine, arguments));
    if (display) display->shows_pointer = true;
    return gdl_succeeds_if(display);
}

static GdlResults hide_pointer(GdlMachine *machine, const GdlDatum *arguments) {
    GameDisplay *display = game_player_argument(machine, arguments)->display;
    if (display) display->shows_pointer = false;
    return GDL_SUCCESS;
}

static GamePointer pointer_of(const GdlMachine *machine, const GdlDatum *arguments) {
    return game_pointer(game_of(machine), game_player_argument(machine, arguments)->number);
}

static GdlDatum pointer_x(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_float(pointer_of(machine, arguments).right);
}

static GdlDatum pointer_y(GdlMachine *machine, const GdlDatum *arguments) {
    return gdl_float(pointer_of(machine, arguments).up);
}

// From the arguments ([range]). False if it can hit nothing.
static bool point(GdlMachine *machine, const GdlDatum *arguments, GameRay *ray) {
    Game *game = game_of(machine);
    *ray = game_pointer_ray(game, game_player_argument(machine, arguments),
                            gdl_number_or(&arguments[1], USUAL_POINTER_RANGE));
    return game_is_placed(game, game_argument(machine, arguments)) &&
           game_pay_for_ray(machine, ray->range);
}

static GdlDatum pointed_object(GdlMachine *machine, const GdlDatum *arguments) {
    GameRay ray;
    if (!point(machine, arguments, &ray)) return gdl_none();
    return game_datum_of(
        game_trace_objects(game_of(machine), ray, game_argument(machine, arguments)));
}

static bool find_cell(GdlMachine *machine, const GdlDatum *arguments, GameHit *hit) {
    GameRay ray;
    return point(machine, arguments, &ray) &&
           game_trace_aimed_cell(game_of(machine), ray, game_argument(machine, arguments), hit);
}

// A camera that is inside a cell sees none of its faces.
static bool find_face(GdlMachine *machine, const GdlDatum *arguments, GameHit *hit) {
    return find_cell(machine, arguments, hit) && !core_cell_equal(hit->normal, core_cell(0, 0, 0));
}

static GdlDatum pointed_cell(GdlMachine *machine, const GdlDatum *arguments) {
    GameHit hit;
    return find_cell(machine, arguments, &hit) ? gdl_position(core_cell_corner(hit.cell))
                                               : gdl_none();
}

static GdlDatum pointed_air(GdlMachine *machine, const GdlDatum *arguments) {
    GameHit hit;
    return find_face(machine, arguments, &hit) ? gdl_position(core_cell_corner(hit.before))
                                               : gdl_none();
}

static GdlDatum pointed_face(GdlMachine *machine, const GdlDatum *arguments) {
    GameHit hit;
    return find_face(machine, arguments, &hit) ? gdl_position(core_cell_corner(hit.normal))
                                               : gdl_none();
}

static GdlDatum pointed_point(GdlMachine *machine, const GdlDatum *arguments) {
    GameHit hit;
    return find_cell(machine, arguments, &hit) ? gdl_position(hit.position) : gdl_none();
}

const GdlHostCall game_camera_calls[] = {
    {"Camera.Place", .action = place},
    {"Camera.Follow", .action = follow},
    {"Camera.LookAt", .action = look_at},
    {"Camera.Lens", .action = lens},
    {"Camera.Parallel", .action = parallel},
    {"Camera.Shake", .action = shake},
    {"Camera.Release", .action = release},
    {"Camera.Position", .query = position},
    {"Camera.Facing", .query = facing},
    {"Pointer.Show", .action = show_pointer},
    {"Pointer.Hide", .action = hide_pointer},
    {"Pointer.X", .query = pointer_x},
    {"Pointer.Y", .query = pointer_y},
    {"Pointer.Object", .query = pointed_object},
    {"Pointer.Cell", .query = pointed_cell},
    {"Pointer.Air", .query = pointed_air},
    {"Pointer.Face", .query = pointed_face},
    {"Pointer.Point", .query = pointed_point},
    {0},
};
