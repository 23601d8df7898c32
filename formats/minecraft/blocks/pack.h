// The textures of blocks in the user's own game jar or resource pack: a zip file or a folder.
#ifndef FORMATS_MINECRAFT_BLOCKS_PACK_H
#define FORMATS_MINECRAFT_BLOCKS_PACK_H
#include "core/base/host.h"
#include "core/image/image.h"

enum { FORMAT_WIDEST_TEXTURE = 1024, FORMAT_MOST_TEXTURE_BYTES = 32 << 20 };

typedef struct FormatPack FormatPack;

// NULL on failure, or if it has no textures of blocks. The host is warned of those that are faulty.
FormatPack *format_pack_open(const char *path, const CoreHost *host, CoreError *error);
void format_pack_close(FormatPack *pack); // Accepts NULL.

// Of "stone" or "mod:crate". Below format_pack_count, or -1 if there is none.
int format_pack_find(const FormatPack *pack, const char *name);
int format_pack_count(const FormatPack *pack);
// Its first frame, as a square whose side is a power of two and at most `most_side`. The image is
// {0} if the texture is faulty. False when out of memory.
bool format_pack_read(FormatPack *pack, int texture, int most_side, CoreImage *image,
                      CoreError *error);
#endif
