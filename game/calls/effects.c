// Particles and sounds that scripts ask for. A call's result and cost never depend on whether
// anyone is near enough to see or hear.
#include "game/effects/effects.h"
#include "game/calls/calls.h"

enum { SOUND_STEPS = 100, PARTICLE_STEPS = 30, TRACER_COLOR = 0xffcc55 };

// A colour, or a voxel's.
static bool read_color(const Game *game, const GdlDatum *name, uint32_t *color) {
    const GdlVoxel *voxel = game_meaning(name->string)->voxel;
    if (voxel) *color = core_palette_get(game->options.palette, voxel->material)->color;
    return voxel || core_parse_color(name->string->text, color);
}

static bool locate(GdlMachine *machine, const GdlDatum *target, CoreVec3 *point) {
    return game_locate(machine, target, point) && core_is_in_world(*point);
}

// From the arguments (target, color[, count[, speed]]). `spray` has the defaults.
static GdlResults throw_out(GdlMachine *machine, const GdlDatum *arguments, GameSpray spray) {
    Game *game = game_of(machine);
    spray.count =
        (int)core_clamp_real(gdl_number_or(&arguments[3], spray.count), 0, GAME_MAX_SPRAY);
    spray.speed =
        core_clamp_real(gdl_number_or(&arguments[4], spray.speed), 0, GAME_MAX_PARTICLE_SPEED);
    spray.scale = 1;
    if (!locate(machine, &arguments[1], &spray.position) ||
        !read_color(game, &arguments[2], &spray.color) ||
        !gdl_machine_spend(machine, (int64_t)spray.count * PARTICLE_STEPS))
        return GDL_FAILURE;
    game_spray(game, spray);
    return GDL_SUCCESS;
}

static GdlResults chips(GdlMachine *machine, const GdlDatum *arguments) {
    return throw_out(machine, arguments,
                     (GameSpray){GAME_CHIP, .count = 12, .speed = 4, .spread = 0.2});
}

static GdlResults puff(GdlMachine *machine, const GdlDatum *arguments) {
    return throw_out(machine, arguments,
                     (GameSpray){GAME_PUFF, .count = 12, .speed = 3, .spread = 0.3});
}

static GdlResults sparks(GdlMachine *machine, const GdlDatum *arguments) {
    return throw_out(machine, arguments,
                     (GameSpray){GAME_SPARK, .count = 12, .speed = 7, .spread = 0.05});
}

static GdlResults flames(GdlMachine *machine, const GdlDatum *arguments) {
    return throw_out(machine, arguments,
                     (GameSpray){GAME_FLAME, .count = 12, .speed = 2, .spread = 0.25});
}

static GdlResults tracer(GdlMachine *machine, const GdlDatum *arguments) {
    Game *game = game_of(machine);
    CoreVec3 from, to;
    uint32_t color = TRACER_COLOR;
    if (!locate(machine, &arguments[1], &from) || !locate(machine, &arguments[2], &to) ||
        (arguments[3].type == GDL_TYPE_STRING && !read_color(game, &arguments[3], &color)) ||
        !gdl_machine_spend(machine, PARTICLE_STEPS))
        return GDL_FAILURE;
    game_add_tracer(game, from, to, color);
    return GDL_SUCCESS;
}

// A file that could not be read succeeds too, or the game would play differently without it.
static GdlResults play(GdlMachine *machine, const GdlDatum *name, const GdlDatum *source,
                       const GdlDatum *pitch_and_volume) {
    Game *game = game_of(machine);
    const GdlSoundFiles *own = gdl_game_sounds(game->options.definition);
    GameSound sound = {gdl_find_sound(own, name->string->text),
                       .is_everywhere = source->type == GDL_TYPE_LEVEL,
                       .pitch = gdl_number_or(&pitch_and_volume[0], 1),
                       .volume = gdl_number_or(&pitch_and_volume[1], 1)};
    if (sound.number < 0 || !gdl_machine_spend(machine, SOUND_STEPS) ||
        (!sound.is_everywhere && !locate(machine, source, &sound.position)))
        return GDL_FAILURE;
    if (source->type & GDL_TYPE_OBJECT) sound.source = game_id_from_bits(source->object);
    if (sound.number >= GDL_BUILT_IN_SOUNDS)
        sound.file = &own->files[sound.number - GDL_BUILT_IN_SOUNDS];
    if (!sound.file || sound.file->bytes) game_make_sound(game, sound);
    return GDL_SUCCESS;
}

static GdlResults sound_on(GdlMachine *machine, const GdlDatum *arguments) {
    return play(machine, &arguments[1], &arguments[0], &arguments[2]);
}

static GdlResults sound_at(GdlMachine *machine, const GdlDatum *arguments) {
    return play(machine, &arguments[2], &arguments[1], &arguments[3]);
}

const GdlHostCall game_effect_calls[] = {
    {"Chips", .action = chips},      {"Puff", .action = puff},
    {"Sparks", .action = sparks},    {"Flames", .action = flames},
    {"Tracer", .action = tracer},    {"Sound", .action = sound_on},
    {"SoundAt", .action = sound_at}, {0},
};
