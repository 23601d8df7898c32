#include "app/window/hosting/deputy.h"

#include "core/os/clock.h"
#include "core/os/thread.h"
#include "game/state/options.h"

#include <math.h>
#include <stdlib.h>

#define PATIENCE (1.25 * GAME_TICK_SECONDS) // A window that keeps up with the game needs no help.
#define LEAST_REST                                                                                 \
    0.25 // Of the time that it worked, so that a game too slow to play is still seen.

struct AppDeputy {
    AppDuty duty;
    AppSteadySource *source;
    CoreThread thread;
    CoreMutex game; // It guards the rest too.
    double served_until, due;
    bool should_stop;
};

static void serve(AppDeputy *deputy, double now) {
    app_steady_source_bar(deputy->source);
    const double wait = deputy->duty.serve(deputy->duty.context, now - deputy->served_until);
    app_steady_source_unbar(deputy->source);
    const double end = core_clock_seconds();
    deputy->served_until = now;
    deputy->due = fmax(now + wait, end + LEAST_REST * (end - now));
}

static void *run(void *argument) {
    AppDeputy *deputy = argument;
    core_mutex_lock(&deputy->game);
    while (!deputy->should_stop) {
        const double now = core_clock_seconds();
        if (now >= deputy->due) serve(deputy, now);
        const double due = deputy->due;
        core_mutex_unlock(&deputy->game);
        core_clock_sleep(due - core_clock_seconds());
        core_mutex_lock(&deputy->game);
    }
    core_mutex_unlock(&deputy->game);
    return NULL;
}

static void destroy(AppDeputy *deputy) {
    app_steady_source_destroy(deputy->source);
    core_mutex_destroy(&deputy->game);
    free(deputy);
}

AppDeputy *app_deputy_start(AppDuty duty, CoreError *error) {
    AppDeputy *deputy = malloc(sizeof *deputy);
    if (!deputy) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    *deputy = (AppDeputy){duty, .source = app_steady_source_create()};
    core_mutex_init(&deputy->game);
    app_deputy_reclaim(deputy);
    app_deputy_relieve(deputy, core_clock_seconds());
    if (deputy->source && core_thread_start(&deputy->thread, run, deputy)) return deputy;
    app_deputy_lend(deputy);
    destroy(deputy);
    core_fail_as(error, VXK_NO_MEMORY, "there is no room for a thread to serve the guests");
    return NULL;
}

AppSteadySource *app_deputy_source(const AppDeputy *deputy) { return deputy->source; }

void app_deputy_stop(AppDeputy *deputy) {
    if (!deputy) return;
    deputy->should_stop = true;
    app_deputy_lend(deputy);
    core_thread_join(deputy->thread);
    destroy(deputy);
}

void app_deputy_relieve(AppDeputy *deputy, double now) {
    if (!deputy) return;
    deputy->served_until = now;
    deputy->due = now + PATIENCE;
}

void app_deputy_lend(AppDeputy *deputy) {
    if (deputy) core_mutex_unlock(&deputy->game);
}

void app_deputy_reclaim(AppDeputy *deputy) {
    if (deputy) core_mutex_lock(&deputy->game);
}
