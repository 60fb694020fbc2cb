/* Large blocks: their size, their pages, and what they leave behind. These look at Linux's /proc.
 */
#include "common/base/memory.h"
#include "support/run.h"
#include "support/socket.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#include <cmocka.h>

static long pages_mapped(void) {
    char line[128];
    FILE *file = fopen("/proc/self/statm", "r");
    assert_non_null(file);
    assert_non_null(fgets(line, sizeof line, file));
    fclose(file);
    return strtol(line, NULL, 10);
}

static void test_a_block_of_any_size_leaves_nothing_mapped(void **state) {
    (void)state;
    if (access("/proc/self/statm", R_OK) != 0) {
        skip();
    }
    long before = pages_mapped();
    for (size_t size = MEGABYTE + 1; size < MEGABYTE + 100; size++) {
        Memory memory;
        assert_true(memory_take(&memory, size, 1));
        assert_int_equal(memory.size, size);
        assert_int_equal(((const char *)memory.start)[size - 1], 0);
        memory_release(&memory);
    }
    /* Room for what the C library and the sanitizers take meanwhile. */
    assert_true((pages_mapped() - before) * sysconf(_SC_PAGESIZE) < 50 * MEGABYTE);
}

static void test_a_block_that_no_machine_has_shrinks(void **state) {
    (void)state;
    Memory memory;
    assert_true(memory_take(&memory, SIZE_MAX / 4, MEGABYTE));
    assert_in_range(memory.size, MEGABYTE, SIZE_MAX / 8);
    memory_release(&memory);
}

/* Whether any block of an agent that has made a move asks for huge pages. */
static bool asks_for_huge_pages(const char *options) {
    Run agent;
    int server = socket_serve_agent(&agent, options);
    socket_send(server, "init.\nstart(x).\nnth_move(5,9,5,8,5).\n");
    socket_expect(server, "7\n");
    Run flags = run_shell("grep -q '^VmFlags.* hg' /proc/%d/smaps", (int)agent.pid);
    assert_in_range(flags.status, 0, 1);
    bool asks = flags.status == 0;
    close(server);
    run_finish(&agent);
    run_free(&agent);
    run_free(&flags);
    return asks;
}

static void test_the_agent_takes_huge_pages_only_on_a_long_clock(void **state) {
    (void)state;
    if (access("/sys/kernel/mm/transparent_hugepage", F_OK) != 0) {
        skip();
    }
    assert_true(asks_for_huge_pages("--threads 4 -t 30 2"));
    assert_false(asks_for_huge_pages("--threads 4 -t 1 0.02"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_block_of_any_size_leaves_nothing_mapped),
        cmocka_unit_test(test_a_block_that_no_machine_has_shrinks),
        cmocka_unit_test(test_the_agent_takes_huge_pages_only_on_a_long_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
