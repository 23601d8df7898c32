#include "formats/foreign.h"

#include "core/base/text.h"
#include "core/math/maths.h"
#include "core/os/path.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const char *words;
    const char *extensions[3];
    const char *marks[2]; // One of which is at `offset`. No GDL text can start so.
    size_t offset;
} Format;

static const Format formats[] = {
    {"a PLY mesh or point cloud", {".ply"}, {"ply\n", "ply\r"}, 0},
    {"an STL mesh", {".stl"}, {"solid ", "solid\n"}, 0},
    {"a Wavefront OBJ mesh", {".obj"}, {"mtllib "}, 0},
    {"a Wavefront material library", {".mtl"}, {"newmtl "}, 0},
    {"a glTF scene", {".glb", ".gltf"}, {"glTF"}, 0},
    {"an FBX scene", {".fbx"}, {"Kaydara FBX", "; FBX"}, 0},
    {"a COLLADA scene", {".dae"}, {NULL}, 0},
    {"a USD scene", {".usd", ".usda", ".usdz"}, {"#usda", "PXR-USDC"}, 0},
    {"an OFF mesh", {".off"}, {"OFF\n", "OFF\r"}, 0},
    {"a point cloud", {".xyz", ".pcd", ".las"}, {"# .PCD", "LASF"}, 0},
    {"a Blender file", {".blend"}, {"BLENDER"}, 0},
    {"a Blockbench model", {".bbmodel"}, {NULL}, 0},
    {"a Qubicle model other than .qb", {".qbt", ".qef", ".qbcl"}, {"Qubicle Exchange", "QBCL"}, 0},
    {"a Goxel model", {".gox"}, {"GOX "}, 0},
    {"a binvox model", {".binvox"}, {"#binvox"}, 0},
    {"a Voxlap model or map", {".kv6", ".kvx", ".vxl"}, {"Kvxl"}, 0},
    {"a VoxEdit model", {".vxm", ".vxr"}, {NULL}, 0},
    {"an OpenVDB volume", {".vdb"}, {" BDV"}, 0},
    {"a Minecraft region", {".mca"}, {NULL}, 0},
    {"a PNG picture", {".png", ".apng"}, {"\x89PNG"}, 0},
    {"a JPEG picture", {".jpg", ".jpeg"}, {"\xff\xd8\xff"}, 0},
    {"a GIF picture", {".gif"}, {"GIF87a", "GIF89a"}, 0},
    {"a WebP picture", {".webp"}, {"WEBPVP8"}, 8},
    {"a picture", {".bmp", ".tif", ".tiff"}, {NULL}, 0},
    {"a floating-point picture", {".pfm", ".exr", ".hdr"}, {"Pf\n", "#?RADIANCE"}, 0},
    {"a Y4M film", {".y4m"}, {"YUV4MPEG2 "}, 0},
    {"an MP4 or QuickTime film", {".mp4", ".mov"}, {"ftypisom", "ftypqt  "}, 4},
    {"a film", {".mkv", ".webm", ".avi"}, {"\x1a\x45\xdf\xa3"}, 0},
    {"a sound", {".wav", ".ogg", ".mp3"}, {"OggS", "fLaC"}, 0},
    {"a PDF document", {".pdf"}, {"%PDF-"}, 0},
    {"a ZIP archive", {".zip"}, {"PK\3\4"}, 0},
    {"a compressed file", {".gz", ".zst", ".7z"}, {"\x1f\x8b", "\x28\xb5\x2f\xfd"}, 0},
    {"an XML or HTML document", {".xml", ".html", ".svg"}, {"<?xml", "<!DOCTYPE"}, 0},
    {"a JSON document", {".json"}, {NULL}, 0},
};

static bool is_extension(const char *extension, const char *known) {
    return extension && known && core_text_equal_any_case(extension, strlen(extension), known);
}

const char *format_by_name(const char *path) {
    const char *extension = core_path_extension(path);
    for (size_t i = 0; i < CORE_COUNT(formats); i++)
        for (size_t j = 0; j < CORE_COUNT(formats[i].extensions); j++)
            if (is_extension(extension, formats[i].extensions[j])) return formats[i].words;
    return NULL;
}

static bool has_mark(CoreBytes file, size_t offset, const char *mark) {
    return mark && file.size >= offset + strlen(mark) &&
           memcmp(file.bytes + offset, mark, strlen(mark)) == 0;
}

const char *format_by_content(CoreBytes file) {
    for (size_t i = 0; i < CORE_COUNT(formats); i++)
        for (size_t j = 0; j < CORE_COUNT(formats[i].marks); j++)
            if (has_mark(file, formats[i].offset, formats[i].marks[j])) return formats[i].words;
    return NULL;
}
