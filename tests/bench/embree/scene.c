#include "tests/bench/embree/scene.h"

#include <string.h>

static void attach_mesh(RTCDevice device, RTCScene scene, const BenchMesh *mesh, bool has_quads) {
    static const unsigned corners[2][6] = {{0, 1, 2, 0, 2, 3}, {0, 1, 2, 3}};
    const size_t sides = has_quads ? 4 : 3, each = has_quads ? 4 : 6;
    RTCGeometry geometry =
        rtcNewGeometry(device, has_quads ? RTC_GEOMETRY_TYPE_QUAD : RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_HIGH);
    void *vertices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                             3 * sizeof(float), 4 * mesh->count);
    unsigned *indices = rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_INDEX, 0, has_quads ? RTC_FORMAT_UINT4 : RTC_FORMAT_UINT3,
        sides * sizeof *indices, each / sides * mesh->count);
    if (vertices && indices) {
        memcpy(vertices, mesh->quads, mesh->count * sizeof *mesh->quads);
        for (size_t i = 0; i < each * mesh->count; i++)
            indices[i] = (unsigned)(i / each * 4) + corners[has_quads][i % each];
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene, geometry);
    }
    rtcReleaseGeometry(geometry);
}

RTCScene bench_embree_scene(RTCDevice device, const BenchMesh *mesh, bool has_quads) {
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    if (mesh->count) attach_mesh(device, scene, mesh, has_quads);
    rtcCommitScene(scene);
    return scene;
}
