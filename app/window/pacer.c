#include "app/window/pacer.h"

#include "app/window/spread.h"

static const double SCALES[] = {1, 1, 0.85, 0.72, 0.6, 0.5, 0.42, 0.35};
enum { WHOLE_STEP, REUSING_STEP, LAST_STEP = CORE_COUNT(SCALES) - 1 };

// What a frame with reuse costs, of a whole one. It is often less, but a guess that is too high
// costs only a trial, where one too low would keep from whole frames that fit.
#define REUSE_SHARE 0.55
// Each step shows, so it takes a clear reason. These are shares of the time that there is.
#define TOO_SLOW 1.1
#define ROOM_TO_GROW 0.85
#define ROOM_FOR_WHOLE 0.95
enum { ROOMY_ROUNDS = 3, TRIAL_ROUNDS = 8, MOST_DOUBLINGS = 6 };
// A round of slow frames ends early.
#define LONGEST_ROUND 0.35
enum { FEWEST_FRAMES = 5 };
// A spell of building new land soon passes, so its frames count for less, unless it goes on.
#define GROWING_WEIGHT 0.5
enum { LONGEST_GROWTH = 120 };

bool app_pacer_reuses(const AppPacer *pacer) { return pacer->step > WHOLE_STEP; }
double app_pacer_scale(const AppPacer *pacer) { return SCALES[pacer->step]; }

// Of a whole frame at full size.
static double share(int step, bool reuses) {
    double scale = SCALES[core_clamp(step, 0, LAST_STEP)];
    return scale * scale * (reuses ? REUSE_SHARE : 1);
}

static double cost(int step, const AppPacedFrame *frame) {
    return share(step, frame->may_reuse && step > WHOLE_STEP);
}

// `load` is the time of a whole frame at full size, as a share of the time that there is.
static bool step_down(AppPacer *pacer, double load, const AppPacedFrame *frame) {
    int first = pacer->step;
    if (load * cost(first, frame) <= TOO_SLOW) return false;
    // What reuse saves is only a guess until it has been tried.
    bool may_shrink = frame->may_shrink && !(frame->may_reuse && first == WHOLE_STEP);
    while (pacer->step < (may_shrink ? LAST_STEP : REUSING_STEP) &&
           load * cost(pacer->step, frame) > 1)
        pacer->step++;
    return pacer->step > first;
}

static bool has_room(const AppPacer *pacer, double load, const AppPacedFrame *frame) {
    if (pacer->step == WHOLE_STEP || pacer->discounted_count > pacer->count / 2) return false;
    if (pacer->step > REUSING_STEP) return load * cost(pacer->step - 1, frame) < ROOM_TO_GROW;
    // A resting view may cost next to nothing, whatever a moving one would.
    return pacer->resting_count <= pacer->count / 2 && load < ROOM_FOR_WHOLE;
}

static void decide(AppPacer *pacer, const AppPacedFrame *frame) {
    // A stall, such as a reload, does not move a median.
    double period = 1.0 / pacer->rate, rest = app_spread_of(pacer->others, pacer->count).median;
    // Where the rest takes most of a frame, a tiny picture would gain little.
    double room = fmax(period - rest, fmax(period, rest) / 2);
    double load = app_spread_of(pacer->wholes, pacer->count).median / room;
    if (step_down(pacer, load, frame)) {
        if (pacer->trial_rounds > 0 && pacer->failed_trials < MOST_DOUBLINGS)
            pacer->failed_trials++;
        pacer->trial_rounds = pacer->roomy_rounds = 0;
        return;
    }
    if (pacer->trial_rounds > 0 && --pacer->trial_rounds == 0) pacer->failed_trials = 0;
    pacer->roomy_rounds = has_room(pacer, load, frame) ? pacer->roomy_rounds + 1 : 0;
    if (pacer->roomy_rounds < ROOMY_ROUNDS << pacer->failed_trials) return;
    do pacer->step--;
    while (pacer->step > REUSING_STEP && has_room(pacer, load, frame));
    pacer->trial_rounds = TRIAL_ROUNDS;
}

void app_pacer_add(AppPacer *pacer, AppPacedFrame frame) {
    if (!frame.may_shrink) pacer->step = core_min(pacer->step, REUSING_STEP);
    pacer->growing_frames =
        frame.is_growing ? core_min(pacer->growing_frames + 1, LONGEST_GROWTH) : 0;
    double weight = frame.is_growing && pacer->growing_frames < LONGEST_GROWTH ? GROWING_WEIGHT : 1;
    pacer->wholes[pacer->count] =
        weight * frame.render / share(pacer->step, frame.drawing != RENDER_DRAW_WHOLE);
    pacer->others[pacer->count++] = frame.other;
    pacer->resting_count += frame.drawing == RENDER_DRAW_RESTING;
    pacer->discounted_count += weight < 1;
    pacer->seconds += frame.render + frame.other;
    bool is_long = pacer->count >= FEWEST_FRAMES && pacer->seconds > LONGEST_ROUND;
    if (pacer->count < APP_PACER_FRAMES && !is_long) return;
    decide(pacer, &frame);
    pacer->count = pacer->resting_count = pacer->discounted_count = 0;
    pacer->seconds = 0;
}
