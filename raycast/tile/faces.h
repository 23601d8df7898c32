// The steps by which a worker lights a beam's hits.
#ifndef RAYCAST_TILE_FACES_H
#define RAYCAST_TILE_FACES_H
#include "raycast/frame/kernels.h"
#include "raycast/light/faces.h"

// `seal` and `place` are those of the face's key. A seal of 0 says that it has none.
#define raycast_start_light SIMD_NAME(raycast_start_light)
void raycast_start_light(RaycastWorker *worker, const RaycastFace *face, uint64_t seal,
                         uint32_t place, RaycastLightDraft *draft);
// Call once the sun's queue is flushed.
#define raycast_finish_light SIMD_NAME(raycast_finish_light)
RaycastLight raycast_finish_light(const RaycastLightDraft *draft);

// Fills in the surfaces of the vectors that have a lane in `found`.
#define raycast_light_hits SIMD_NAME(raycast_light_hits)
void raycast_light_hits(RaycastWorker *worker, const RaycastBeam *beam, const RaycastLanes *found,
                        RaycastSurface surfaces[RAYCAST_VECTORS]);

// The first step of that: the worker's face list, and all of the surfaces that is not light.
#define raycast_find_faces SIMD_NAME(raycast_find_faces)
void raycast_find_faces(RaycastWorker *worker, const RaycastBeam *beam, const RaycastLanes *found,
                        RaycastSurface surfaces[RAYCAST_VECTORS]);

// The last steps, while the worker's face list is still the beam's.
#define raycast_add_lamps SIMD_NAME(raycast_add_lamps)
void raycast_add_lamps(RaycastWorker *worker, const RaycastBeam *beam, const RaycastLanes *found,
                       RaycastSurface surfaces[RAYCAST_VECTORS]);
#define raycast_add_heat SIMD_NAME(raycast_add_heat)
void raycast_add_heat(RaycastWorker *worker, const RaycastBeam *beam, const RaycastLanes *found,
                      RaycastSurface surfaces[RAYCAST_VECTORS]);

// For the view beam, given the bounds of its hits in the worker. Fills in the worker's sheds.
#define raycast_add_carried_lights SIMD_NAME(raycast_add_carried_lights)
void raycast_add_carried_lights(RaycastWorker *worker, const RaycastLanes *found);
#endif
