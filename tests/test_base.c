/* JSON, text for a terminal, and the CPU quota. */
#include "common/base/json.h"
#include "common/base/system.h"
#include "common/base/text.h"
#include "support/run.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static void json_nests_and_breaks_lines(void **state) {
    (void)state;
    char text[512];
    Json json = {.out = fmemopen(text, sizeof text, "w")};
    json_begin_object(&json, NULL);
    json_string(&json, "none", NULL);
    json_fixed(&json, "seconds", 0.5, 3);
    json_number(&json, "elo", -INFINITY, 10);
    json_begin_array(&json, "items");
    json_break(&json, 2);
    json_unsigned(&json, NULL, UINT64_MAX);
    json_break(&json, 2);
    json_begin_object(&json, NULL);
    json_end_object(&json);
    json_break(&json, 0);
    json_end_array(&json);
    json.compact = true;
    json_bool(&json, "proven", true);
    json_integer(&json, "score", -7);
    json_end_object(&json);
    fclose(json.out);
    assert_string_equal(text, "{\"none\": null, \"seconds\": 0.500, \"elo\": null, \"items\": [\n"
                              "  18446744073709551615,\n"
                              "  {}\n"
                              "],\"proven\":true,\"score\":-7}");
}

/* Built when the test runs, as compilers and linters object to an override in a literal. */
static const char *overridden_name(void) {
    static const char NAME[] = {'a', '\xe2', '\x80', '\xae', 'b', '\0'};
    return NAME;
}

static void json_strings_stay_text_in_a_page(void **state) {
    (void)state;
    char text[128];
    Json json = {.out = fmemopen(text, sizeof text, "w")};
    json_string(&json, NULL, "</script>\"\\\n\xff é\U000e0041");
    json_string(&json, NULL, overridden_name());
    fclose(json.out);
    assert_string_equal(text, "\"\\u003c/script>\\\"\\\\\\u000a\\ufffd é\\udb40\\udc41\", "
                              "\"a\\u202eb\"");
}

static const char *escaped(const char *text) {
    static char shown[128];
    return text_escape(shown, sizeof shown, text, strlen(text));
}

static void nothing_invisible_reaches_a_terminal(void **state) {
    (void)state;
    assert_string_equal(escaped(overridden_name()), "a\\u202eb");
    assert_string_equal(escaped("\u200b\u200f\u2028\ufeff\u00ad\U000e0041"),
                        "\\u200b\\u200f\\u2028\\ufeff\\u00ad\\U000e0041");
    assert_string_equal(escaped("\033[2J\xc2\x9b\n\xff"), "\\x1b[2J\\xc2\\x9b\\n\\xff");
    assert_string_equal(escaped("Zoë 王明 שרה 👩\u200d💻"), "Zoë 王明 שרה 👩\u200d💻");
}

/* The quota in thousandths, or 0 for none, after `script` has filled /sys/fs/cgroup. */
static long quota_given(const char *groups, const char *script) {
    run_expect(0, "",
               "cd \"$SCRATCH\" && rm -rf proc sys && mkdir -p proc/self sys/fs/cgroup && "
               "printf '%s' > proc/self/cgroup && cd sys/fs/cgroup && %s",
               groups, script);
    double quota = system_cpu_quota(run_scratch());
    return isinf(quota) ? 0 : lround(1000 * quota);
}

static void a_container_has_a_quota(void **state) {
    (void)state;
    assert_int_equal(quota_given("0::/\n", "echo 200000 100000 > cpu.max"), 2000);
    assert_int_equal(quota_given("0::/\n", "echo max 100000 > cpu.max"), 0);
    assert_int_equal(quota_given("0::/a/b\n", "mkdir -p a/b; echo 75000 50000 > a/cpu.max; "
                                              "echo 400000 100000 > a/b/cpu.max"),
                     1500);
    const char *version_1 = "5:cpuset:/\n4:cpuacct,cpu:/docker/unseen\n";
    assert_int_equal(quota_given(version_1, "mkdir cpu; echo 300000 > cpu/cpu.cfs_quota_us; "
                                            "echo 100000 > cpu/cpu.cfs_period_us"),
                     3000);
    assert_int_equal(quota_given(version_1, "mkdir cpu; echo -1 > cpu/cpu.cfs_quota_us; "
                                            "echo 100000 > cpu/cpu.cfs_period_us"),
                     0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_nests_and_breaks_lines),
        cmocka_unit_test(json_strings_stay_text_in_a_page),
        cmocka_unit_test(nothing_invisible_reaches_a_terminal),
        cmocka_unit_test(a_container_has_a_quota),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
