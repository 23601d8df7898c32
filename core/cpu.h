// Which vector code path runs. All paths give the same bits.
#ifndef CORE_CPU_H
#define CORE_CPU_H

typedef enum { CORE_SIMD_PORTABLE, CORE_SIMD_AVX2 } CoreSimd;

CoreSimd core_simd_best(void); // The fastest that this processor and build can run.
const char *core_simd_name(CoreSimd simd);

// A *_simd.c file defines SIMD_NAME(name) once for each path. Its header declares both, as
// `Type name_portable(...), name_avx2(...)`, and callers choose with this.
#ifdef CORE_HAS_AVX2_PATH
#define CORE_SIMD_PICK(simd, name) ((simd) == CORE_SIMD_AVX2 ? name##_avx2 : name##_portable)
#else
#define CORE_SIMD_PICK(simd, name) ((void)(simd), name##_portable)
#endif
#endif
