# `make` builds ./agent and ./servt. It needs a C11 compiler, libc, libm and pthreads.

CFLAGS ?= -O2
BUILD ?= build
BIN ?= .

WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
PROJECT_FLAGS = -std=c11 -D_GNU_SOURCE -D_DARWIN_C_SOURCE -Ilib -Itests -pthread
COMPILE = $(CC) $(PROJECT_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)
LDLIBS += -lm

objects_in = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(addsuffix /*.c,$(1))))

SHARED_OBJECTS = $(call objects_in,lib/base lib/game lib/results lib/protocol lib/cli)
AGENT_OBJECTS = $(call objects_in,lib/engine lib/proof lib/players lib/cli/agent)
SERVT_OBJECTS = $(call objects_in,lib/referee lib/match lib/report lib/cli/servt)
TEST_SUPPORT = $(call objects_in,tests/support)
TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/test_*.c))

.PHONY: all test clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BIN)/agent $(BIN)/servt

# Each feature's own rules: embedded files, test helpers, developer tools.
include $(wildcard scripts/make/*.mk)

$(BIN)/agent: $(BUILD)/agent.o $(AGENT_OBJECTS) $(SHARED_OBJECTS)
	$(LINK) -o $@ $^ $(LDLIBS)

$(BIN)/servt: $(BUILD)/servt.o $(SERVT_OBJECTS) $(SHARED_OBJECTS)
	$(LINK) -o $@ $^ $(LDLIBS)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/libnineboard.a: $(SHARED_OBJECTS) $(AGENT_OBJECTS) $(SERVT_OBJECTS) $(TEST_SUPPORT)
	@rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/tests/test_%: $(BUILD)/tests/test_%.o $(BUILD)/libnineboard.a
	$(LINK) -o $@ $^ -lcmocka $(LDLIBS)

# Tests run from the top folder and find the two programs in $NINEBOARD_BIN.
test: all $(TESTS)
	@status=0; for test in $(TESTS); do NINEBOARD_BIN=$(BIN) $$test || status=1; done; exit $$status

clean:
	rm -rf $(BUILD) $(BIN)/agent $(BIN)/servt

-include $(wildcard $(addprefix $(BUILD)/,*.d */*.d */*/*.d */*/*/*.d))
