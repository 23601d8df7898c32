// The particles and sounds of digging, blows, bursts and landings, and of the game's end.
#include "game/effects/effects.h"

enum { DUST = 0xbbb4aa, SMOKE = 0x888480, EMBER = 0xff8822, FIRE = 0xff5511, FLASH = 0xffcc44 };
// A crater's cells share the particles of this many.
enum { FULL_SPRAYS = 12, HURT_INTERVAL = 10 };

static bool is_on(const Game *game) { return game_level_allows(game, GAME_WORD_EFFECTS); }

static void sound_at(Game *game, GdlSound sound, CoreVec3 position, double volume) {
    double pitch = 1 + GAME_PITCH_SPREAD * game_effect_chance(game, -0.45, 0.45);
    game_make_sound(
        game, (GameSound){(int)sound, .position = position, .pitch = pitch, .volume = volume});
}

// The middle of the open face that is most nearly towards the onlooker.
static CoreVec3 exposed_point(Game *game, CoreVec3 centre) {
    CoreVec3 best = centre, towards = core_vec3_subtract(game_onlooker(game, centre), centre);
    double most = -INFINITY;
    for (int face = 0; face < 6; face++) {
        CoreVec3 point = centre;
        double side = face % 2 ? 1 : -1;
        point.at[face / 2] += 0.6 * side;
        if (side * towards.at[face / 2] <= most ||
            game_terrain_find(game->terrain, core_box_cube(game_cell_at(point), 0), GAME_SOLID))
            continue;
        most = side * towards.at[face / 2];
        best = point;
    }
    return best;
}

// A fraction of a particle is a chance of one.
static void spray_share(Game *game, double share, GameSpray spray) {
    spray.count = (int)(spray.count * share + game_effect_chance(game, 0, 1));
    game_spray(game, spray);
}

static void show_happening(Game *game, const GameHappening *happening, double share) {
    const CoreMaterial *material = core_palette_get(game->options.palette, happening->material);
    uint32_t color = material->color;
    CoreVec3 at = happening->position;
    switch (happening->kind) {
    case GAME_CELL_SHATTERED:
    case GAME_CELL_DUG:
        spray_share(game, share, (GameSpray){GAME_CHIP, at, color, 18, 4, 0.45, 1});
        sound_at(game, material->liquid ? GDL_SOUND_SPLASH : GDL_SOUND_DIG, at, 1);
        break;
    case GAME_CELL_PLACED:
        sound_at(game, material->liquid ? GDL_SOUND_SPLASH : GDL_SOUND_PLACE, at, 1);
        break;
    case GAME_CELL_HIT:
        at = exposed_point(game, at);
        spray_share(game, share, (GameSpray){GAME_CHIP, at, color, 5, 3, 0.08, 0.7});
        spray_share(game, share * happening->force,
                    (GameSpray){GAME_SPARK, at, EMBER, 12, 6, 0.08, 1});
        sound_at(game, GDL_SOUND_HIT, at, 0.7);
        break;
    case GAME_CELL_BURST:
        spray_share(game, share, (GameSpray){GAME_CHIP, at, color, 14, 8, 0.45, 1.4});
        spray_share(game, share, (GameSpray){GAME_SPARK, at, EMBER, 6, 10, 0.3, 1});
        sound_at(game, GDL_SOUND_BURST, at, 1);
        break;
    case GAME_CELL_CRACKED:
        at = exposed_point(game, at);
        spray_share(game, share, (GameSpray){GAME_CHIP, at, color, 5, 3, 0.08, 0.7});
        sound_at(game, GDL_SOUND_HIT, at, 0.7);
        break;
    case GAME_CLUMP_LANDED:
        at.y += 0.1;
        spray_share(game, share, (GameSpray){GAME_CHIP, at, color, 4, 4, 0.4, 1});
        spray_share(game, share, (GameSpray){GAME_PUFF, at, DUST, 5, 4, 0.6, 1.3});
        sound_at(game, GDL_SOUND_THUD, at, fmin(happening->force / 10, 2));
        break;
    }
}

void game_begin_effects(Game *game) {
    if (!game->effects.has_begun) game->effects.sound_count = 0;
    game->effects.has_begun = false;
    game->effects.draws = 0;
}

void game_advance_effects(Game *game) {
    GameHappenings happenings = is_on(game) ? game_happenings(game) : (GameHappenings){0};
    for (int i = 0; i < happenings.count; i++)
        show_happening(game, &happenings.at[i], fmin((double)FULL_SPRAYS / happenings.count, 1));
    game_move_particles(game);
}

void game_sound_outcome(Game *game) {
    if (game->outcome == GAME_UNDECIDED || !is_on(game)) return;
    static const GdlSound sounds[] = {
        [GAME_WON] = GDL_SOUND_WIN, [GAME_LOST] = GDL_SOUND_LOSE, [GAME_TIE] = GDL_SOUND_BELL};
    game->effects.sound_count = core_min(game->effects.sound_count, GAME_MAX_SOUNDS - 1);
    game_make_sound(game, (GameSound){(int)sounds[game->outcome], .is_everywhere = true, .pitch = 1,
                                      .volume = 1});
}

// Of a cell of its model, by chance. False if none was found.
static bool pick_color(Game *game, const GameObject *object, uint32_t *color) {
    const GdlObject *syntax = game_syntax_of(object);
    const CoreGrid *model = syntax->appearance.model;
    if (!model && syntax->part_count > 0) model = syntax->parts[0]->appearance.model;
    for (int tries = 0; model && !core_box_is_empty(model->box) && tries < 16; tries++) {
        CoreCell cell;
        for (int axis = 0; axis < 3; axis++)
            cell.at[axis] = (int32_t)game_effect_chance(game, 0, model->box.high.at[axis]);
        CoreMaterialId material = core_grid_get(model, cell);
        if (material == CORE_AIR) continue;
        *color = core_palette_get(game->options.palette, material)->color;
        return true;
    }
    return false;
}

void game_show_hurt(Game *game, const GameObject *victim) {
    int64_t tick = game->machine.tick;
    // What is hurt in every tick, as by fire, shows it only now and then.
    bool is_again = victim->flash_end && tick - (victim->flash_end - GAME_FLASH_TICKS) <= 1;
    if (!is_on(game) || !game_is_placed(game, victim) || (is_again && tick % HURT_INTERVAL != 0))
        return;
    const GameBody *body = &victim->body;
    CoreVec3 middle = core_vec3_add(body->position, core_vec3(0, body->size.y / 2, 0));
    sound_at(game, game_is_player(victim) ? GDL_SOUND_HURT : GDL_SOUND_HIT, middle, 1);
    uint32_t color = 0;
    for (int i = 0; i < 4 && !victim->is_hidden && pick_color(game, victim, &color); i++)
        game_spray(game, (GameSpray){GAME_CHIP, middle, color, 3, 4.5,
                                     fmin(body->size.x, body->size.z) / 2, 0.8});
}

void game_show_blast(Game *game, CoreVec3 centre, double radius) {
    if (!is_on(game)) return;
    double size = core_clamp_real(radius, 1, 16), scale = 1 + size / 3;
    game_spray(game, (GameSpray){GAME_FLAME, centre, FLASH, 32, 3 * size, size / 4, scale});
    game_spray(game, (GameSpray){GAME_FLAME, centre, FIRE, 64, 5 * size, size / 3, scale});
    game_spray(game, (GameSpray){GAME_PUFF, centre, SMOKE, 40, 3 * size, size / 3, scale});
    game_spray(game, (GameSpray){GAME_SPARK, centre, FLASH, 32, 10 + 3 * size, size / 4, 1.5});
    game_make_sound(game, (GameSound){GDL_SOUND_EXPLOSION, .position = centre, .volume = size,
                                      .pitch = game_effect_chance(game, 1.25, 1.35) - size / 24});
}
