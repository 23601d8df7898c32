#include "app/window/flight.h"

#define DEGREES_A_SECOND 90.0
#define MAX_ELEVATION 89.9 // Straight up or down, a camera forgets which way it faces.
#define NOTCHES_TO_DOUBLE 3.0
#define EASING_HALF_LIFE 0.05 // Seconds for the velocity to get halfway to what the keys ask.
#define RESTING_FRACTION 0.01 // Of the speed. Any slower, and a coasting camera stops.
// While editing, flight is slower and keys start a turn gently, so that a tap can aim at one cell.
#define EDITING_PACE 0.25
#define SECONDS_TO_FULL_TURN 0.6
#define LN_2 0.6931471805599453

static double clamp_speed(double speed) {
    return core_clamp_real(speed, APP_FLIGHT_MIN_SPEED, APP_FLIGHT_MAX_SPEED);
}

double app_flight_model_speed(CoreBox extent) {
    double longest = 4;
    for (int axis = 0; axis < 3 && !core_box_is_empty(extent); axis++)
        longest = fmax(longest, (double)extent.high.at[axis] - extent.low.at[axis]);
    return clamp_speed(longest / 4);
}

AppFlight app_flight_start(CoreVec3 eye, CoreVec3 target, double fov, double speed) {
    AppFlight flight = {.position = eye, .speed = speed, .fov = fov, .eye = eye, .target = target};
    CoreVec3 forward = app_flight_camera(&flight).forward;
    double level = sqrt(forward.x * forward.x + forward.z * forward.z);
    flight.azimuth = level > 0 ? core_atan2_degrees(forward.x, -forward.z) : 0;
    flight.elevation =
        core_clamp_real(core_atan2_degrees(forward.y, level), -MAX_ELEVATION, MAX_ELEVATION);
    return flight;
}

CoreCamera app_flight_camera(const AppFlight *flight) {
    CoreVec3 direction = core_vec3_subtract(flight->target, flight->eye);
    return core_camera_towards(flight->eye, direction, flight->fov);
}

// The distance gone, in seconds of full speed, at a speed that rises evenly from 0.
static double ramp(double seconds) {
    double rising = fmin(seconds, SECONDS_TO_FULL_TURN);
    return seconds - rising + rising * rising / (2 * SECONDS_TO_FULL_TURN);
}

static double degrees_by_key(AppFlight *flight, const double *axes, double seconds) {
    double before = flight->turned_for;
    bool is_turning = axes[APP_AXIS_TURN] != 0 || axes[APP_AXIS_TILT] != 0;
    flight->turned_for = is_turning ? before + seconds : 0;
    if (axes[APP_AXIS_EDITING] > 0)
        seconds =
            EDITING_PACE * seconds + (1 - EDITING_PACE) * (ramp(before + seconds) - ramp(before));
    return DEGREES_A_SECOND * seconds;
}

static bool look(AppFlight *flight, const double *axes, double seconds) {
    // Through a long lens, the picture should slide no faster than through a normal one.
    double lens = fmin(flight->fov / CORE_DEFAULT_FOV, 1);
    double by_key = degrees_by_key(flight, axes, seconds);
    double turn = axes[APP_AXIS_MOUSE_X] * APP_DEGREES_A_MOUSE_COUNT + axes[APP_AXIS_TURN] * by_key;
    double tilt = axes[APP_AXIS_MOUSE_Y] * APP_DEGREES_A_MOUSE_COUNT + axes[APP_AXIS_TILT] * by_key;
    flight->azimuth = fmod(flight->azimuth + turn * lens, 360);
    flight->elevation =
        core_clamp_real(flight->elevation + tilt * lens, -MAX_ELEVATION, MAX_ELEVATION);
    return turn != 0 || tilt != 0;
}

static CoreVec3 wanted_velocity(const AppFlight *flight, const double *axes) {
    CoreVec3 forward = core_vec3_from_angles(flight->azimuth, flight->elevation);
    CoreVec3 right = core_vec3_from_angles(flight->azimuth + 90, 0);
    CoreVec3 way = core_vec3_add(core_vec3_scale(forward, axes[APP_AXIS_FORWARD]),
                                 core_vec3_scale(right, axes[APP_AXIS_RIGHT]));
    way.y += axes[APP_AXIS_UP];
    double speed = flight->speed * (1 + (APP_FLIGHT_BOOST - 1) * axes[APP_AXIS_BOOST]);
    if (axes[APP_AXIS_EDITING] > 0) speed *= EDITING_PACE;
    return core_vec3_scale(way, speed / fmax(core_vec3_length(way), 1));
}

static bool move(AppFlight *flight, const double *axes, double seconds) {
    CoreVec3 wanted = wanted_velocity(flight, axes);
    if (core_vec3_length(wanted) == 0 &&
        core_vec3_length(flight->velocity) < flight->speed * RESTING_FRACTION) {
        flight->velocity = core_vec3(0, 0, 0);
        return false;
    }
    // The gap to the wanted velocity decays exponentially, and is integrated exactly.
    double kept = core_exp2(-seconds / EASING_HALF_LIFE);
    for (int axis = 0; axis < 3; axis++) {
        double gap = flight->velocity.at[axis] - wanted.at[axis];
        double travel = wanted.at[axis] * seconds + gap * (1 - kept) * EASING_HALF_LIFE / LN_2;
        flight->velocity.at[axis] = wanted.at[axis] + gap * kept;
        flight->position.at[axis] += travel;
    }
    return true;
}

// To the nearest multiple of 1 / parts, so that a printed view is short as well as exact.
static double round_to(double value, double parts) { return round(value * parts) / parts; }

static void aim(AppFlight *flight) {
    CoreVec3 forward = core_vec3_from_angles(flight->azimuth, flight->elevation);
    for (int axis = 0; axis < 3; axis++) {
        // A cell short of the edge, so that the target is in the world too.
        flight->position.at[axis] =
            core_clamp_real(flight->position.at[axis], CORE_WORLD_MIN + 1, CORE_WORLD_MAX - 1);
        flight->eye.at[axis] = round_to(flight->position.at[axis], 1e4);
        flight->target.at[axis] = round_to(flight->eye.at[axis] + forward.at[axis], 1e6);
    }
}

bool app_flight_step(AppFlight *flight, const AppInput *input, double seconds) {
    double notches = input->values[APP_AXIS_SPEED];
    flight->speed = clamp_speed(flight->speed * core_exp2(notches / NOTCHES_TO_DOUBLE));
    bool has_turned = look(flight, input->values, seconds);
    bool has_moved = move(flight, input->values, seconds);
    if (has_turned || has_moved) aim(flight);
    return has_turned || has_moved;
}
