// A private copy of stb_truetype. Calls to the packaged library would go to a program's own copy,
// if it had one, which may be of another version.
#define STBTT_assert(condition) ((void)0) // It asserts that memory never runs out, and then copes.
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>
