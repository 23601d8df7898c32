#include "app/cli/commands.h"
#include "app/cli/json.h"
#include "core/image/image_file.h"
#include "core/os/manifest.h"

#include <stdlib.h>

typedef struct {
    const char *paths[2], *diff_path;
    int max_pixels, threshold;
    bool json;
} CompareOptions;

typedef struct {
    size_t pixels, differing;
    int largest;
    double psnr; // In decibels; infinite for equal pictures.
} Difference;

// Red, the brighter the greater the difference, over a dim grey copy of the picture.
static void mark_pixel(uint8_t pixel[4], int difference, bool counts) {
    uint8_t grey = (uint8_t)((pixel[0] + 2 * pixel[1] + pixel[2]) / 16);
    pixel[0] = (uint8_t)(counts ? 160 + difference * 95 / 255 : grey);
    pixel[1] = pixel[2] = counts ? 0 : grey;
    pixel[3] = UINT8_MAX;
}

// Turns `first` into the picture of the differences.
static Difference measure(CoreImage *first, const CoreImage *second, int threshold) {
    Difference result = {.pixels = (size_t)first->width * (size_t)first->height};
    uint64_t squares = 0;
    int channels = 3; // Alpha would flatter the PSNR of opaque pictures.
    for (size_t i = 0; i < result.pixels; i++) {
        uint8_t *a = first->rgba + 4 * i;
        const uint8_t *b = second->rgba + 4 * i;
        int largest = 0;
        for (int channel = 0; channel < 4; channel++) {
            int difference = abs(a[channel] - b[channel]);
            largest = core_max(largest, difference);
            squares += (uint64_t)(difference * difference);
        }
        if ((a[3] & b[3]) != UINT8_MAX) channels = 4;
        result.largest = core_max(result.largest, largest);
        result.differing += largest > threshold;
        mark_pixel(a, largest, largest > threshold);
    }
    double peak = 255.0 * 255 * channels * (double)result.pixels;
    result.psnr = squares ? 10 * core_log2(peak / (double)squares) / core_log2(10) : HUGE_VAL;
    return result;
}

static AppStatus print_difference(Difference difference, bool passes, bool json) {
    if (json) {
        json_t *psnr = isinf(difference.psnr) ? json_null() : json_real(difference.psnr);
        return app_json_print(json_pack("{sI sI si so sb}", "pixels", (json_int_t)difference.pixels,
                                        "differing_pixels", (json_int_t)difference.differing,
                                        "max_difference", difference.largest, "psnr", psnr,
                                        "passed", passes),
                              APP_JSON_MEASUREMENTS);
    }
    printf("differing pixels: %zu of %zu\n", difference.differing, difference.pixels);
    printf("largest channel difference: %d\nPSNR: %.2f dB\n", difference.largest, difference.psnr);
    return APP_DONE;
}

static AppStatus check_files(const AppCommand *command, const CompareOptions *options) {
    CoreManifest manifest = {0};
    CoreError error;
    bool is_entered = core_manifest_add(&manifest, options->paths[0], CORE_INPUT, &error) &&
                      core_manifest_add(&manifest, options->paths[1], CORE_INPUT, &error) &&
                      core_manifest_add(&manifest, APP_STANDARD_OUTPUT_PATH, CORE_OUTPUT, &error);
    AppStatus status = is_entered ? APP_DONE : app_error("%s", error.message);
    if (is_entered && options->diff_path)
        status = core_manifest_add(&manifest, options->diff_path, CORE_OUTPUT, &error)
                     ? app_check_picture_output(command, options->diff_path, VXK_RGBA)
                     : app_fail(&error);
    core_manifest_free(&manifest);
    return status;
}

static AppStatus compare(CoreImage images[2], const CompareOptions *options) {
    CoreError error;
    for (int i = 0; i < 2; i++)
        if (!core_image_read_png(&images[i], options->paths[i], &error))
            return app_error("%s", error.message);
    if (images[0].width != images[1].width || images[0].height != images[1].height)
        return app_error("the sizes differ: %s is %dx%d and %s is %dx%d", options->paths[0],
                         images[0].width, images[0].height, options->paths[1], images[1].width,
                         images[1].height);
    Difference difference = measure(&images[0], &images[1], options->threshold);
    if (options->diff_path && !core_image_write(&images[0], options->diff_path, &error))
        return app_error("%s", error.message);
    bool passes = difference.differing <= (size_t)options->max_pixels;
    AppStatus status = print_difference(difference, passes, options->json);
    return passes ? status : APP_FAILED;
}

AppStatus app_command_compare(int argc, char **argv) {
    AppCommand command = {
        .name = "compare",
        .about = "Print how many pixels of two pictures differ, the largest channel difference "
                 "and the PSNR. The exit status is 1 if too many differ.",
        .example = "expected.png actual.png --threshold 2 --diff diff.png",
    };
    CompareOptions options = {0};
    app_add_operand(&command, "A.png", "A picture.", &options.paths[0]);
    app_add_operand(&command, "B.png", "Another of the same size.", &options.paths[1]);
    app_add_option(&command, "max-pixels", "N", "How many pixels may differ. Default 0.",
                   app_integer_value(&options.max_pixels, 0, INT32_MAX));
    app_add_option(&command, "threshold", "N",
                   "A pixel differs when some channel does by more than this. Default 0.",
                   app_integer_value(&options.threshold, 0, UINT8_MAX));
    app_add_option(&command, "diff", "OUT.png", "Write a picture with the differing pixels in red.",
                   app_text_value(&options.diff_path));
    app_add_flag(&command, "json", "Print one JSON object.", &options.json);
    AppStatus status;
    if (!app_command_parse(&command, argc, argv, &status)) return status;
    status = check_files(&command, &options);
    if (status != APP_DONE) return status;
    CoreImage images[2] = {0};
    status = compare(images, &options);
    core_image_free(&images[0]);
    core_image_free(&images[1]);
    return status;
}
