#include "formats/minecraft/schematics/schematic.h"

#include "formats/common/inflate.h"
#include "formats/minecraft/schematics/litematic.h"
#include "formats/minecraft/schematics/mcedit.h"
#include "formats/minecraft/schematics/sponge.h"
#include "formats/minecraft/schematics/structure.h"

// Does it start as NBT, with a tag of this type and name among its first bytes?
static bool starts_with_tag(CoreBytes start, FormatNbtType type, const char *name) {
    uint8_t bytes[256];
    const size_t size = format_peek(start, bytes, sizeof bytes), length = strlen(name);
    if (size < 2 || bytes[0] != FORMAT_NBT_COMPOUND || bytes[1] != 0) return false;
    for (size_t at = 0; at + 3 + length <= size; at++)
        if (bytes[at] == type && core_get_big(bytes + at + 1, 2) == length &&
            memcmp(bytes + at + 3, name, length) == 0)
            return true;
    return false;
}

bool format_mcedit_probe(CoreBytes start) {
    return starts_with_tag(start, FORMAT_NBT_COMPOUND, "Schematic");
}

bool format_sponge_probe(CoreBytes start) {
    return format_mcedit_probe(start) && (starts_with_tag(start, FORMAT_NBT_INT, "Version") ||
                                          starts_with_tag(start, FORMAT_NBT_INT, "PaletteMax") ||
                                          starts_with_tag(start, FORMAT_NBT_COMPOUND, "Metadata"));
}

bool format_litematic_probe(CoreBytes start) {
    return starts_with_tag(start, FORMAT_NBT_INT, "MinecraftDataVersion") ||
           starts_with_tag(start, FORMAT_NBT_COMPOUND, "Regions");
}

bool format_structure_probe(CoreBytes start) {
    return starts_with_tag(start, FORMAT_NBT_LIST, "size") ||
           starts_with_tag(start, FORMAT_NBT_LIST, "blocks");
}

static bool read_root(FormatBuild *build, FormatNbt root) {
    enum {
        NESTED,
        REGIONS,
        BLOCK_DATA,
        BLOCKS,
        LISTED_BLOCKS,
        WIDTH,
        VERSION,
        GAME_VERSION,
        MEMBERS
    };
    enum { FIRST_WITH_NEW_NAMES = 1451 };
    static const char *const names[MEMBERS] = {
        "Schematic", "Regions", "BlockData",   "Blocks",
        "blocks",    "Width",   "DataVersion", "MinecraftDataVersion"};
    FormatNbt members[MEMBERS];
    format_nbt_members(root, names, MEMBERS, members);
    if (members[NESTED].type == FORMAT_NBT_COMPOUND) {
        root = members[NESTED];
        format_nbt_members(root, names, MEMBERS, members);
    }
    build->may_be_old =
        format_nbt_integer(members[VERSION], format_nbt_integer(members[GAME_VERSION], 0)) <
        FIRST_WITH_NEW_NAMES;
    if (members[REGIONS].type == FORMAT_NBT_COMPOUND) return format_read_litematic(build, root);
    if (members[LISTED_BLOCKS].type == FORMAT_NBT_LIST) return format_read_structure(build, root);
    if (members[BLOCKS].type == FORMAT_NBT_BYTES) return format_read_mcedit(build, root);
    if (members[BLOCK_DATA].type || members[WIDTH].type) return format_read_sponge(build, root);
    return format_build_fail(build, "it is NBT data, but not a schematic or a structure");
}

// Each format lists them under its own names, in the root or a few compounds down.
static bool lists_entities(FormatNbt compound, int depth) {
    static const char *const names[] = {"BlockEntities", "TileEntities", "Entities", "entities"};
    FormatNbt member;
    for (FormatWord name; format_nbt_next_member(&compound, &name, &member);) {
        for (size_t i = 0; i < CORE_COUNT(names); i++)
            if (member.type == FORMAT_NBT_LIST && member.count && format_word_is(name, names[i]))
                return true;
        if (member.type == FORMAT_NBT_COMPOUND && depth > 0 && lists_entities(member, depth - 1))
            return true;
    }
    return false;
}

// A structure keeps a block entity with its block.
static bool has_entities(FormatNbt root) {
    FormatNbt blocks = format_nbt_member(root, "blocks"), block;
    while (blocks.type == FORMAT_NBT_LIST && format_nbt_next_item(&blocks, &block))
        if (format_nbt_member(block, "nbt").type) return true;
    return lists_entities(root, 2);
}

static FormatModel *read_plain(const FormatInput *input, CoreBytes plain, CoreError *error) {
    FormatNbt root;
    if (!format_nbt_open(plain.bytes, plain.size, &root, error)) {
        core_blame(error, "%s", input->name);
        return NULL;
    }
    FormatBuild build = {input->name, input->host, format_blocks_open(input, error),
                         .error = error};
    if (build.blocks) build.cells = format_cells_create(input, error);
    const bool is_whole =
        build.cells && read_root(&build, root) &&
        (format_blocks_check(build.blocks, error) || core_blame(error, "%s", input->name));
    if (is_whole) format_blocks_warn(build.blocks, input->host, input->name);
    format_blocks_close(build.blocks);
    FormatModel *model = format_cells_finish(build.cells, is_whole);
    if (model) model->lacks_entities = has_entities(root);
    return model;
}

FormatModel *format_schematic_read(const FormatInput *input, CoreError *error) {
    FormatInflater inflater = {0};
    CoreBytes plain = input->file;
    FormatModel *model = NULL;
    if (format_is_gzip(plain) && !format_inflate(&inflater, FORMAT_GZIP, plain.bytes, plain.size,
                                                 FORMAT_MOST_BUILD_BYTES, &plain, error))
        core_blame(error, "%s", input->name);
    else
        model = read_plain(input, plain, error);
    format_inflater_free(&inflater);
    return model;
}
