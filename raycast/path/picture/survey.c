#include "raycast/path/picture/survey.h"

#include <stdlib.h>

enum {
    LAMP_BATCHES = 128,
    // The cache learns from one path for so many of the picture's, within limits.
    PATHS_A_LESSON = 12,
    USUAL_SAMPLES = 24, // Of a pixel, if the view leaves them open.
    FEWEST_BATCHES = 32,
    MOST_BATCHES = 4096,
    BATCHES_AT_ONCE = 128,
    MOST_ROUNDS = 12,
    SMALL_PICTURES_BATCHES = 1024, // They may go on to so many, however many rounds that is.
};
// With no number of samples given, the cache goes on learning until its mean is so sure.
#define MOST_DOUBT 0.0025

// The picture as large blocks, each traced some number of times over.
typedef struct {
    const PathKernels *kernels;
    int stride, columns, rows, batches;
    int first;          // Of the batches that are being traced.
    int round;          // How often all were traced before.
    PathPatch *patches; // Theirs, or NULL.
} Survey;

static Survey plan(const PathTeam *team, const RenderView *view, int batches) {
    Survey survey = {team->kernels, .stride = 0};
    do {
        const int side = ++survey.stride * PATH_BLOCK_SIDE;
        survey.columns = (view->width + side - 1) / side;
        survey.rows = (view->height + side - 1) / side;
    } while (survey.columns * survey.rows > batches);
    survey.batches = batches - batches % (survey.columns * survey.rows);
    return survey;
}

static void trace_batch(PathWorker *worker, int number, void *context) {
    const Survey *survey = context;
    const int batch = survey->first + number, side = survey->stride * PATH_BLOCK_SIDE;
    const int repeats = survey->batches / (survey->columns * survey->rows), block = batch / repeats;
    survey->kernels->survey_block(
        worker, block % survey->columns * side, block / survey->columns * side, survey->stride,
        (survey->round * repeats + batch % repeats) * PATH_BATCH_SAMPLES,
        survey->patches ? survey->patches + (size_t)number * PATH_BATCH : NULL);
}

typedef struct {
    PathZoneName name;
    double distance;
} Visit;

static int compare_visits(const void *first, const void *second) {
    const Visit *a = first, *b = second;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    return core_cell_compare(a->name.origin, b->name.origin);
}

typedef struct {
    PathFrame *frame;
    Visit *visits;
    int count, next;
} Listing;

// One at a time, so that the lamps come in order.
static void list_lamps(PathWorker *worker, int number, void *context) {
    Listing *listing = context;
    PathFrame *frame = listing->frame;
    (void)number;
    const PathZone *zone =
        path_map_zone(&worker->tracer.reader, listing->visits[listing->next].name.origin);
    if (zone && !worker->tracer.reader.is_starved)
        worker->lacks_memory |=
            !path_lamps_add_zone(&frame->lamps, frame->map, zone, frame->finishes);
}

// The nearest first, in case the list fills.
static bool list_zones_met(PathTeam *team, PathFrame *frame, CoreError *error) {
    PathZoneSet *met = &team->workers[0]->zones_met;
    for (int thread = 1; thread < team->threads; thread++)
        for (int index = 0; index < team->workers[thread]->zones_met.count; index++)
            if (!path_zone_set_add(met, team->workers[thread]->zones_met.at[index]))
                return core_fail_out_of_memory(error);
    Listing listing = {frame, calloc((size_t)met->count + 1, sizeof(Visit)), .count = met->count};
    if (!listing.visits) return core_fail_out_of_memory(error);
    for (int index = 0; index < met->count; index++)
        listing.visits[index] =
            (Visit){met->at[index], core_vec3_length(core_cell_corner(core_cell_subtract(
                                        met->at[index].origin, frame->map->anchor)))};
    qsort(listing.visits, (size_t)listing.count, sizeof(Visit), compare_visits);
    bool is_listed = true;
    for (; is_listed && listing.next < listing.count; listing.next++)
        is_listed = path_team_run(team, frame, 1, list_lamps, &listing, error);
    free(listing.visits);
    return is_listed;
}

bool path_survey_lamps(PathTeam *team, PathFrame *frame, CoreError *error) {
    if (!(frame->finishes->traits & PATH_GLOWS)) return true;
    const PathMap *map = frame->map;
    team->share = 0;
    if (path_map_is_whole(map)) {
        if (!path_lamps_add_zone(&frame->lamps, map, path_zone_at(&map->store, map->whole),
                                 frame->finishes))
            return core_fail_out_of_memory(error);
    } else {
        for (int thread = 0; thread < team->threads; thread++)
            path_zone_set_free(&team->workers[thread]->zones_met);
        Survey survey = plan(team, &frame->options.view, LAMP_BATCHES);
        frame->purpose = PATH_FOR_ZONES;
        if (!path_team_run(team, frame, survey.batches, trace_batch, &survey, error) ||
            !list_zones_met(team, frame, error))
            return false;
    }
    return path_lamps_cluster(&frame->lamps, frame->finishes) || core_fail_out_of_memory(error);
}

static bool learn(PathTeam *team, PathFrame *frame, Survey *survey, double share,
                  CoreError *error) {
    for (survey->first = 0; survey->first < survey->batches; survey->first += BATCHES_AT_ONCE) {
        const int count = core_min(survey->batches - survey->first, BATCHES_AT_ONCE);
        team->share = share * count / survey->batches;
        if (!path_team_run(team, frame, count, trace_batch, survey, error)) return false;
        if (!path_cache_learn(&frame->cache, survey->patches, (size_t)count * PATH_BATCH))
            return core_fail_out_of_memory(error);
    }
    return true;
}

bool path_survey_light(PathTeam *team, PathFrame *frame, double share, CoreError *error) {
    const RenderView *view = &frame->options.view;
    const double paths = (double)view->width * view->height *
                         (view->samples ? view->samples * view->samples : USUAL_SAMPLES);
    Survey survey = plan(
        team, view,
        (int)core_clamp_real(paths / (PATHS_A_LESSON * PATH_BATCH), FEWEST_BATCHES, MOST_BATCHES));
    survey.patches = malloc((size_t)BATCHES_AT_ONCE * PATH_BATCH * sizeof *survey.patches);
    frame->purpose = PATH_FOR_CACHE;
    bool is_learnt = survey.patches || core_fail_out_of_memory(error);
    is_learnt = is_learnt && learn(team, frame, &survey, share, error);
    while (is_learnt && !view->samples &&
           ++survey.round < core_max(MOST_ROUNDS, SMALL_PICTURES_BATCHES / survey.batches) &&
           path_cache_doubt(&frame->cache) > MOST_DOUBT)
        is_learnt = learn(team, frame, &survey, 0, error);
    free(survey.patches);
    return is_learnt && (path_cache_finish(&frame->cache) || core_fail_out_of_memory(error));
}
