#include "tests/bench/embree/scattered.h"

#include "core/os/clock.h"
#include "tests/bench/embree/scene.h"

#include <pmmintrin.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum { SINGLE, SINGLES, EIGHT, SIXTEEN, PACKETS, COHERENT_PACKETS, CALLS } Call;
enum { DEVICES = 2, SCENES = 2 * DEVICES };
_Static_assert(SCENES *CALLS == BENCH_SCATTERED_MODES, "each scene has each call");

// The fields of a record, each of which has a word for each of its rays.
enum { ORIGIN = 0, DIRECTION = 4, FAR = 8, MASK = 9, GEOMETRY = 18, FIELDS = 20 };
_Static_assert(sizeof(struct RTCRayHit16) == sizeof(float) * 16 * FIELDS, "as in Embree 3");

struct BenchScattered {
    union {
        struct RTCRayHit singles[PATH_BATCH];
        struct RTCRayHit8 eights[PATH_BATCH / 8];
        struct RTCRayHit16 sixteens[PATH_BATCH / 16];
        float words[PATH_BATCH * FIELDS];
    };
    RTCDevice devices[DEVICES];
    RTCScene scenes[SCENES];
    CoreCell offset; // From the mesh's origin to the anchor.
};

static bool build_scenes(BenchScattered *peer, const BenchMesh *mesh, CoreError *error) {
    static const char *const settings[DEVICES] = {"threads=1,isa=avx2",
                                                  "threads=1,frequency_level=simd512"};
    for (int scene = 0; scene < SCENES; scene++) {
        RTCDevice *device = &peer->devices[scene / 2];
        if (!*device) *device = rtcNewDevice(settings[scene / 2]);
        if (*device) peer->scenes[scene] = bench_embree_scene(*device, mesh, scene & 1);
        if (!*device || rtcGetDeviceError(*device) != RTC_ERROR_NONE)
            return core_fail(error, "Embree failed with '%s'", settings[scene / 2]);
    }
    return true;
}

BenchScattered *bench_scattered_create(const CoreSource *source, CoreCell anchor,
                                       CoreError *error) {
    BenchScattered *peer = aligned_alloc(_Alignof(BenchScattered), sizeof *peer);
    if (peer) memset(peer, 0, sizeof *peer);
    BenchMesh mesh = {0};
    const bool is_built =
        peer ? bench_mesh_build(&mesh, source, error) && build_scenes(peer, &mesh, error)
             : core_fail_out_of_memory(error);
    free(mesh.quads);
    if (peer && is_built) {
        peer->offset = core_cell_subtract(anchor, mesh.origin);
        return peer;
    }
    bench_scattered_destroy(peer);
    return NULL;
}

void bench_scattered_destroy(BenchScattered *peer) {
    for (int scene = 0; peer && scene < SCENES; scene++)
        if (peer->scenes[scene]) rtcReleaseScene(peer->scenes[scene]);
    for (int device = 0; peer && device < DEVICES; device++)
        if (peer->devices[device]) rtcReleaseDevice(peer->devices[device]);
    free(peer);
}

static float *field_of(BenchScattered *peer, Call call, int ray, int field) {
    const int lanes = call < EIGHT ? 1 : call == EIGHT ? 8 : 16;
    return &peer->words[(ray / lanes * FIELDS + field) * lanes + ray % lanes];
}

static void intersect(BenchScattered *peer, RTCScene scene, Call call) {
    static const _Alignas(64) int valid[16] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                               -1, -1, -1, -1, -1, -1, -1, -1};
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    if (call == COHERENT_PACKETS) context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    for (int i = 0; call == SINGLE && i < PATH_BATCH; i++)
        rtcIntersect1(scene, &context, &peer->singles[i]);
    for (int i = 0; call == EIGHT && i < PATH_BATCH / 8; i++)
        rtcIntersect8(valid, scene, &context, &peer->eights[i]);
    for (int i = 0; call == SIXTEEN && i < PATH_BATCH / 16; i++)
        rtcIntersect16(valid, scene, &context, &peer->sixteens[i]);
    if (call == SINGLES)
        rtcIntersect1M(scene, &context, peer->singles, PATH_BATCH, sizeof *peer->singles);
    if (call >= PACKETS)
        rtcIntersectNM(scene, &context, (struct RTCRayHitN *)peer->sixteens, 16, PATH_BATCH / 16,
                       sizeof *peer->sixteens);
}

double bench_scattered_trace(BenchScattered *peer, int mode, const PathRays *rays, float *times) {
    const Call call = (Call)(mode % CALLS);
    memset(peer->words, 0, sizeof peer->words);
    for (int ray = 0; ray < PATH_BATCH; ray++) {
        for (int axis = 0; axis < 3; axis++) {
            *field_of(peer, call, ray, ORIGIN + axis) =
                rays->origin[axis][ray] + (float)peer->offset.at[axis];
            *field_of(peer, call, ray, DIRECTION + axis) = rays->direction[axis][ray];
        }
        *field_of(peer, call, ray, FAR) = INFINITY;
        memset(field_of(peer, call, ray, MASK), UINT8_MAX, sizeof(float));
        memset(field_of(peer, call, ray, GEOMETRY), UINT8_MAX, sizeof(float));
    }
    // Embree's manual asks for this, as denormals slow it down.
    const unsigned usual_rounding = _mm_getcsr();
    _mm_setcsr(usual_rounding | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
    const double start = core_clock_seconds();
    intersect(peer, peer->scenes[mode / CALLS], call);
    const double seconds = core_clock_seconds() - start;
    _mm_setcsr(usual_rounding);
    for (int ray = 0; ray < PATH_BATCH; ray++) times[ray] = *field_of(peer, call, ray, FAR);
    return seconds;
}

void bench_scattered_describe(int mode, char *text, size_t size) {
    static const char *const calls[CALLS] = {"single rays",        "streams of rays",
                                             "8-ray packets",      "16-ray packets",
                                             "streams of packets", "coherent streams"};
    (void)snprintf(text, size, "%s, %s, %s", calls[mode % CALLS],
                   mode / CALLS & 1 ? "quads" : "triangles", mode / CALLS / 2 ? "native" : "AVX2");
}
