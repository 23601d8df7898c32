// Starts with one group of all materials, and keeps cutting the group of greatest error in two.
#include "formats/vox/write/quantise.h"

#include "core/math/maths.h"

#include <stdlib.h>

// Each but KIND runs over a range like that of a colour channel.
enum {
    RED,
    GREEN,
    BLUE,
    TRANSPARENCY,
    SHINE,
    GLOW,
    VARIATION,
    LIQUID,
    ROUGHNESS,
    REFRACTION,
    DENSITY,
    KIND,
    TRAITS
};
enum { FRACTION_SCALE = 256, GLOW_SCALE = 16, INDEX_SCALE = 64 };
enum { CLOUD_KIND = 4 };

typedef struct {
    double traits[TRAITS], weight;
    CoreMaterialId material;
} Member;

typedef struct {
    Member *members;
    int count;
    double mean[TRAITS];
    double error; // The squared error that a cut could lessen. 0 if all members are alike.
    int cut_trait;
    double cut; // Some members lie above it, and some do not.
} Group;

static void measure_trait(Group *group, int trait) {
    double low = group->members[0].traits[trait], high = low, sum = 0, weight = 0, error = 0;
    const Member *end = group->members + group->count;
    for (const Member *member = group->members; member < end; member++) {
        low = fmin(low, member->traits[trait]);
        high = fmax(high, member->traits[trait]);
        sum += member->weight * member->traits[trait];
        weight += member->weight;
    }
    double mean = group->mean[trait] = core_clamp_real(sum / weight, low, high);
    for (const Member *member = group->members; member < end; member++)
        error += member->weight * (member->traits[trait] - mean) * (member->traits[trait] - mean);
    if (trait == KIND && low < high) error = INFINITY;
    if (error <= group->error) return;
    group->error = error;
    group->cut_trait = trait;
    group->cut = mean < high ? mean : low;
}

static Group make_group(Member *members, int count) {
    Group group = {.members = members, .count = count};
    for (int trait = 0; trait < TRAITS; trait++) measure_trait(&group, trait);
    return group;
}

// The group keeps its lower part.
static Group cut_off_upper(Group *group) {
    Member *members = group->members;
    int lower = 0, count = group->count;
    for (int i = 0; i < count; i++) {
        Member member = members[i];
        if (member.traits[group->cut_trait] > group->cut) continue;
        members[i] = members[lower];
        members[lower++] = member;
    }
    *group = make_group(members, lower);
    return make_group(members + lower, count - lower);
}

static Member make_member(const CorePalette *palette, uint32_t id, uint32_t cells) {
    const CoreMaterial *material = &palette->materials[id];
    // The root keeps a mass of buried rock from outweighing all that is seen.
    return (Member){
        .traits = {material->color >> 16, material->color >> 8 & 255, material->color & 255,
                   material->transparency * FRACTION_SCALE, material->shine * FRACTION_SCALE,
                   material->glow * GLOW_SCALE, material->variation * FRACTION_SCALE,
                   material->liquid * FRACTION_SCALE, material->roughness * FRACTION_SCALE,
                   material->refraction * INDEX_SCALE, material->density * FRACTION_SCALE,
                   (material->transparency > 0) + 2 * (material->glow > 0) +
                       CLOUD_KIND * material->cloud},
        .weight = sqrt(cells),
        .material = (CoreMaterialId)id};
}

static CoreMaterial mean_material(const Group *group) {
    CoreMaterial material = {.transparency = (float)(group->mean[TRANSPARENCY] / FRACTION_SCALE),
                             .shine = (float)(group->mean[SHINE] / FRACTION_SCALE),
                             .glow = (float)(group->mean[GLOW] / GLOW_SCALE),
                             .variation = (float)(group->mean[VARIATION] / FRACTION_SCALE),
                             .liquid = group->mean[LIQUID] > FRACTION_SCALE / 2.0,
                             .roughness = (float)(group->mean[ROUGHNESS] / FRACTION_SCALE),
                             .refraction = (float)(group->mean[REFRACTION] / INDEX_SCALE),
                             .density = (float)(group->mean[DENSITY] / FRACTION_SCALE),
                             .cloud = group->mean[KIND] >= CLOUD_KIND};
    if (material.refraction < 1) material.refraction = 0; // Most of them leave it unset.
    for (int channel = RED; channel <= BLUE; channel++)
        material.color = material.color << 8 | (uint32_t)floor(group->mean[channel] + 0.5);
    return material;
}

bool format_quantise(const CorePalette *palette, const uint32_t *cells, FormatVoxPalette *result) {
    Member *members = calloc(palette->count + 1, sizeof *members);
    if (!members) return false;
    int member_count = 0, count = 0;
    for (uint32_t id = 1; id < palette->count; id++)
        if (cells[id]) members[member_count++] = make_member(palette, id, cells[id]);
    Group groups[FORMAT_USABLE_COLORS];
    if (member_count) groups[count++] = make_group(members, member_count);
    while (count > 0 && count < FORMAT_USABLE_COLORS) {
        Group *worst = groups;
        for (Group *group = groups; group < groups + count; group++)
            if (group->error > worst->error) worst = group;
        if (worst->error == 0) break;
        groups[count++] = cut_off_upper(worst);
    }
    result->count = count;
    result->is_exact = true;
    for (int i = 0; i < count; i++) {
        result->colors[i + 1] = mean_material(&groups[i]);
        result->is_exact &= groups[i].error == 0;
        for (int member = 0; member < groups[i].count; member++)
            result->index_of[groups[i].members[member].material] = (uint8_t)(i + 1);
    }
    free(members);
    return true;
}
