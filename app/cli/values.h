// The kinds of value that an option takes. Each reads the whole text or refuses it.
#ifndef APP_CLI_VALUES_H
#define APP_CLI_VALUES_H
#include "core/base/error.h"
#include "core/math/cell.h"
#include "core/simd/cpu.h"

typedef struct AppValue AppValue;
struct AppValue {
    // The message follows "--option TEXT: ".
    bool (*read)(const AppValue *value, const char *text, CoreError *error);
    void *target;
    double low, high; // Both included.
    const char *const *choices;
};

typedef struct {
    int width, height;
} AppSize;

AppValue app_text_value(const char **text); // Not empty.
AppValue app_integer_value(int *number, int low, int high);
AppValue app_real_value(double *number, double low, double high);
AppValue app_choice_value(int *index, const char *const *choices); // `choices` ends with NULL.
AppValue app_size_value(AppSize *size);                            // WxH
AppValue app_point_value(CoreVec3 *point);                         // X,Y,Z inside the world.
AppValue app_box_value(CoreBox *box);    // Two cells of the world, both included, in any order.
AppValue app_fov_value(double *degrees); // Between 0 and 180.
AppValue app_seed_value(uint64_t *seed); // Signed or not, in decimal or after 0x.
AppValue app_megabytes_value(size_t *bytes);
AppValue app_simd_value(CoreSimd *simd); // auto, avx2 or portable.

// For values of other kinds: `count` finite decimal numbers with `separator` between them.
bool app_read_reals(const char *text, char separator, double *numbers, int count, CoreError *error);
// The same, for whole numbers from `low` to `high`. At most six.
bool app_read_integers(const char *text, char separator, int32_t low, int32_t high,
                       int32_t *numbers, int count, CoreError *error);
#endif
