// CMakeLists.txt sets LANES, the rays in a packet, and KERNEL, this copy's name.
#include "tests/bench/embree/rays.h"

#if LANES == 16
typedef struct RTCRayHit16 HitPacket;
typedef struct RTCRay16 Packet;
#define INTERSECT rtcIntersect16
#define OCCLUDED rtcOccluded16
#else
typedef struct RTCRayHit8 HitPacket;
typedef struct RTCRay8 Packet;
#define INTERSECT rtcIntersect8
#define OCCLUDED rtcOccluded8
#endif

// A batch is an 8x4 patch of pixels, in packets of 4x2 or 4x4. Patches go down a band of 16 rows
// and then across, which is kind to caches.
enum { PACKETS = BENCH_BATCH / LANES, ROWS = LANES / 4 };
enum { PATCH_WIDTH = 8, PATCH_HEIGHT = 4, BAND_HEIGHT = 16 };
_Static_assert(BENCH_WIDTH % PATCH_WIDTH == 0 && BENCH_HEIGHT % BAND_HEIGHT == 0,
               "patches must tile the picture");

static const _Alignas(64) int ALL_LANES[16] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                               -1, -1, -1, -1, -1, -1, -1, -1};

static struct RTCIntersectContext context_for(BenchCall call) {
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    if (call != BENCH_PLAIN_PACKETS) context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    return context;
}

// The compiler turns this loop, and those like it, into one vector store for each field.
static inline void leave_unbounded(Packet *packet) {
    for (int i = 0; i < LANES; i++) {
        packet->tnear[i] = packet->time[i] = 0;
        packet->tfar[i] = INFINITY;
        packet->mask[i] = ~0U;
        packet->flags[i] = 0;
    }
}

static inline void aim(HitPacket *restrict packet, const BenchLens *restrict lens, int left,
                       int top) {
    static const float lane_x[16] = {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
    static const float lane_y[16] = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
    float x0 = bench_from_middle(left, BENCH_WIDTH), y0 = bench_from_middle(top, BENCH_HEIGHT);
    for (int i = 0; i < LANES; i++) {
        float x = x0 + lane_x[i], y = y0 + lane_y[i];
        packet->ray.org_x[i] = lens->eye[0];
        packet->ray.org_y[i] = lens->eye[1];
        packet->ray.org_z[i] = lens->eye[2];
        packet->ray.dir_x[i] = bench_direction(lens, 0, x, y);
        packet->ray.dir_y[i] = bench_direction(lens, 1, x, y);
        packet->ray.dir_z[i] = bench_direction(lens, 2, x, y);
        packet->hit.geomID[i] = packet->hit.primID[i] = RTC_INVALID_GEOMETRY_ID;
    }
    leave_unbounded(&packet->ray);
}

static inline void keep_hits(BenchPrimaryRays *rays, const HitPacket *packet, int left, int top) {
    for (size_t row = 0; row < ROWS; row++) {
        size_t y = (size_t)top + row;
        memcpy(&rays->depth[y][left], packet->ray.tfar + 4 * row, 4 * sizeof(float));
        memcpy(&rays->triangle[y][left], packet->hit.primID + 4 * row, 4 * sizeof(unsigned));
    }
}

static void trace_primary(RTCScene scene, BenchCall call, BenchPrimaryRays *rays) {
    struct RTCIntersectContext context = context_for(call);
    const BenchLens lens = rays->lens;
    for (int band = 0; band < BENCH_HEIGHT; band += BAND_HEIGHT)
        for (int left = 0; left < BENCH_WIDTH; left += PATCH_WIDTH)
            for (int top = band; top < band + BAND_HEIGHT; top += PATCH_HEIGHT) {
                HitPacket packets[PACKETS];
                for (int i = 0; i < PACKETS; i++)
                    aim(&packets[i], &lens, left + i % 2 * 4, top + i / 2 * ROWS);
                if (call == BENCH_STREAMS)
                    rtcIntersectNM(scene, &context, (struct RTCRayHitN *)packets, LANES, PACKETS,
                                   sizeof *packets);
                for (int i = 0; i < PACKETS; i++) {
                    if (call != BENCH_STREAMS) INTERSECT(ALL_LANES, scene, &context, &packets[i]);
                    keep_hits(rays, &packets[i], left + i % 2 * 4, top + i / 2 * ROWS);
                }
            }
}

static inline void aim_at_sun(Packet *restrict packet, const BenchSunRays *restrict rays, int batch,
                              int first) {
    for (int i = 0; i < LANES; i++) {
        packet->org_x[i] = rays->origins[batch][0][first + i];
        packet->org_y[i] = rays->origins[batch][1][first + i];
        packet->org_z[i] = rays->origins[batch][2][first + i];
        packet->dir_x[i] = rays->direction[0];
        packet->dir_y[i] = rays->direction[1];
        packet->dir_z[i] = rays->direction[2];
    }
    leave_unbounded(packet);
}

static inline void keep_light(uint8_t *restrict lit, const Packet *restrict packet) {
    for (int i = 0; i < LANES; i++) lit[i] = packet->tfar[i] > 0;
}

static void trace_sun(RTCScene scene, BenchCall call, BenchSunRays *rays) {
    struct RTCIntersectContext context = context_for(call);
    for (int batch = 0; batch < rays->batches; batch++) {
        Packet packets[PACKETS];
        for (int i = 0; i < PACKETS; i++) aim_at_sun(&packets[i], rays, batch, i * LANES);
        if (call == BENCH_STREAMS)
            rtcOccludedNM(scene, &context, (struct RTCRayN *)packets, LANES, PACKETS,
                          sizeof *packets);
        for (int i = 0; i < PACKETS; i++) {
            if (call != BENCH_STREAMS) OCCLUDED(ALL_LANES, scene, &context, &packets[i]);
            keep_light(&rays->lit[batch * BENCH_BATCH + i * LANES], &packets[i]);
        }
    }
}

const BenchKernel KERNEL = {LANES, trace_primary, trace_sun};
