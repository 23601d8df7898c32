#include "tests/bench/embree/peer.h"

#include "core/os/clock.h"
#include "tests/bench/embree/rays.h"
#include "tests/bench/embree/scene.h"

#include <pmmintrin.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum { AVX2_DEVICE, NATIVE_DEVICE, DEVICES, KERNELS = 2, PIXELS = BENCH_WIDTH * BENCH_HEIGHT };

// After its trials, a mode goes on only while it takes at most so many times the best time.
enum { TRIALS = 2 };
#define CONTENDING 1.3

typedef struct {
    const char *isa;
    RTCDevice device;
    RTCScene scene;
    atomic_llong bytes;
} Device;

typedef struct {
    const Device *device;
    const BenchKernel *kernel;
    BenchCall call;
    double best_ms;
} Mode;

struct BenchPeer {
    Device devices[DEVICES];
    Mode modes[DEVICES * KERNELS * BENCH_CALLS];
    int mode_count, turn;
    CoreCell origin;
    size_t triangle_count;
    bool traces_sun;
    BenchPrimaryRays primary;
    BenchSunRays sun;
    float first_answers[PIXELS];
};

bool bench_depths_agree(double a, double b) { return a == b || fabs(a / b - 1) <= 1e-4; }

static bool count_bytes(void *total, ssize_t bytes, bool after) {
    (void)after;
    *(atomic_llong *)total += bytes;
    return true;
}

static bool check_device(const Device *device, CoreError *error) {
    enum RTCError code = rtcGetDeviceError(device->device);
    return code == RTC_ERROR_NONE ||
           core_fail(error, "Embree failed with error %d, for %s", (int)code, device->isa);
}

static bool start_device(Device *device, const char *isa, const char *settings, CoreError *error) {
    device->isa = isa;
    device->device = rtcNewDevice(settings);
    return device->device || core_fail(error, "Embree did not start with '%s'", settings);
}

static bool build_scene(BenchPeer *peer, Device *on, const BenchKernel *wide_kernel,
                        const BenchMesh *mesh, CoreError *error) {
    rtcSetDeviceMemoryMonitorFunction(on->device, count_bytes, &on->bytes);
    on->scene = bench_embree_scene(on->device, mesh, false);
    const BenchKernel *kernels[KERNELS] = {&bench_kernel_8_avx2, wide_kernel};
    for (int i = 0; i < KERNELS * BENCH_CALLS; i++)
        peer->modes[peer->mode_count++] =
            (Mode){on, kernels[i / BENCH_CALLS], (BenchCall)(i % BENCH_CALLS), INFINITY};
    return check_device(on, error);
}

// Where Embree has AVX-512, it may still trace eight rays faster when it is held to AVX2.
static bool build_scenes(BenchPeer *peer, const BenchMesh *mesh, CoreError *error) {
    peer->origin = mesh->origin;
    peer->triangle_count = 2 * mesh->count;
    Device *held = &peer->devices[AVX2_DEVICE], *native = &peer->devices[NATIVE_DEVICE];
    if (!start_device(held, "AVX2", "threads=1,isa=avx2", error) ||
        !start_device(native, "AVX-512", "threads=1", error) ||
        !build_scene(peer, held, &bench_kernel_16_avx2, mesh, error))
        return false;
    // Embree's own test is for all five extensions that this kernel is compiled with.
    return !rtcGetDeviceProperty(native->device, RTC_DEVICE_PROPERTY_NATIVE_RAY16_SUPPORTED) ||
           build_scene(peer, native, &bench_kernel_16_avx512, mesh, error);
}

BenchPeer *bench_peer_create(const CoreSource *source, CoreError *error) {
    BenchPeer *peer = calloc(1, sizeof *peer);
    BenchMesh mesh = {0};
    bool built = peer ? bench_mesh_build(&mesh, source, error) && build_scenes(peer, &mesh, error)
                      : core_fail_out_of_memory(error);
    free(mesh.quads);
    if (built) return peer;
    bench_peer_destroy(peer);
    return NULL;
}

void bench_peer_destroy(BenchPeer *peer) {
    if (!peer) return;
    for (Device *device = peer->devices; device < peer->devices + DEVICES; device++) {
        if (device->scene) rtcReleaseScene(device->scene);
        if (device->device) rtcReleaseDevice(device->device);
    }
    free(peer);
}

size_t bench_peer_triangles(const BenchPeer *peer) { return peer->triangle_count; }
size_t bench_peer_bytes(const BenchPeer *peer) { return (size_t)peer->devices[AVX2_DEVICE].bytes; }

static void time_mode(BenchPeer *peer, Mode *mode) {
    // Embree's manual asks for this, as denormals slow it down. Our own frames run without it.
    unsigned usual_rounding = _mm_getcsr();
    _mm_setcsr(usual_rounding | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
    double start = core_clock_seconds();
    if (peer->traces_sun)
        mode->kernel->trace_sun(mode->device->scene, mode->call, &peer->sun);
    else
        mode->kernel->trace_primary(mode->device->scene, mode->call, &peer->primary);
    double seconds = core_clock_seconds() - start;
    _mm_setcsr(usual_rounding);
    mode->best_ms = fmin(mode->best_ms, 1000 * seconds);
}

static BenchPeerBest describe(const Mode *mode) {
    static const char *const calls[BENCH_CALLS] = {[BENCH_STREAMS] = "streams",
                                                   [BENCH_COHERENT_PACKETS] = "coherent packets",
                                                   [BENCH_PLAIN_PACKETS] = "plain packets"};
    BenchPeerBest best = {.ms = mode->best_ms};
    (void)snprintf(best.mode, sizeof best.mode, "%d-ray %s, %s", mode->kernel->lanes,
                   calls[mode->call], mode->device->isa);
    return best;
}

BenchPeerBest bench_peer_best(const BenchPeer *peer) {
    const Mode *best = peer->modes;
    for (const Mode *mode = peer->modes; mode < peer->modes + peer->mode_count; mode++)
        if (mode->best_ms < best->best_ms) best = mode;
    return describe(best);
}

void bench_peer_trace(BenchPeer *peer) {
    double limit = CONTENDING * bench_peer_best(peer).ms;
    do peer->turn = (peer->turn + 1) % peer->mode_count;
    while (peer->modes[peer->turn].best_ms > limit);
    time_mode(peer, &peer->modes[peer->turn]);
}

static float answer(const BenchPeer *peer, int ray) {
    return peer->traces_sun ? peer->sun.lit[ray]
                            : peer->primary.depth[ray / BENCH_WIDTH][ray % BENCH_WIDTH];
}

// A mode that left out work would win, so each must give the first one's answers.
static bool try_mode(BenchPeer *peer, Mode *mode, int rays, CoreError *error) {
    memset(peer->primary.depth, 0, sizeof peer->primary.depth);
    memset(peer->sun.lit, UINT8_MAX, sizeof peer->sun.lit);
    time_mode(peer, mode);
    int agreeing = 0;
    for (int i = 0; i < rays; i++) {
        if (mode == peer->modes) peer->first_answers[i] = answer(peer, i);
        agreeing += bench_depths_agree(answer(peer, i), peer->first_answers[i]);
    }
    return check_device(mode->device, error) &&
           (100.0 * agreeing / rays >= BENCH_LEAST_PERCENT_AGREEING ||
            core_fail(error, "Embree gives other answers with %s", describe(mode).mode));
}

static bool try_modes(BenchPeer *peer, int rays, CoreError *error) {
    for (int i = 0; i < peer->mode_count; i++) peer->modes[i].best_ms = INFINITY;
    for (int i = 0; i < TRIALS * peer->mode_count; i++)
        if (!try_mode(peer, &peer->modes[i % peer->mode_count], rays, error)) return false;
    return true;
}

bool bench_peer_set_camera(BenchPeer *peer, const CoreCamera *camera, CoreError *error) {
    double pixel = core_camera_pixel_size(camera, BENCH_HEIGHT);
    BenchLens *lens = &peer->primary.lens;
    for (int axis = 0; axis < 3; axis++) {
        lens->eye[axis] = (float)(camera->position.at[axis] - peer->origin.at[axis]);
        lens->forward[axis] = (float)camera->forward.at[axis];
        lens->right[axis] = (float)(camera->right.at[axis] * pixel);
        lens->down[axis] = (float)(camera->up.at[axis] * -pixel);
    }
    peer->traces_sun = false;
    return try_modes(peer, PIXELS, error);
}

bool bench_peer_set_sun(BenchPeer *peer, const CoreVec3 *points, int count, CoreVec3 direction,
                        CoreError *error) {
    BenchSunRays *sun = &peer->sun;
    sun->batches = (count + BENCH_BATCH - 1) / BENCH_BATCH;
    for (int axis = 0; axis < 3; axis++) {
        sun->direction[axis] = (float)direction.at[axis];
        for (int i = 0; i < BENCH_BATCH * sun->batches; i++)
            sun->origins[i / BENCH_BATCH][axis][i % BENCH_BATCH] =
                (float)(points[core_min(i, count - 1)].at[axis] - peer->origin.at[axis]);
    }
    peer->traces_sun = true;
    return try_modes(peer, count, error);
}

double bench_peer_distance(const BenchPeer *peer, int x, int y) {
    CoreVec3 ray;
    for (int axis = 0; axis < 3; axis++)
        ray.at[axis] = bench_direction(&peer->primary.lens, axis, bench_from_middle(x, BENCH_WIDTH),
                                       bench_from_middle(y, BENCH_HEIGHT));
    return peer->primary.depth[y][x] * core_vec3_length(ray);
}

bool bench_peer_is_lit(const BenchPeer *peer, int point) { return peer->sun.lit[point]; }
