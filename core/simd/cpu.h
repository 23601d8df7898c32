// Which vector code path runs. All paths give the same bits.
#ifndef CORE_SIMD_CPU_H
#define CORE_SIMD_CPU_H

// A processor that can run one can run those before it.
typedef enum { CORE_SIMD_PORTABLE, CORE_SIMD_AVX2, CORE_SIMD_AVX512 } CoreSimd;

CoreSimd core_simd_best(void); // The widest that this processor and build can run.
const char *core_simd_name(CoreSimd simd);

// A *_simd.c file defines SIMD_NAME(name) once for each path. Its header declares those, as
// `Type name_portable(...), name_avx2(...)`, and callers choose with CORE_SIMD_PICK. Kernels that
// work at any width also have `name_avx512`, and CORE_SIMD_PICK_WIDE.
#ifdef CORE_HAS_X86_PATHS
#define CORE_SIMD_PICK(simd, name) ((simd) >= CORE_SIMD_AVX2 ? name##_avx2 : name##_portable)
#define CORE_SIMD_PICK_WIDE(simd, name)                                                            \
    ((simd) == CORE_SIMD_AVX512 ? name##_avx512 : CORE_SIMD_PICK(simd, name))
#else
#define CORE_SIMD_PICK(simd, name) ((void)(simd), name##_portable)
#define CORE_SIMD_PICK_WIDE(simd, name) CORE_SIMD_PICK(simd, name)
#endif
#endif
