// ODE's bodies and joints are made afresh for each step, in the order of the clumps, and its random
// seed is set. So it remembers nothing, and a loaded game goes on as the saved one would have.
#include "game/collapse/solver.h"

#include "game/collapse/collider.h"
#include "game/physics/body.h"

#include <ode/ode.h>
#include <stdlib.h>

enum { ITERATIONS = 12, CONTACTS_WITH_CELLS = 6, CONTACTS_WITH_A_CLUMP = 3 };
#define FRICTION 0.6
#define PARTING_SPEED 4.0 // Of things that overlap.
#define ALLOWED_OVERLAP 0.02
// The shares of its speed that a clump loses in a step. Balls would roll for ever without the
// first.
#define ROLLING_LOSS 0.08 // For a radius of 1, and less for a larger clump.
#define GROUND_LOSS 0.02  // Of its spin, besides.
#define LIQUID_LOSS 0.06

typedef struct {
    dBodyID id;
    CoreVec3 home, low, high; // From the first clump's home.
} Body;

struct GameSolver {
    dWorldID world;
    dJointGroupID joints;
    Body bodies[GAME_MAX_MOVING_CLUMPS];
    GameContacts contacts;
};

void game_set_solver_allocator(void *(*allocate)(size_t size)) { dSetAllocHandler(allocate); }

GameSolver *game_solver_create(void) {
    GameSolver *solver = calloc(1, sizeof *solver);
    if (!solver || !dInitODE2(0)) {
        free(solver);
        return NULL;
    }
    solver->world = dWorldCreate();
    solver->joints = dJointGroupCreate(0);
    dWorldSetQuickStepNumIterations(solver->world, ITERATIONS);
    dWorldSetContactMaxCorrectingVel(solver->world, PARTING_SPEED);
    dWorldSetContactSurfaceLayer(solver->world, ALLOWED_OVERLAP);
    dWorldSetCFM(solver->world, 1e-5);
    // Or each body gets buffers from C++'s `new`, which aborts when memory runs out.
    dWorldSetAutoDisableAverageSamplesCount(solver->world, 0);
    return solver;
}

void game_solver_destroy(GameSolver *solver) {
    if (!solver) return;
    dJointGroupDestroy(solver->joints);
    dWorldDestroy(solver->world);
    dCloseODE();
    free(solver);
}

static CoreVec3 limited(CoreVec3 v, double most) {
    double length = core_vec3_length(v);
    return length > most ? core_vec3_scale(v, most / length) : v;
}

static void limit_speeds(GameClump *clump) {
    clump->velocity = limited(clump->velocity, GAME_MAX_CLUMP_SPEED);
    clump->spin = limited(clump->spin, GAME_MAX_CLUMP_RIM_SPEED / clump->radius);
}

static Body make_body(dWorldID world, const GameClump *clump, CoreCell origin) {
    Body body = {dBodyCreate(world), game_cell_offset(clump->home, origin), clump->low,
                 clump->high};
    body.low = core_vec3_add(body.low, body.home);
    body.high = core_vec3_add(body.high, body.home);
    // The solver lets a heavy body crush a light one, so masses are drawn closer together.
    double weight = sqrt(clump->cell_count);
    const double(*inertia)[3] = clump->inertia;
    dMass mass;
    dMassSetParameters(&mass, weight, 0, 0, 0, weight * inertia[0][0], weight * inertia[1][1],
                       weight * inertia[2][2], weight * inertia[0][1], weight * inertia[0][2],
                       weight * inertia[1][2]);
    dBodySetMass(body.id, &mass);
    dBodySetGyroscopicMode(body.id, 0);
    CoreVec3 position = core_vec3_add(body.home, clump->pose.position);
    const double *turn = clump->pose.turn;
    dBodySetPosition(body.id, position.x, position.y, position.z);
    dBodySetQuaternion(body.id, (dQuaternion){turn[0], turn[1], turn[2], turn[3]});
    dBodySetLinearVel(body.id, clump->velocity.x, clump->velocity.y, clump->velocity.z);
    dBodySetAngularVel(body.id, clump->spin.x, clump->spin.y, clump->spin.z);
    return body;
}

static void join(GameSolver *solver, const Body *body, dBodyID other, int most) {
    game_thin_contacts(&solver->contacts, most);
    for (int i = 0; i < solver->contacts.count; i++) {
        const GameContact *found = &solver->contacts.at[i];
        dContact contact = {.surface = {.mode = dContactApprox1, .mu = FRICTION},
                            .geom.depth = found->depth};
        for (int axis = 0; axis < 3; axis++) {
            contact.geom.pos[axis] = body->home.at[axis] + found->point.at[axis];
            contact.geom.normal[axis] = found->normal.at[axis];
        }
        dJointAttach(dJointCreateContact(solver->world, solver->joints, &contact), body->id, other);
    }
}

static void meet_ground(GameSolver *solver, GameClump *clump, const Body *body,
                        GameTerrain *terrain, GameBodies objects) {
    const GameContacts *contacts = &solver->contacts;
    game_collide_with_cells(clump, terrain, &solver->contacts);
    for (uint32_t i = 0; i < objects.count; i++)
        if (game_stops_clumps(objects.at[i]))
            game_collide_with_body(clump, objects.at[i], &solver->contacts);
    clump->is_grounded = clump->is_touching = contacts->count > 0;
    clump->is_buried = contacts->buried > clump->surface_count / 4;
    join(solver, body, NULL, CONTACTS_WITH_CELLS);
    clump->impact_speed = 0;
    for (const GameContact *at = contacts->at; at < contacts->at + contacts->count; at++) {
        double speed = -core_vec3_dot(game_clump_velocity_at(clump, at->point), at->normal);
        if (speed <= clump->impact_speed) continue;
        clump->impact_speed = speed;
        clump->impact_point = at->point;
    }
}

static bool overlap(const Body *a, const Body *b) {
    return a->low.y < b->high.y && b->low.y < a->high.y && a->low.x < b->high.x &&
           b->low.x < a->high.x && a->low.z < b->high.z && b->low.z < a->high.z;
}

static void meet_each_other(GameSolver *solver, GameClump *clumps, int count) {
    for (int i = 0; i < count; i++)
        for (int j = i + 1; j < count; j++) {
            if (!overlap(&solver->bodies[i], &solver->bodies[j])) continue;
            int small = clumps[i].surface_count <= clumps[j].surface_count ? i : j;
            int large = i + j - small;
            game_collide_with_clump(&clumps[small], &clumps[large], &solver->contacts);
            if (solver->contacts.count == 0) continue;
            clumps[i].is_touching = clumps[j].is_touching = true;
            join(solver, &solver->bodies[small], solver->bodies[large].id, CONTACTS_WITH_A_CLUMP);
        }
}

static CoreVec3 vector_of(const dReal *v) { return core_vec3(v[0], v[1], v[2]); }

static void read_body(GameClump *clump, const Body *body) {
    clump->last_pose = clump->pose;
    clump->velocity = vector_of(dBodyGetLinearVel(body->id));
    clump->spin = vector_of(dBodyGetAngularVel(body->id));
    for (int i = 0; i < 4; i++) clump->pose.turn[i] = dBodyGetQuaternion(body->id)[i];
    limit_speeds(clump);
    // ODE's own position has the rounding of one that may be far from the first clump.
    CoreVec3 position = core_vec3_add(
        clump->pose.position, core_vec3_scale(clump->velocity, 1.0 / GAME_STEPS_PER_SECOND));
    CoreCell home = game_clump_cell_at(clump, position);
    CoreVec3 shift = game_cell_offset(home, clump->home);
    clump->home = home;
    clump->pose.position = core_vec3_subtract(position, shift);
    clump->last_pose.position = core_vec3_subtract(clump->last_pose.position, shift);
    clump->impact_point = core_vec3_subtract(clump->impact_point, shift);
    game_clump_refresh(clump);
}

static void slow_down(GameClump *clump, GameTerrain *terrain) {
    if (clump->is_touching)
        clump->spin =
            core_vec3_scale(clump->spin, 1 - ROLLING_LOSS / (clump->radius * clump->radius));
    if (clump->is_grounded) clump->spin = core_vec3_scale(clump->spin, 1 - GROUND_LOSS);
    if (!game_terrain_find(terrain, core_box_cube(clump->home, 0), GAME_LIQUID)) return;
    clump->velocity = core_vec3_scale(clump->velocity, 1 - LIQUID_LOSS);
    clump->spin = core_vec3_scale(clump->spin, 1 - LIQUID_LOSS);
}

bool game_solver_step(GameSolver *solver, GameClump *clumps, int count, GameTerrain *terrain,
                      GameBystanders bystanders, double gravity) {
    for (int i = 0; i < count; i++) {
        limit_speeds(&clumps[i]);
        solver->bodies[i] = make_body(solver->world, &clumps[i], clumps[0].home);
        meet_ground(solver, &clumps[i], &solver->bodies[i], terrain,
                    game_bystanders_of(bystanders, &clumps[i], 1));
    }
    meet_each_other(solver, clumps, count);
    dWorldSetGravity(solver->world, 0, -gravity, 0);
    dRandSetSeed(0);
    bool has_stepped = dWorldQuickStep(solver->world, 1.0 / GAME_STEPS_PER_SECOND);
    dJointGroupEmpty(solver->joints);
    for (int i = 0; i < count; i++) {
        if (has_stepped) {
            read_body(&clumps[i], &solver->bodies[i]);
            slow_down(&clumps[i], terrain);
        }
        dBodyDestroy(solver->bodies[i].id);
    }
    return has_stepped;
}
