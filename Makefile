# `make` builds ./agent and ./servt. It needs a C11 compiler, libc, libm and pthreads.
# macOS has GNU make 3.81, so no makefile here uses anything newer.

CFLAGS ?= -O2
BUILD ?= build
BIN ?= .

WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
# Fused multiply-adds would make the solver search differently from one machine to the next.
PROJECT_FLAGS = -std=c11 -ffp-contract=off -D_GNU_SOURCE -D_DARWIN_C_SOURCE -Ilib -pthread

# macOS keeps libc's iconv in a library of its own.
SYSTEM := $(shell uname -s)
LDLIBS += -lm $(if $(filter Darwin,$(SYSTEM)),-liconv)

# A recipe that starts with $(call brief,VERB) shows as "VERB  TARGET". V=1 shows the command
# instead, and make -s shows neither.
SILENT := $(findstring s,$(filter-out --%,$(firstword -$(MAKEFLAGS))))
brief = $(if $(filter 1,$(V))$(SILENT),,@printf '  %-5s %s\n' '$(1)' '$@';)

COMPILE = $(call brief,CC) $(CC) $(PROJECT_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(call brief,LINK) $(CC) -pthread $(CFLAGS) $(LDFLAGS)

objects_in = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(addsuffix /*.c,$(1))))

SHARED_OBJECTS = $(call objects_in,lib/common/*)
# The explorer's code is for the page, and the tests.
EXPLORER_OBJECTS = $(call objects_in,lib/agent/explorer)
AGENT_OBJECTS = $(filter-out $(EXPLORER_OBJECTS),$(call objects_in,lib/agent/*))
SERVT_OBJECTS = $(call objects_in,lib/servt/*)

.PHONY: all clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BIN)/agent $(BIN)/servt

# Every other target. The first two add embedded files to the objects above.
include $(addprefix scripts/make/,engine.mk report.mk play.mk proof.mk test.mk lint.mk web.mk \
	install.mk packages.mk)

$(BIN)/agent: $(BUILD)/agent.o $(AGENT_OBJECTS) $(SHARED_OBJECTS)
	$(LINK) -o $@ $^ $(LDLIBS)

$(BIN)/servt: $(BUILD)/servt.o $(SERVT_OBJECTS) $(SHARED_OBJECTS)
	$(LINK) -o $@ $^ $(LDLIBS)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

clean:
	rm -rf $(BUILD) $(BIN)/agent $(BIN)/servt

-include $(wildcard $(addprefix $(BUILD)/,*.d lib/*/*/*.d scripts/*/*.d tests/*.d tests/*/*.d))
