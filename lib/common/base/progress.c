#include "common/base/progress.h"

#include "common/base/system.h"
#include "common/base/terminal.h"
#include "common/base/text.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, MAX_WIDTH = 200 };
static const double REDRAW_SECONDS = 0.1;
static const double SECONDS_BEFORE_ESTIMATE = 1;

void progress_start(Progress *progress, double done, double total) {
    *progress = (Progress){.enabled = terminal_probe(stderr).redraws,
                           .total = total,
                           .done_at_start = done,
                           .started_at = system_seconds()};
}

char *progress_duration(double seconds, char *text, size_t size) {
    long whole = lround(fmin(fmax(seconds, 0), 9999.0 * DAY));
    if (whole < MINUTE) {
        snprintf(text, size, "%lds", whole);
    } else if (whole < HOUR) {
        snprintf(text, size, "%ldm %02lds", whole / MINUTE, whole % MINUTE);
    } else if (whole < DAY) {
        snprintf(text, size, "%ldh %02ldm", whole / HOUR, whole % HOUR / MINUTE);
    } else {
        snprintf(text, size, "%ldd %02ldh", whole / DAY, whole % DAY / HOUR);
    }
    return text;
}

static size_t terminal_width(void) {
    int columns = terminal_probe(stderr).columns;
    return columns < MAX_WIDTH ? (size_t)columns : MAX_WIDTH;
}

static void draw(const Progress *progress, double done, const char *text) {
    char left[48] = "";
    double elapsed = progress->drawn_at - progress->started_at;
    if (done > progress->done_at_start && elapsed >= SECONDS_BEFORE_ESTIMATE) {
        char duration[32];
        double seconds = elapsed * (progress->total - done) / (done - progress->done_at_start);
        snprintf(left, sizeof left, "  %s left",
                 progress_duration(seconds, duration, sizeof duration));
    }
    /* A line that wraps cannot be redrawn, so the text gives way. */
    char shown[MAX_WIDTH];
    size_t fixed = strlen("100%  ") + strlen(left);
    size_t width = terminal_width();
    text_escape(shown, width > fixed ? width - fixed : 1, text, strlen(text));
    char share[16] = "";
    if (progress->total > 0) {
        snprintf(share, sizeof share, "%3d%%  ", (int)(100 * fmin(done / progress->total, 1)));
    }
    fprintf(stderr, "\r%s%s%s\033[K", share, shown, left);
}

void progress_show(Progress *progress, double done, const char *format, ...) {
    if (!progress->enabled ||
        (progress->visible && system_seconds() - progress->drawn_at < REDRAW_SECONDS)) {
        return;
    }
    char text[MAX_WIDTH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    progress->drawn_at = system_seconds();
    progress->visible = true;
    draw(progress, done, text);
}

void progress_clear(Progress *progress) {
    if (progress->visible) {
        fputs("\r\033[K", stderr);
        progress->visible = false;
    }
}
