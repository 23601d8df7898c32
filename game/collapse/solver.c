// ODE's bodies and joints are made afresh for each step, in the order of the clumps, and its random
// seed is set. So it remembers nothing, and a loaded game goes on as the saved one would have.
#include "game/collapse/solver.h"

#include "core/base/list.h"
#include "game/collapse/collider.h"
#include "game/collapse/ode.h"
#include "game/physics/body.h"
#include "game/physics/current.h"

#include <assert.h>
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

typedef struct {
    GameClumpContact contact;
    const Body *body, *other; // NULL for the ground.
} Joint;

struct GameSolver {
    dThreadingImplementationID scheduler; // Its own, so that a step that fails spoils no other's.
    dWorldID world;
    dJointGroupID joints;
    Body bodies[GAME_MAX_MOVING_CLUMPS];
    GameContacts contacts;
    struct {
        Joint *at;
        int count, capacity;
    } planned;      // Found before ODE is called, since finding them may page objects in.
    bool is_broken; // ODE gave up part way, and what it holds is abandoned.
};

static void start_ode(void *context) {
    GameSolver *solver = context;
    if (!dInitODE2(0)) return;
    solver->scheduler = dThreadingAllocateSelfThreadedImplementation();
    if (!solver->scheduler) {
        dCloseODE();
        return;
    }
    solver->world = dWorldCreate();
    solver->joints = dJointGroupCreate(0);
    dWorldSetStepThreadingImplementation(
        solver->world, dThreadingImplementationGetFunctions(solver->scheduler), solver->scheduler);
    dWorldSetQuickStepNumIterations(solver->world, ITERATIONS);
    dWorldSetContactMaxCorrectingVel(solver->world, PARTING_SPEED);
    dWorldSetContactSurfaceLayer(solver->world, ALLOWED_OVERLAP);
    dWorldSetCFM(solver->world, 1e-5);
    // Or each body gets buffers from C++'s `new`, which aborts when memory runs out.
    dWorldSetAutoDisableAverageSamplesCount(solver->world, 0);
}

GameSolver *game_solver_create(void) {
    GameSolver *solver = calloc(1, sizeof *solver);
    if (solver && game_call_ode(start_ode, solver, &(CoreError){0}) && solver->world) return solver;
    free(solver);
    return NULL;
}

static void stop_ode(void *context) {
    GameSolver *solver = context;
    dJointGroupDestroy(solver->joints);
    dWorldDestroy(solver->world);
    dThreadingFreeImplementation(solver->scheduler);
    dCloseODE();
}

void game_solver_destroy(GameSolver *solver) {
    if (!solver) return;
    if (!solver->is_broken) game_call_ode(stop_ode, solver, &(CoreError){0});
    free(solver->planned.at);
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

static Body place_body(const GameClump *clump, CoreCell origin) {
    Body body = {NULL, game_cell_offset(clump->home, origin), clump->low, clump->high};
    body.low = core_vec3_add(body.low, body.home);
    body.high = core_vec3_add(body.high, body.home);
    return body;
}

static dBodyID make_body(dWorldID world, const GameClump *clump, CoreVec3 home) {
    dBodyID id = dBodyCreate(world);
    // The solver lets a heavy body crush a light one, so masses are drawn closer together.
    double weight = sqrt(clump->cell_count);
    const double(*inertia)[3] = clump->inertia;
    dMass mass;
    dMassSetParameters(&mass, weight, 0, 0, 0, weight * inertia[0][0], weight * inertia[1][1],
                       weight * inertia[2][2], weight * inertia[0][1], weight * inertia[0][2],
                       weight * inertia[1][2]);
    dBodySetMass(id, &mass);
    dBodySetGyroscopicMode(id, 0);
    CoreVec3 position = core_vec3_add(home, clump->pose.position);
    const double *turn = clump->pose.turn;
    dBodySetPosition(id, position.x, position.y, position.z);
    dBodySetQuaternion(id, (dQuaternion){turn[0], turn[1], turn[2], turn[3]});
    dBodySetLinearVel(id, clump->velocity.x, clump->velocity.y, clump->velocity.z);
    dBodySetAngularVel(id, clump->spin.x, clump->spin.y, clump->spin.z);
    return id;
}

static bool plan_joints(GameSolver *solver, const Body *body, const Body *other, int most) {
    game_thin_contacts(&solver->contacts, most);
    for (int i = 0; i < solver->contacts.count; i++)
        if (!CORE_APPEND(solver->planned, ((Joint){solver->contacts.at[i], body, other})))
            return false;
    return true;
}

static void make_joint(const GameSolver *solver, const Joint *joint) {
    dContact contact = {.surface = {.mode = dContactApprox1, .mu = FRICTION},
                        .geom.depth = joint->contact.depth};
    for (int axis = 0; axis < 3; axis++) {
        contact.geom.pos[axis] = joint->body->home.at[axis] + joint->contact.point.at[axis];
        contact.geom.normal[axis] = joint->contact.normal.at[axis];
    }
    dJointAttach(dJointCreateContact(solver->world, solver->joints, &contact), joint->body->id,
                 joint->other ? joint->other->id : NULL);
}

static bool meet_ground(GameSolver *solver, GameClump *clump, const Body *body,
                        GameTerrain *terrain, GameBodies objects) {
    const GameContacts *contacts = &solver->contacts;
    game_collide_with_cells(clump, terrain, &solver->contacts);
    for (uint32_t i = 0; i < objects.count; i++)
        if (game_stops_clumps(objects.at[i]))
            game_collide_with_body(clump, objects.at[i], &solver->contacts);
    clump->is_grounded = clump->is_touching = contacts->count > 0;
    clump->is_buried = contacts->buried > clump->surface_count / 4;
    if (!plan_joints(solver, body, NULL, CONTACTS_WITH_CELLS)) return false;
    clump->impact_speed = 0;
    for (const GameClumpContact *at = contacts->at; at < contacts->at + contacts->count; at++) {
        double speed = -core_vec3_dot(game_clump_velocity_at(clump, at->point), at->normal);
        if (speed <= clump->impact_speed) continue;
        clump->impact_speed = speed;
        clump->impact_point = at->point;
    }
    return true;
}

static bool overlap(const Body *a, const Body *b) {
    return a->low.y < b->high.y && b->low.y < a->high.y && a->low.x < b->high.x &&
           b->low.x < a->high.x && a->low.z < b->high.z && b->low.z < a->high.z;
}

static bool meet_each_other(GameSolver *solver, GameClump *clumps, int count) {
    for (int i = 0; i < count; i++)
        for (int j = i + 1; j < count; j++) {
            if (!overlap(&solver->bodies[i], &solver->bodies[j])) continue;
            int small = clumps[i].surface_count <= clumps[j].surface_count ? i : j;
            int large = i + j - small;
            game_collide_with_clump(&clumps[small], &clumps[large], &solver->contacts);
            if (solver->contacts.count == 0) continue;
            clumps[i].is_touching = clumps[j].is_touching = true;
            if (!plan_joints(solver, &solver->bodies[small], &solver->bodies[large],
                             CONTACTS_WITH_A_CLUMP))
                return false;
        }
    return true;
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
    const CoreVec3 current = game_current_in(terrain, core_box_cube(clump->home, 0));
    clump->velocity = core_vec3_add(core_vec3_scale(clump->velocity, 1 - LIQUID_LOSS),
                                    core_vec3_scale(current, LIQUID_LOSS));
    clump->spin = core_vec3_scale(clump->spin, 1 - LIQUID_LOSS);
}

typedef struct {
    GameSolver *solver;
    GameClump *clumps;
    int count;
    double gravity;
    bool is_done;
} Step;

static void step_ode(void *context) {
    Step *step = context;
    GameSolver *solver = step->solver;
    Body *bodies = solver->bodies;
    for (int i = 0; i < step->count; i++)
        bodies[i].id = make_body(solver->world, &step->clumps[i], bodies[i].home);
    for (int i = 0; i < solver->planned.count; i++) make_joint(solver, &solver->planned.at[i]);
    dWorldSetGravity(solver->world, 0, -step->gravity, 0);
    step->is_done = dWorldQuickStep(solver->world, 1.0 / GAME_STEPS_PER_SECOND);
    dJointGroupEmpty(solver->joints);
    for (int i = 0; i < step->count; i++) {
        if (step->is_done) read_body(&step->clumps[i], &bodies[i]);
        dBodyDestroy(bodies[i].id);
    }
}

bool game_solver_step(GameSolver *solver, GameClump *clumps, int count, GameTerrain *terrain,
                      GameBystanders bystanders, double gravity, CoreError *error) {
    assert(!solver->is_broken && count <= GAME_MAX_MOVING_CLUMPS);
    solver->planned.count = 0;
    for (int i = 0; i < count; i++) {
        limit_speeds(&clumps[i]);
        solver->bodies[i] = place_body(&clumps[i], clumps[0].home);
        if (!meet_ground(solver, &clumps[i], &solver->bodies[i], terrain,
                         game_bystanders_of(bystanders, &clumps[i], 1)))
            return core_fail_out_of_memory(error);
    }
    if (!meet_each_other(solver, clumps, count)) return core_fail_out_of_memory(error);
    Step step = {solver, clumps, count, gravity, false};
    solver->is_broken = !game_call_ode(step_ode, &step, error);
    if (solver->is_broken) return false;
    if (!step.is_done) return core_fail_out_of_memory(error);
    for (int i = 0; i < count; i++) slow_down(&clumps[i], terrain);
    return true;
}
