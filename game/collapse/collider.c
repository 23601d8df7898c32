// A ball less than a cell wide reaches only the eight cells round the corner that is nearest to it.
// Cell i of those is on the high side of x, y and z as bits 0, 1 and 2 of i say.
#include "game/collapse/collider.h"

#include "game/physics/block.h"

#define BALL_RADIUS 0.47  // Leaves play between clumps that were one piece.
#define NORMAL_WEIGHT 8.0 // Contacts at right angles differ as much as two 4 cells apart.
#define LEAST_DIFFERENCE 0.5

// Away from the cell that lies across the `axes` (as bits) from the ball.
static CoreVec3 away_from(CoreVec3 offset, unsigned axes) {
    return core_vec3(axes & 1 ? offset.x : 0, axes & 2 ? offset.y : 0, axes & 4 ? offset.z : 0);
}

static void add_contact(GameContacts *contacts, CoreVec3 centre, CoreVec3 normal, double depth) {
    if (contacts->count == GAME_MAX_CONTACTS) return;
    CoreVec3 point = core_vec3_subtract(centre, core_vec3_scale(normal, BALL_RADIUS));
    contacts->at[contacts->count++] = (GameClumpContact){point, normal, depth};
}

// The ball's centre is in a solid cell, and leaves it by the shortest way.
static void escape(GameContacts *contacts, CoreVec3 centre, CoreVec3 offset, unsigned own,
                   unsigned solid, CoreVec3 last_resort) {
    double shortest = 1;
    CoreVec3 way = last_resort;
    for (unsigned axes = 1; axes < 8; axes++) {
        double length = core_vec3_length(away_from(offset, axes));
        if (solid >> (own ^ axes) & 1 || length >= shortest) continue;
        shortest = length;
        way = away_from(core_vec3(own & 1 ? -1 : 1, own & 2 ? -1 : 1, own & 4 ? -1 : 1), axes);
    }
    contacts->buried += solid == UINT8_MAX;
    add_contact(contacts, centre, core_vec3_normalize(way), BALL_RADIUS + shortest);
}

// An edge or a corner counts only if no face beside it does, so that a flat floor has no seams.
static void touch(GameContacts *contacts, CoreVec3 centre, CoreVec3 corner, unsigned solid,
                  CoreVec3 last_resort) {
    static const uint8_t by_nearness[] = {1, 2, 4, 3, 5, 6, 7};
    static const uint8_t hidden_by[8] = {[3] = 0x06, [5] = 0x12, [6] = 0x14, [7] = 0x7e};
    CoreVec3 offset = core_vec3_subtract(centre, corner);
    unsigned own = (offset.x >= 0 ? 1U : 0) | (offset.y >= 0 ? 2U : 0) | (offset.z >= 0 ? 4U : 0);
    if (solid >> own & 1) {
        escape(contacts, centre, offset, own, solid, last_resort);
        return;
    }
    unsigned seen = 0;
    for (size_t i = 0; i < CORE_COUNT(by_nearness); i++) {
        unsigned axes = by_nearness[i];
        if (!(solid >> (own ^ axes) & 1)) continue;
        seen |= 1U << axes;
        CoreVec3 way = away_from(offset, axes);
        double square = core_vec3_dot(way, way);
        if (seen & hidden_by[axes] || square >= BALL_RADIUS * BALL_RADIUS) continue;
        double length = sqrt(square);
        CoreVec3 normal =
            length > 1e-9
                ? core_vec3_scale(way, 1 / length)
                : core_vec3_normalize(away_from(
                      core_vec3(own & 1 ? 1 : -1, own & 2 ? 1 : -1, own & 4 ? 1 : -1), axes));
        add_contact(contacts, centre, normal, BALL_RADIUS - length);
    }
}

static unsigned solid_round(GameTerrain *terrain, CoreCell corner) {
    CoreCell first = core_cell(corner.x - 1, corner.y - 1, corner.z - 1);
    if (!game_terrain_find(terrain, core_box_cube(first, 1), GAME_SOLID)) return 0;
    unsigned solid = 0;
    for (int i = 0; i < 8; i++) {
        CoreCell cell = core_cell(first.x + (i & 1), first.y + (i >> 1 & 1), first.z + (i >> 2));
        SvoMask cells =
            game_terrain_leaf(terrain, core_cell_align(cell, SVO_LEAF_LEVEL), GAME_SOLID);
        solid |= (unsigned)(cells >> svo_mask_index(cell.x & 3, cell.y & 3, cell.z & 3) & 1) << i;
    }
    return solid;
}

void game_collide_with_cells(const GameClump *clump, GameTerrain *terrain, GameContacts *contacts) {
    contacts->count = contacts->buried = 0;
    CoreBox box = {game_clump_cell_at(clump, clump->low),
                   game_clump_cell_at(clump, core_vec3_add(clump->high, core_vec3(1, 1, 1)))};
    if (!game_terrain_find(terrain, box, GAME_SOLID)) return;
    for (int i = 0; i < clump->surface_count; i++) {
        CoreVec3 centre = game_clump_point(clump, i);
        CoreCell corner =
            game_clump_cell_at(clump, core_vec3_add(centre, core_vec3(0.5, 0.5, 0.5)));
        unsigned solid = solid_round(terrain, corner);
        if (solid)
            touch(contacts, centre, game_cell_offset(corner, clump->home), solid,
                  core_vec3(0, 1, 0));
    }
}

// A ball leaves the box by the nearest face. The box counts as at least a cell thick, as a floor
// is, so that the fastest ball cannot get past its middle in one step.
void game_collide_with_body(const GameClump *clump, const GameBody *body, GameContacts *contacts) {
    const GameBlock block = game_block_of(body);
    CoreVec3 half = block.half;
    half.y = fmax(half.y, 0.5);
    CoreVec3 middle = core_vec3_subtract(
        core_vec3(block.centre.x, body->position.y, block.centre.z), core_cell_corner(clump->home));
    middle.y += body->size.y - half.y;
    for (int i = 0; i < clump->surface_count; i++) {
        CoreVec3 centre = game_clump_point(clump, i), normal = core_vec3(0, 0, 0);
        CoreVec3 offset = core_vec3_subtract(centre, middle), depth;
        if (body->is_turned) offset = game_block_to_own(&block, offset);
        int nearest = 0;
        for (int axis = 0; axis < 3; axis++) {
            depth.at[axis] = half.at[axis] + BALL_RADIUS - fabs(offset.at[axis]);
            if (depth.at[axis] < depth.at[nearest]) nearest = axis;
        }
        normal.at[nearest] = offset.at[nearest] < 0 ? -1 : 1;
        if (body->is_turned) normal = game_block_to_world(&block, normal);
        if (depth.at[nearest] > 0) add_contact(contacts, centre, normal, depth.at[nearest]);
    }
}

// Works in the other's model, and then turns the contacts back.
void game_collide_with_clump(const GameClump *clump, const GameClump *other,
                             GameContacts *contacts) {
    contacts->count = contacts->buried = 0;
    CoreVec3 other_position =
        core_vec3_add(other->pose.position, game_cell_offset(other->home, clump->home));
    CoreVec3 apart =
        game_turn_back(other->axes, core_vec3_subtract(clump->pose.position, other_position));
    CoreVec3 origin = core_vec3_add(other->centre, apart), axes[3];
    if (core_vec3_dot(apart, apart) == 0) apart.y = 1;
    for (int axis = 0; axis < 3; axis++)
        axes[axis] = game_turn_back(other->axes, clump->axes[axis]);
    CoreCell size = other->model.box.high;
    for (int i = 0; i < clump->surface_count; i++) {
        CoreVec3 centre = core_vec3_add(origin, game_turn_by(axes, clump->offsets[i]));
        // Adding a whole number first lets the conversion round down.
        const int shift = 4 * GAME_MAX_CLUMP_SIDE;
        int x = (int)(centre.x + (shift + 0.5)) - shift,
            y = (int)(centre.y + (shift + 0.5)) - shift,
            z = (int)(centre.z + (shift + 0.5)) - shift;
        if ((x | y | z | (size.x - x) | (size.y - y) | (size.z - z)) < 0) continue;
        unsigned solid = other->corners[game_clump_corner(other, x, y, z)];
        if (solid) touch(contacts, centre, core_vec3(x, y, z), solid, apart);
    }
    for (int i = 0; i < contacts->count; i++) {
        GameClumpContact *contact = &contacts->at[i];
        contact->normal = game_turn_by(other->axes, contact->normal);
        contact->point = core_vec3_add(
            other_position,
            game_turn_by(other->axes, core_vec3_subtract(contact->point, other->centre)));
    }
}

// From the nearest of the first `count`.
static double difference(const GameContacts *contacts, int count, const GameClumpContact *contact) {
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        CoreVec3 apart = core_vec3_subtract(contact->point, contacts->at[i].point);
        CoreVec3 turned = core_vec3_subtract(contact->normal, contacts->at[i].normal);
        double sum = core_vec3_dot(apart, apart) + NORMAL_WEIGHT * core_vec3_dot(turned, turned);
        if (sum < least) least = sum;
    }
    return least;
}

void game_thin_contacts(GameContacts *contacts, int most) {
    int kept = 0;
    for (; kept < core_min(most, contacts->count); kept++) {
        int best = kept;
        double best_score = 0;
        for (int i = kept; i < contacts->count; i++) {
            double score =
                kept ? difference(contacts, kept, &contacts->at[i]) : contacts->at[i].depth;
            if (score <= best_score) continue;
            best = i;
            best_score = score;
        }
        if (kept && best_score < LEAST_DIFFERENCE) break;
        GameClumpContact chosen = contacts->at[best];
        contacts->at[best] = contacts->at[kept];
        contacts->at[kept] = chosen;
    }
    contacts->count = kept;
}
