// Turns objects, their parts and the item in hand into instances.
#include "game/effects/effects.h"
#include "game/stacks/stacks.h"
#include "game/systems/matter.h"
#include "game/view/clumps.h"
#include "game/view/drawing.h"
#include "game/view/figures.h"
#include "game/view/livery.h"
#include "game/view/miniatures.h"

#include <math.h>

#define USUAL_HEIGHT 1.8    // Of a figure whose body is too small to be a person's.
#define BOB_HEIGHT 0.015    // Of the item in hand, as the player walks.
#define SWAY_PER_TICK 4.0   // In degrees of its cycle.
#define NARROWEST_WALL 0.75 // In cells, both ways. Light goes round anything narrower.
#define STACK_AHEAD (-0.4)  // Of its holder, as others see it. Its "Grip" is made for the view.
#define CARRYING_PITCH 45.0 // Of an arm that holds something.
#define HELD_VOXEL_SIZE 0.2
#define HELD_VOXEL_YAW (-20.0) // So that three faces show.
#define SPIN_PER_TICK 1.5      // Of a loose stack, in degrees.

// A point, and unit axes: right, up and back.
typedef struct {
    CoreVec3 origin, axes[3];
} Frame;

static CoreVec3 point_in(const Frame *frame, CoreVec3 local) {
    CoreVec3 point = frame->origin;
    for (int axis = 0; axis < 3; axis++)
        point = core_vec3_add(point, core_vec3_scale(frame->axes[axis], local.at[axis]));
    return point;
}

// Turns axis `from` towards axis `to`.
static void rotate(Frame *frame, int from, int to, double degrees) {
    if (degrees == 0) return;
    double sine = core_sin_degrees(degrees), cosine = core_cos_degrees(degrees);
    CoreVec3 a = frame->axes[from], b = frame->axes[to];
    frame->axes[from] = core_vec3_add(core_vec3_scale(a, cosine), core_vec3_scale(b, sine));
    frame->axes[to] = core_vec3_subtract(core_vec3_scale(b, cosine), core_vec3_scale(a, sine));
}

// By pitch (nose up), yaw (to the right) and roll (right side down).
static Frame turned(Frame frame, CoreVec3 angles) {
    rotate(&frame, 0, 2, angles.y);
    rotate(&frame, 1, 2, angles.x);
    rotate(&frame, 1, 0, angles.z);
    return frame;
}

static Frame frame_at(CoreVec3 origin, double pitch, double yaw) {
    Frame upright = {origin, {core_vec3(1, 0, 0), core_vec3(0, 1, 0), core_vec3(0, 0, 1)}};
    return turned(upright, core_vec3(pitch, yaw, 0));
}

static bool add_model(Game *game, CoreInstance instance, const GdlAppearance *appearance,
                      const Frame *frame) {
    if (!appearance->model) return true;
    instance.model = appearance->model;
    int wide_sides = 0;
    for (int axis = 0; axis < 3 && instance.is_wall; axis++)
        wide_sides += instance.model->box.high.at[axis] * appearance->scale >= NARROWEST_WALL;
    instance.is_wall = wide_sides >= 2;
    instance.origin = point_in(frame, core_vec3_scale(appearance->center, -appearance->scale));
    for (int axis = 0; axis < 3; axis++)
        instance.axes[axis] = core_vec3_scale(frame->axes[axis], appearance->scale);
    return CORE_APPEND(game->view.instances, instance);
}

static CoreVec3 posed(const GameObject *object, int index) {
    return object->poses ? object->poses[index].angles : core_vec3(0, 0, 0);
}

// -1 if it has none, or is no player.
static int player_part(const GameObject *object, const char *name) {
    const GdlObject *syntax = game_syntax_of(object);
    int index = object->player && object->player->object == object ? syntax->part_count - 1 : -1;
    while (index >= 0 && strcmp(syntax->parts[index]->name, name) != 0) index--;
    return index;
}

// This part is not on the body. It is drawn before the eye while the player holds nothing, and a
// stack that it holds takes its pose.
static int hand_part(const GameObject *player) { return player_part(player, "Hand"); }

static bool is_carrying(Game *game, const GameObject *player) {
    return game_item_in_hand(game, player->player) || game_kind_in_hand(game, player);
}

// Others see what the player holds at the lower end of this part. -1 while it holds nothing.
static int carrying_part(Game *game, const GameObject *player) {
    const int arm = player_part(player, "RightArm");
    return arm >= 0 && is_carrying(game, player) ? arm : -1;
}

// Of a player, and of what it carries, in that player's colour.
static bool add_looks(Game *game, const GameObject *object, CoreInstance instance,
                      const GdlAppearance *appearance, const Frame *frame) {
    if (!object->player || !appearance->model) return add_model(game, instance, appearance, frame);
    GdlAppearance worn = *appearance;
    worn.model = game_livery(game, object->player->number, appearance->model);
    return worn.model && add_model(game, instance, &worn, frame);
}

// How far each of an object's motions has gone, from -1 to 1.
typedef struct {
    double swing, nod, sway;
    int carrying_part;
} Motion;

static Motion motion_of(Game *game, const GameObject *object, double blend) {
    const GameLook look = game_blended_look(object, blend);
    const double ticks = (double)((game->machine.tick + object->id.number * 37LL) % 360) + blend;
    return (Motion){look.gait * core_sin_degrees(look.stride),
                    look.gait * core_sin_degrees(2 * look.stride),
                    object->is_awake ? core_sin_degrees(ticks * SWAY_PER_TICK) : 0,
                    carrying_part(game, object)};
}

static Frame joint_of(const GameObject *object, const Frame *body, int index, Motion motion) {
    const GdlObject *syntax = game_syntax_of(object);
    const GdlPart *part = syntax->parts[index];
    CoreVec3 angles = posed(object, index + 1);
    angles.x += (index == motion.carrying_part ? CARRYING_PITCH : part->swing * motion.swing) +
                part->nod * motion.nod + (part->follows_gaze ? object->pitch : 0);
    angles.y += part->sway * motion.sway;
    Frame joint = turned(*body, angles);
    const CoreVec3 from_center = core_vec3_subtract(part->joint, syntax->appearance.center);
    joint.origin = point_in(body, core_vec3_scale(from_center, syntax->appearance.scale));
    return joint;
}

static bool add_object(Game *game, const GameObject *object, Frame frame, double blend,
                       bool is_held) {
    if (object->is_hidden) return true;
    const GdlObject *syntax = game_syntax_of(object);
    CoreInstance shared = {.flash = (float)game_fade(game, object->flash_end, GAME_FLASH_TICKS),
                           .is_held = is_held,
                           .is_wall = game_is_fixed(object) && object->level != GAME_CARRIED};
    shared.owner = (object->level == GAME_CARRIED ? object->player->object : object)->id.number;
    frame = turned(frame, posed(object, 0));
    bool is_added =
        game_is_cells(object) || add_looks(game, object, shared, &syntax->appearance, &frame);
    if (syntax->part_count == 0) return is_added;

    const Motion motion = motion_of(game, object, blend);
    const int hand = hand_part(object);
    for (int i = 0; is_added && i < syntax->part_count; i++) {
        if (object->hidden_parts >> i & 1 || i == hand) continue;
        const GdlPart *part = syntax->parts[i];
        const Frame joint = joint_of(object, &frame, i, motion);
        CoreInstance own = shared;
        own.is_wall &= part->sway == 0;
        is_added = add_looks(game, object, own, &part->appearance, &joint);
    }
    return is_added;
}

// What a stack holds: an item as its kind looks, or a voxel at this size.
static bool add_stack(Game *game, const GameObject *holder, const GdlString *kind, Frame frame,
                      double size, bool is_held) {
    const GameMeaning *meaning = game_meaning(kind);
    if (meaning->item)
        return add_object(game, &(GameObject){holder->id, meaning->item, .level = holder->level},
                          frame, 1, is_held);
    if (!meaning->voxel) return true;
    const CoreGrid *model = game_miniature(game, meaning->voxel->material);
    if (!model) return false;
    const double side = model->box.high.x;
    frame = turned(frame, core_vec3(0, HELD_VOXEL_YAW, 0));
    return add_model(game, (CoreInstance){.is_held = is_held, .owner = holder->id.number},
                     &(GdlAppearance){.model = model,
                                      .scale = size / side,
                                      .center = core_vec3(side / 2, side / 2, side / 2)},
                     &frame);
}

static bool add_loose_stack(Game *game, const GameObject *object, Frame frame, double blend) {
    const GdlString *kind = game_kind_in_hand(game, object);
    const double ticks = (double)((game->machine.tick + object->id.number * 37LL) % 720) + blend;
    frame = turned(frame, core_vec3(0, ticks * SPIN_PER_TICK, 0));
    return !kind || object->is_hidden ||
           add_stack(game, object, kind, frame, object->body.size.y, false);
}

static Frame end_of_arm(Game *game, const GameObject *player, double blend) {
    const Motion motion = motion_of(game, player, blend);
    const GdlAppearance *arm = &game_syntax_of(player)->parts[motion.carrying_part]->appearance;
    const Frame body = turned(
        frame_at(game_blended_position(player, blend), 0, game_blended_look(player, blend).yaw),
        posed(player, 0));
    Frame frame = joint_of(player, &body, motion.carrying_part, motion);
    frame.origin = point_in(&frame, core_vec3(0, -arm->center.y * arm->scale, 0));
    return frame;
}

// In first person it is placed from the eye, and otherwise by the arm, or beside the player's body.
static bool add_item_in_hand(Game *game, const GamePlayer *holder, double blend,
                             bool is_first_person) {
    const GameObject *player = holder->object, *item = game_item_in_hand(game, holder);
    if (!player) return true;
    GdlString *stacked = item ? NULL : game_kind_in_hand(game, player);
    const int hand = hand_part(player);
    const bool is_bare = !item && !stacked;
    if (is_bare && (hand < 0 || !is_first_person || player->hidden_parts >> hand & 1)) return true;
    // Beside a player who has no body, it would hang in the air.
    if (!is_first_person && !player->kind->is_visible && !game_needs_figure(game, player))
        return true;
    if (!is_first_person && carrying_part(game, player) >= 0) {
        const Frame fist = end_of_arm(game, player, blend);
        return item ? add_object(game, item, fist, blend, false)
                    : add_stack(game, player, stacked, fist, HELD_VOXEL_SIZE, false);
    }
    GameLook look = game_blended_look(player, blend);
    const GdlString *word = game->catalog.words[GAME_WORD_GRIP];
    GdlDatum written = is_bare ? gdl_none()
                       : item
                           ? game_attribute(game, item, word)
                           : game_stack_attribute(game, (GameStack){stacked, 1, gdl_none()}, word);
    const bool is_voxel = stacked && !game_meaning(stacked)->item; // Bulky, so more to the side.
    CoreVec3 grip = written.type == GDL_TYPE_POSITION ? written.position
                    : is_voxel                        ? core_vec3(0.48, -0.36, -0.72)
                                                      : core_vec3(0.3, -0.3, -0.7);
    grip.y += BOB_HEIGHT * look.gait * core_sin_degrees(2 * look.stride);
    Frame frame = frame_at(game_blended_position(player, blend), player->pitch, look.yaw);
    if (is_first_person)
        frame = frame_at(game_camera(game, holder->number, blend, 0).position, player->pitch,
                         player->yaw);
    else
        grip = core_vec3(player->body.size.x / 2 + 0.1, 0, stacked ? STACK_AHEAD : grip.z);
    frame.origin = point_in(&frame, grip);
    if (item) return add_object(game, item, frame, blend, is_first_person);
    if (hand >= 0) frame = turned(frame, posed(player, hand + 1));
    return stacked ? add_stack(game, player, stacked, frame, HELD_VOXEL_SIZE, is_first_person)
                   : add_looks(game, player,
                               (CoreInstance){.is_held = true, .owner = player->id.number},
                               &game_syntax_of(player)->parts[hand]->appearance, &frame);
}

static bool add_figure(Game *game, const GameObject *player, double blend) {
    if (!player || !game_needs_figure(game, player)) return true;
    const GameFigure *figure = game_figure(game, player->player->number);
    const GameLook look = game_blended_look(player, blend);
    const double height = player->body.size.y >= 1 ? player->body.size.y : USUAL_HEIGHT;
    const double scale = height / GAME_FIGURE_HEIGHT;
    const CoreVec3 feet =
        core_vec3_subtract(game_blended_position(player, blend), player->kind->offset);
    const Frame frame = frame_at(feet, 0, look.yaw);
    const CoreInstance instance = {.flash =
                                       (float)game_fade(game, player->flash_end, GAME_FLASH_TICKS),
                                   .owner = player->id.number};
    for (int i = 0; figure && i < GAME_FIGURE_PARTS; i++) {
        const GameFigurePart *part = &figure->parts[i];
        const double pitch = part->follows_gaze ? player->pitch / 2
                             : part->carries && is_carrying(game, player)
                                 ? CARRYING_PITCH
                                 : part->swing * look.gait * core_sin_degrees(look.stride);
        Frame joint = turned(frame, core_vec3(pitch, 0, 0));
        joint.origin = point_in(&frame, core_vec3_scale(part->joint, scale));
        const GdlAppearance appearance = {
            .model = &part->model, .scale = scale, .center = part->pivot};
        if (!add_model(game, instance, &appearance, &joint)) return false;
    }
    return figure != NULL;
}

bool game_draw_object(Game *game, const GameObject *object, double blend) {
    // A wall that fell asleep part way through a turn is drawn where it is solid.
    bool is_frozen = object->body.is_static && !object->is_awake;
    Frame frame = frame_at(game_blended_position(object, blend), 0,
                           is_frozen ? object->yaw : game_blended_look(object, blend).yaw);
    return object->kind->shows_stack ? add_loose_stack(game, object, frame, blend)
                                     : add_object(game, object, frame, blend, false);
}

bool game_draw_list(Game *game, int viewer, double blend, GameDrawList *list) {
    const GameObject *player = game_player_object(game, viewer);
    bool is_first_person = player && game_is_first_person(game, player, blend);
    bool is_in_the_way = player && !is_first_person && game_is_camera_crowded(game, player, blend);
    game->view.instances.count = 0;
    bool is_listed =
        !player || is_in_the_way || add_item_in_hand(game, player->player, blend, is_first_person);
    for (int i = 0; is_listed && i < game->players.count; i++)
        if (game->players.at[i]->number != viewer)
            is_listed = add_item_in_hand(game, game->players.at[i], blend, false) &&
                        add_figure(game, game->players.at[i]->object, blend);
    for (int i = 0; is_listed && i < game->roster.awake.count; i++) {
        const GameObject *object = game->roster.awake.at[i];
        if (!(object->kind->is_visible || object->kind->shows_stack) ||
            object->level == GAME_CARRIED ||
            ((is_first_person || is_in_the_way) && object == player))
            continue;
        is_listed = game_draw_object(game, object, blend);
    }
    is_listed = is_listed && game_draw_clumps(game, blend) &&
                game_draw_particles(game, player, blend, is_first_person);
    *list = (GameDrawList){game->view.instances.at, .count = game->view.instances.count};
    return is_listed;
}

// Light is worked out again wherever a wall changes, so one counts only once it has come to rest.
static bool is_at_rest(const GameObject *object) {
    if (!object->is_awake) return true;
    for (int i = 0; object->poses && i <= game_syntax_of(object)->part_count; i++)
        if (!core_vec3_equal(object->poses[i].angles, object->poses[i].target)) return false;
    return core_vec3_equal(object->last_position, object->position) &&
           object->look.yaw == object->yaw;
}

bool game_draw_walls(Game *game) {
    int kept = game->view.instances.count;
    for (int i = 0; i < game->roster.placed.count; i++) {
        const GameObject *object = game->roster.placed.at[i];
        if (!game_is_fixed(object) || !object->kind->is_visible || !game_is_placed(game, object) ||
            !is_at_rest(object))
            continue;
        if (!add_object(game, object, frame_at(object->position, 0, object->yaw), 1, false))
            return false;
        for (int added = kept; added < game->view.instances.count; added++)
            if (game->view.instances.at[added].is_wall)
                game->view.instances.at[kept++] = game->view.instances.at[added];
        game->view.instances.count = kept;
    }
    return true;
}
