# `make test`, and the longer runs: `make test-marking`, `make sanitize`, `make fuzz` and `make soak`.

.PHONY: test test-marking sanitize sanitize-threads fuzz run-fuzzers soak

TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/test_*.c))
QUIRKY = $(BUILD)/tests/agents/quirky
LIBRARY = $(BUILD)/libnineboard.a
TEST_SUPPORT = $(call objects_in,tests/support)

# Holds cmocka where the system does not, and is empty otherwise.
CMOCKA = $(BUILD)/cmocka

$(CMOCKA)/ready:
	@CC='$(CC)' FLAGS='$(CPPFLAGS) $(LDFLAGS)' sh scripts/cmocka.sh $(CMOCKA)
	@touch $@

$(TESTS:=.o) $(TEST_SUPPORT): | $(CMOCKA)/ready
$(BUILD)/tests/%.o: PROJECT_FLAGS += -Itests -isystem $(CMOCKA)/include

$(LIBRARY): $(SHARED_OBJECTS) $(AGENT_OBJECTS) $(EXPLORER_OBJECTS) $(SERVT_OBJECTS)
	@rm -f $@
	$(call brief,AR) $(AR) rcs $@ $^

# Some tests have further objects, which must come before the library too.
$(TESTS): %: %.o $(TEST_SUPPORT) $(LIBRARY) | $(QUIRKY)
	$(LINK) -o $@ $(filter %.o,$^) $(LIBRARY) -L$(CMOCKA)/lib -Wl,-rpath,$(CMOCKA)/lib -lcmocka \
	    $(LDLIBS)

# An agent with other people's habits and faults.
$(QUIRKY): $(QUIRKY).o
	$(LINK) -o $@ $^

$(BUILD)/tests/test_tuner: | $(BUILD)/tune $(BUILD)/balance

# Tests run from the top folder. For only some: make test ONLY='solver match'
CHOSEN_TESTS = $(if $(ONLY),$(ONLY:%=$(BUILD)/tests/test_%),$(TESTS))
test: $(CHOSEN_TESTS:=.status)
	@failed=; for test in $(CHOSEN_TESTS); do \
	    [ "$$(cat $$test.status)" = 0 ] || failed="$$failed $$test"; \
	done; \
	if [ -n "$$failed" ]; then echo "FAILED:$$failed"; exit 1; fi; echo "All tests passed."

# `make -j` runs several test programs at once, so each prints its output when it ends.
$(CHOSEN_TESTS:=.status): %.status: all $(CHOSEN_TESTS)
	@NINEBOARD_BIN=$(BIN) NINEBOARD_BUILD=$(BUILD) $* >$*.log 2>&1; echo $$? >$@; cat $*.log

# CHECK_POSITIONS turns on the asserts that are too slow for play.
SANITIZE = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -DCHECK_POSITIONS

# At -O1 the checks in this kernel would take most of a sanitized run.
ifneq ($(findstring -fsanitize,$(CFLAGS)),)
$(BUILD)/lib/agent/network/kernel_avx2.o: override CFLAGS += -O2
endif

sanitize:
	ASAN_OPTIONS=detect_stack_use_after_return=1 \
	    $(MAKE) test BUILD=$(BUILD)/asan BIN=$(BUILD)/asan CFLAGS='$(SANITIZE)'

sanitize-threads:
	$(MAKE) test BUILD=$(BUILD)/tsan BIN=$(BUILD)/tsan CFLAGS='-O1 -g -fsanitize=thread' \
	    ONLY='threads match prover'

# Needs clang. Each parser gets FUZZ_LIMIT; what it learns stays in the build folder.
FUZZERS = $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_LIMIT = -max_total_time=300

fuzz:
	$(MAKE) run-fuzzers CC=clang BUILD=$(BUILD)/fuzz CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link'

run-fuzzers: $(FUZZERS:%=run-fuzzer-%)

$(BUILD)/fuzz_%: $(BUILD)/tests/fuzz/fuzz_%.o $(LIBRARY)
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(LDLIBS)

run-fuzzer-%: $(BUILD)/fuzz_%
	@mkdir -p $(BUILD)/corpus/$*
	$< $(FUZZ_LIMIT) -timeout=20 -verbosity=0 -close_fd_mask=2 -artifact_prefix=$(BUILD)/$*- \
	    $(BUILD)/corpus/$* tests/fuzz/seeds/$*

# Needs a C++ compiler, a JDK, SWI-Prolog, Python, bubblewrap, bsdtar and GNU parallel.
test-marking: all
	sh tests/sandbox.sh
	sh tests/marking.sh

GAMES = 2000
soak: all $(QUIRKY)
	python3 tests/soak.py $(GAMES) --servt $(BIN)/servt --quirky $(QUIRKY)
