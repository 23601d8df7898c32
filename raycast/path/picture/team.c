#include "raycast/path/picture/team.h"

#include "core/os/memory.h"

#include <omp.h>
#include <stdlib.h>

static void *allocate_zeroed(size_t bytes) {
    void *memory = core_allocate_aligned(_Alignof(PathWorker), bytes);
    return memory ? memset(memory, 0, bytes) : NULL;
}

bool path_team_muster(PathTeam *team, const RenderTuning *tuning) {
    team->kernels = CORE_SIMD_PICK_WIDE(tuning->simd, path_kernels)();
    team->threads = render_thread_count(tuning->threads);
    team->host = tuning->host;
    team->stats = (RenderStats){.threads = team->threads};
    for (int thread = 0; thread < team->threads; thread++) {
        if (!team->chunks[thread]) team->chunks[thread] = allocate_zeroed(sizeof(PathChunk));
        if (!team->chunks[thread]) return false;
        if (team->workers[thread]) continue;
        PathWorker *worker = allocate_zeroed(sizeof *worker);
        if (!worker || !path_reader_open(&worker->tracer.reader, &team->map)) {
            if (worker) path_reader_close(&worker->tracer.reader);
            core_free_aligned(worker);
            return false;
        }
        team->workers[thread] = worker;
    }
    return true;
}

void path_team_free(PathTeam *team) {
    for (int thread = 0; thread < RENDER_MAX_THREADS; thread++) {
        PathWorker *worker = team->workers[thread];
        if (worker) path_reader_close(&worker->tracer.reader);
        if (worker) path_zone_set_free(&worker->zones_met);
        core_free_aligned(worker);
        core_free_aligned(team->chunks[thread]);
    }
    path_map_close(&team->map);
}

typedef struct {
    PathTask *task;
    void *context;
    bool *is_done;
    int count;
    atomic_int next, done;
    atomic_bool is_starved, is_cancelled;
} Job;

static void work(const PathTeam *team, PathWorker *worker, Job *job) {
    PathReader *reader = &worker->tracer.reader;
    reader->is_starved = false;
    while (!atomic_load(&job->is_starved) && !atomic_load(&job->is_cancelled)) {
        const int number = atomic_fetch_add(&job->next, 1);
        if (number >= job->count) return;
        if (job->is_done[number]) continue;
        job->task(worker, number, job->context);
        if (reader->is_starved) atomic_store(&job->is_starved, true);
        job->is_done[number] = !reader->is_starved;
        const int done = atomic_fetch_add(&job->done, job->is_done[number]);
        if (worker == team->workers[0] &&
            !core_progress(team->host, VXK_RENDERING, team->done + team->share * done / job->count))
            atomic_store(&job->is_cancelled, true);
    }
}

// When the store is full, it starts afresh for the tasks that are left.
static bool run_within_memory(PathTeam *team, Job *job, CoreError *error) {
    int threads = team->threads;
    for (bool is_fresh = false;; is_fresh = true) {
        const int before = atomic_load(&job->done);
        atomic_store(&job->next, 0);
        atomic_store(&job->is_starved, false);
#pragma omp parallel num_threads(threads)
        work(team, team->workers[omp_get_thread_num()], job);
        if (atomic_load(&job->is_cancelled))
            return core_fail_as(error, VXK_CANCELLED, "the picture was stopped early");
        if (atomic_load(&job->done) == job->count) return true;
        path_map_clear(&team->map);
        team->stats.restarts++;
        if (!is_fresh || atomic_load(&job->done) > before) continue;
        team->stats.over_budget = threads == 1;
        if (team->stats.over_budget)
            return core_fail_as(
                error, VXK_OVER_BUDGET,
                "the paths of one block of pixels need more memory than is allowed for the world");
        threads = 1; // Several blocks at once may be too many, where one is not.
    }
}

static bool take_counts(PathWorker *worker, RenderStats *stats) {
    const bool has_memory = !worker->lacks_memory;
    if (worker->frame->purpose == PATH_FOR_PICTURE) {
        stats->rays += worker->paths_started;
        stats->hits += worker->first_hits;
    }
    stats->sun_rays += worker->sun_rays;
    stats->nodes += worker->tracer.steps;
    stats->has_ripples |= worker->has_ripples;
    worker->paths_started = worker->first_hits = worker->sun_rays = worker->tracer.steps = 0;
    worker->lacks_memory = worker->has_ripples = false;
    return has_memory;
}

bool path_team_run(PathTeam *team, const PathFrame *frame, int count, PathTask *task, void *context,
                   CoreError *error) {
    Job job = {task, context, calloc((size_t)count + 1, sizeof(bool)), .count = count};
    if (!job.is_done) return core_fail_out_of_memory(error);
    for (int thread = 0; thread < team->threads; thread++) team->workers[thread]->frame = frame;
    bool is_done = run_within_memory(team, &job, error);
    for (int thread = 0; thread < team->threads; thread++)
        if (!take_counts(team->workers[thread], &team->stats) && is_done)
            is_done = core_fail_out_of_memory(error);
    free(job.is_done);
    team->done += team->share;
    return is_done;
}
