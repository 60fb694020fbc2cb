# `make lint` checks the direction of includes, the makefiles, C, shell and Python.
# `make lint-web` is in report.mk.

C_SOURCES = agent.c servt.c $(shell find lib scripts tests -name '*.c' ! -path '*/node_modules/*')
C_HEADERS = $(shell find lib scripts tests -name '*.h' ! -path '*/node_modules/*')
SHELL_SOURCES = .ci/run $(wildcard scripts/*.sh scripts/*.bash tests/*.sh)
PYTHON_SOURCES = $(wildcard docs/*.py scripts/*.py)
PYTHON_TESTS = $(wildcard tests/*.py tests/agents/*.py)

# The static analyser's budget of steps for one function. Its default is three times this.
ANALYSER_BUDGET = -Xclang -analyzer-config -Xclang max-nodes=75000

.PHONY: lint format

lint: $(CMOCKA)/ready
	sh scripts/layers.sh
	sh scripts/old_make.sh Makefile scripts/make/*.mk
	@clang-format --dry-run --Werror $(C_SOURCES) $(C_HEADERS)
	shellcheck $(SHELL_SOURCES)
	flake8 $(PYTHON_SOURCES) $(PYTHON_TESTS)
	mypy --strict --ignore-missing-imports --cache-dir=$(BUILD)/mypy $(PYTHON_SOURCES)
	@echo clang-tidy; printf '%s\n' $(C_SOURCES) | xargs -P "$$(getconf _NPROCESSORS_ONLN)" -I {} \
	    clang-tidy --quiet {} -- $(PROJECT_FLAGS) $(WARNINGS) -fno-caret-diagnostics \
	    $(ANALYSER_BUDGET) -Itests -Iscripts -isystem $(CMOCKA)/include

format:
	@clang-format -i $(C_SOURCES) $(C_HEADERS)
