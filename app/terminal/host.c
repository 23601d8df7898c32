#include "app/terminal/host.h"

#include "app/terminal/progress.h"

// There is one exit status.
static uint64_t skipped_count; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

bool app_has_skipped_damage(void) { return skipped_count > 0; }
uint64_t app_skipped_count(void) { return skipped_count; }

void app_print_message(void *context, VxkMessageKind kind, const char *text) {
    (void)context;
    skipped_count += kind == VXK_SKIPPED;
    if (kind == VXK_WARNING)
        app_warning("%s", text);
    else if (kind == VXK_ERROR || kind == VXK_SKIPPED)
        app_error("%s", text);
    else
        app_print_report(text);
}

// There is one terminal, so there is one bar.
static bool show_progress(void *context, VxkTask task, double fraction) {
    static const char *const labels[] = {[VXK_RENDERING] = "Rendering",
                                         [VXK_SIMULATING] = "Simulating",
                                         [VXK_EXPORTING] = "Exporting",
                                         [VXK_VERIFYING] = "Verifying"};
    static AppProgress bar;
    (void)context;
    app_progress_follow(&bar, labels[task], fraction);
    return true;
}

VxkHost app_terminal_host(void) { return (VxkHost){app_print_message, show_progress, NULL}; }

#define DAMAGE_ADVICE "to check it or salvage it, see `voxkiln help verify`"

AppStatus app_fail(const VxkError *error) {
    static const char *const advice[] = {[VXK_DAMAGED] = ("; " DAMAGE_ADVICE),
                                         [VXK_OVER_BUDGET] =
                                             ": raise --memory or --lod, or lower --distance",
                                         [VXK_NO_OPENGL] = "; --renderer raycast needs no OpenGL",
                                         [VXK_CANCELLED] = NULL};
    if (error->status != VXK_BAD_GAME)
        return app_error("%s%s", error->message,
                         advice[error->status] ? advice[error->status] : "");
    app_print_report(error->message);
    return APP_FAILED;
}

AppStatus app_fail_to_open(const VxkError *error) {
    if (error->status == VXK_DAMAGED) app_print_report("voxkiln: " DAMAGE_ADVICE);
    return APP_FAILED;
}
