// The kinds of value that an option takes. Each reads the whole text or refuses it.
#ifndef APP_OPTIONS_VALUES_H
#define APP_OPTIONS_VALUES_H
#include "core/base/numbers.h"
#include "core/math/cell.h"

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
AppValue app_point_value(VxkVec3 *point);                          // X,Y,Z inside the world.
AppValue app_box_value(VxkBox *box);         // Two cells of the world, both included, in any order.
AppValue app_color_value(uint32_t *color);   // #RRGGBB or #RGB
AppValue app_fov_value(double *degrees);     // Between 0 and 180.
AppValue app_angles_value(double angles[2]); // AZIMUTH,ELEVATION
AppValue app_seed_value(uint64_t *seed);     // Signed or not, in decimal or after 0x.
AppValue app_megabytes_value(size_t *bytes);
AppValue app_simd_value(VxkSimd *simd); // auto, avx512, avx2 or portable.
#endif
