// Casting the caller's rays.
#include "engine/api/world.h"
#include "engine/viewpoints/public.h"

static bool is_usable(const VxkRay *ray) {
    const VxkVec3 way = ray->direction;
    return core_is_in_world(engine_vec3_from(ray->origin)) && isfinite(way.x) && isfinite(way.y) &&
           isfinite(way.z) && (way.x != 0 || way.y != 0 || way.z != 0) && ray->range > 0 &&
           ray->range <= VXK_MAX_DISTANCE;
}

static bool check_rays(const VxkRay *rays, size_t count, CoreError *error) {
    for (size_t i = 0; i < count; i++)
        if (!ENGINE_REQUIRE(
                is_usable(&rays[i]), error,
                "ray %zu needs an origin in the world, a direction, and a range above 0 "
                "and up to %d",
                i, VXK_MAX_DISTANCE))
            return false;
    return true;
}

bool vxk_cast(VxkWorld *world, const VxkRay *rays, VxkHit *hits, size_t count, VxkError *error) {
    ENGINE_NEED_ERROR(error);
    if (!engine_check_world(world, error)) return false;
    if (count == 0) return true;
    if (!ENGINE_GIVEN(rays, error) || !ENGINE_GIVEN(hits, error) ||
        !ENGINE_COUNTED(rays, count, error) || !check_rays(rays, count, error) ||
        !engine_scene_settle_liquids(world->scene, error))
        return false;
    if (!world->ray_tree) world->ray_tree = engine_scene_create_tree(world->scene, 0);
    if (world->ray_tree && !world->caster) world->caster = raycast_caster_create(world->ray_tree);
    if (!world->caster) return core_fail_out_of_memory(error);
    RenderTuning tuning = engine_scene_tuning(world->scene);
    return raycast_cast(world->caster, rays, hits, count, &tuning, error) &&
           engine_scene_check(world->scene, error);
}
