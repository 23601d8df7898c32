#include "tests/bench/embree_peer.h"

#include "core/clock.h"
#include "tests/bench/bench.h"
#include "tests/bench/mesh.h"

#include <embree3/rtcore.h>
#include <pmmintrin.h>
#include <stdatomic.h>
#include <stdlib.h>

// The fastest mode found: coherent streams of four 4x2 packets, an 8x4 patch of pixels. Patches go
// down a band of 16 rows and then across, which is kind to caches.
enum { PACKETS = 4, PATCH_WIDTH = 8, PATCH_HEIGHT = 4, BAND_HEIGHT = 16 };
_Static_assert(BENCH_WIDTH % PATCH_WIDTH == 0 && BENCH_HEIGHT % BAND_HEIGHT == 0,
               "patches must tile the picture");

// `right` and `down` are steps of one pixel.
typedef struct {
    float eye[3], forward[3], right[3], down[3];
} View;

struct BenchPeer {
    RTCDevice device;
    RTCScene scene;
    CoreCell origin;
    size_t triangle_count;
    atomic_llong bytes;
    float (*points)[3][8]; // By packet and axis. The last packets repeat the last point.
    int point_count;
    View view;
    float depth[BENCH_HEIGHT][BENCH_WIDTH]; // In lengths of the pixel's unnormalised direction.
    unsigned triangle[BENCH_HEIGHT][BENCH_WIDTH];
};

static bool count_bytes(void *total, ssize_t bytes, bool after) {
    (void)after;
    *(atomic_llong *)total += bytes;
    return true;
}

static void attach_mesh(BenchPeer *peer, const BenchMesh *mesh) {
    RTCGeometry geometry = rtcNewGeometry(peer->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_HIGH);
    void *vertices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                             3 * sizeof(float), 4 * mesh->count);
    unsigned *indices = rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof *indices, 2 * mesh->count);
    if (vertices && indices) {
        static const unsigned corners[6] = {0, 1, 2, 0, 2, 3};
        memcpy(vertices, mesh->quads, mesh->count * sizeof *mesh->quads);
        for (size_t i = 0; i < 6 * mesh->count; i++)
            indices[i] = (unsigned)(i / 6 * 4) + corners[i % 6];
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(peer->scene, geometry);
    }
    rtcReleaseGeometry(geometry);
}

static bool build_scene(BenchPeer *peer, const BenchMesh *mesh, CoreError *error) {
    peer->origin = mesh->origin;
    peer->triangle_count = 2 * mesh->count;
    peer->device = rtcNewDevice("threads=1");
    if (!peer->device) return core_fail(error, "Embree did not start");
    rtcSetDeviceMemoryMonitorFunction(peer->device, count_bytes, &peer->bytes);
    peer->scene = rtcNewScene(peer->device);
    rtcSetSceneBuildQuality(peer->scene, RTC_BUILD_QUALITY_HIGH);
    if (mesh->count) attach_mesh(peer, mesh);
    rtcCommitScene(peer->scene);
    enum RTCError code = rtcGetDeviceError(peer->device);
    return code == RTC_ERROR_NONE || core_fail(error, "Embree failed with error %d", (int)code);
}

BenchPeer *bench_peer_create(const CoreSource *source, CoreError *error) {
    BenchPeer *peer = calloc(1, sizeof *peer);
    BenchMesh mesh = {0};
    bool built = peer ? bench_mesh_build(&mesh, source, error) && build_scene(peer, &mesh, error)
                      : core_fail_out_of_memory(error);
    free(mesh.quads);
    if (built) return peer;
    bench_peer_destroy(peer);
    return NULL;
}

void bench_peer_destroy(BenchPeer *peer) {
    if (!peer) return;
    if (peer->scene) rtcReleaseScene(peer->scene);
    if (peer->device) rtcReleaseDevice(peer->device);
    free(peer->points);
    free(peer);
}

size_t bench_peer_triangles(const BenchPeer *peer) { return peer->triangle_count; }
size_t bench_peer_bytes(const BenchPeer *peer) { return (size_t)peer->bytes; }

static View make_view(const CoreCamera *camera, CoreCell origin) {
    double pixel = core_camera_pixel_size(camera, BENCH_HEIGHT);
    View view;
    for (int axis = 0; axis < 3; axis++) {
        view.eye[axis] = (float)(camera->position.at[axis] - origin.at[axis]);
        view.forward[axis] = (float)camera->forward.at[axis];
        view.right[axis] = (float)(camera->right.at[axis] * pixel);
        view.down[axis] = (float)(camera->up.at[axis] * -pixel);
    }
    return view;
}

// Left unnormalised, which is cheaper. `x` and `y` count from the middle of the picture.
static inline float direction(const View *view, int axis, float x, float y) {
    return x * view->right[axis] + (y * view->down[axis] + view->forward[axis]);
}
static inline float from_middle(int pixel, int pixels) {
    return (float)pixel - 0.5F * (float)(pixels - 1);
}

static inline void make_packet(struct RTCRayHit8 *restrict packet, const View *restrict view,
                               int left, int top) {
    static const float lane_x[8] = {0, 1, 2, 3, 0, 1, 2, 3}, lane_y[8] = {0, 0, 0, 0, 1, 1, 1, 1};
    float x0 = from_middle(left, BENCH_WIDTH), y0 = from_middle(top, BENCH_HEIGHT);
    for (int i = 0; i < 8; i++) { // The compiler turns this into one vector store for each field.
        float x = x0 + lane_x[i], y = y0 + lane_y[i];
        packet->ray.org_x[i] = view->eye[0];
        packet->ray.org_y[i] = view->eye[1];
        packet->ray.org_z[i] = view->eye[2];
        packet->ray.dir_x[i] = direction(view, 0, x, y);
        packet->ray.dir_y[i] = direction(view, 1, x, y);
        packet->ray.dir_z[i] = direction(view, 2, x, y);
        packet->ray.tnear[i] = packet->ray.time[i] = 0;
        packet->ray.tfar[i] = INFINITY;
        packet->ray.mask[i] = ~0U;
        packet->ray.flags[i] = 0;
        packet->hit.geomID[i] = packet->hit.primID[i] = RTC_INVALID_GEOMETRY_ID;
    }
}

static void trace_frame(BenchPeer *peer, View view) {
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    for (int band = 0; band < BENCH_HEIGHT; band += BAND_HEIGHT)
        for (int left = 0; left < BENCH_WIDTH; left += PATCH_WIDTH)
            for (int top = band; top < band + BAND_HEIGHT; top += PATCH_HEIGHT) {
                struct RTCRayHit8 packets[PACKETS];
                for (int i = 0; i < PACKETS; i++)
                    make_packet(&packets[i], &view, left + i % 2 * 4, top + i / 2 * 2);
                rtcIntersectNM(peer->scene, &context, (struct RTCRayHitN *)packets, 8, PACKETS,
                               sizeof *packets);
                for (int i = 0; i < PACKETS; i++)
                    for (int row = 0; row < 2; row++) {
                        int x = left + i % 2 * 4, y = top + i / 2 * 2 + row;
                        memcpy(&peer->depth[y][x], packets[i].ray.tfar + 4 * row,
                               4 * sizeof(float));
                        memcpy(&peer->triangle[y][x], packets[i].hit.primID + 4 * row,
                               4 * sizeof(unsigned));
                    }
            }
}

// Embree's manual asks for this, as denormals slow it down. Our own frames run without it.
static unsigned drop_denormals(void) {
    unsigned usual_mode = _mm_getcsr();
    _mm_setcsr(usual_mode | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
    return usual_mode;
}

double bench_peer_trace(BenchPeer *peer, const CoreCamera *camera) {
    peer->view = make_view(camera, peer->origin);
    unsigned usual_mode = drop_denormals();
    double start = core_clock_seconds();
    trace_frame(peer, peer->view);
    double seconds = core_clock_seconds() - start;
    _mm_setcsr(usual_mode);
    return 1000 * seconds;
}

double bench_peer_distance(const BenchPeer *peer, int x, int y) {
    CoreVec3 ray;
    for (int axis = 0; axis < 3; axis++)
        ray.at[axis] =
            direction(&peer->view, axis, from_middle(x, BENCH_WIDTH), from_middle(y, BENCH_HEIGHT));
    return peer->depth[y][x] * core_vec3_length(ray);
}

bool bench_peer_set_points(BenchPeer *peer, const CoreVec3 *points, int count) {
    int packets = count / 8 + PACKETS;
    free(peer->points);
    peer->points = malloc((size_t)packets * sizeof *peer->points);
    peer->point_count = count;
    for (int i = 0; peer->points && i < 8 * packets; i++)
        for (int axis = 0; axis < 3; axis++)
            peer->points[i / 8][axis][i % 8] =
                (float)(points[core_min(i, count - 1)].at[axis] - peer->origin.at[axis]);
    return peer->points != NULL;
}

static inline void make_sun_packet(struct RTCRay8 *restrict packet, const float *restrict points,
                                   const float sun[3]) {
    for (int i = 0; i < 8; i++) {
        packet->org_x[i] = points[i];
        packet->org_y[i] = points[8 + i];
        packet->org_z[i] = points[16 + i];
        packet->dir_x[i] = sun[0];
        packet->dir_y[i] = sun[1];
        packet->dir_z[i] = sun[2];
        packet->tnear[i] = packet->time[i] = 0;
        packet->tfar[i] = INFINITY;
        packet->mask[i] = ~0U;
        packet->flags[i] = 0;
    }
}

typedef enum { COHERENT_STREAMS, COHERENT_PACKETS, PLAIN_PACKETS, SUN_MODES } SunMode;

static void trace_sun(const BenchPeer *peer, const float sun[3], SunMode mode, uint8_t *lit) {
    static const _Alignas(32) int all[8] = {-1, -1, -1, -1, -1, -1, -1, -1};
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    if (mode != PLAIN_PACKETS) context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    for (int first = 0; first < peer->point_count; first += 8 * PACKETS) {
        struct RTCRay8 packets[PACKETS];
        for (int i = 0; i < PACKETS; i++)
            make_sun_packet(&packets[i], peer->points[first / 8 + i][0], sun);
        if (mode == COHERENT_STREAMS)
            rtcOccludedNM(peer->scene, &context, (struct RTCRayN *)packets, 8, PACKETS,
                          sizeof *packets);
        else
            for (int i = 0; i < PACKETS; i++) rtcOccluded8(all, peer->scene, &context, &packets[i]);
        for (int i = 0; i < core_min(8 * PACKETS, peer->point_count - first); i++)
            lit[first + i] = packets[i / 8].tfar[i % 8] > 0;
    }
}

double bench_peer_trace_sun(BenchPeer *peer, CoreVec3 direction, uint8_t *lit) {
    const float sun[3] = {(float)direction.x, (float)direction.y, (float)direction.z};
    unsigned usual_mode = drop_denormals();
    double seconds = INFINITY;
    for (SunMode mode = 0; mode < SUN_MODES; mode++) {
        double start = core_clock_seconds();
        trace_sun(peer, sun, mode, lit);
        seconds = fmin(seconds, core_clock_seconds() - start);
    }
    _mm_setcsr(usual_mode);
    return 1000 * seconds;
}
