# `make install`, `make install-web`, `make uninstall` and `make dist`.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*define NINEBOARD_VERSION "\(.*\)"/\1/p' lib/common/cli/args.c)

# Through the environment, so that no character of a path means anything to the shell.
export INSTALL_ROOT = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))
PROGRAMS = "$$INSTALL_ROOT/bin"
MAN_PAGES = "$$INSTALL_ROOT/share/man/man1"
COMPLETIONS = "$$INSTALL_ROOT/share/bash-completion/completions"
DOCUMENTS = "$$INSTALL_ROOT/share/doc/nineboard"
WEB_PAGES = "$$INSTALL_ROOT/share/nineboard"

# A package for another system takes that system's programs, and all else from this one's.
PROGRAMS_FROM = $(BIN)

.PHONY: install install-web uninstall dist

$(BUILD)/nineboard-agent.1: $(BIN)/agent
$(BUILD)/nineboard-servt.1: $(BIN)/servt
$(BUILD)/nineboard-sandbox.1: scripts/sandbox.sh

MAN_FILES = $(patsubst %,$(BUILD)/nineboard-%.1,agent servt sandbox)
$(MAN_FILES): $(BUILD)/nineboard-%.1: scripts/manual.sh | all
	$(call brief,GEN) sh scripts/manual.sh $* $(filter-out $<,$^) $(VERSION) >$@

install: all $(MAN_FILES)
	mkdir -p $(PROGRAMS) $(MAN_PAGES) $(COMPLETIONS) $(DOCUMENTS)/docs
	set -e; for name in agent servt; do \
	    install -m 755 $(PROGRAMS_FROM)/$$name $(PROGRAMS)/nineboard-$$name; \
	    install -m 644 scripts/completion.bash $(COMPLETIONS)/nineboard-$$name; \
	done
	install -m 755 scripts/sandbox.sh $(PROGRAMS)/nineboard-sandbox
	install -m 644 $(MAN_FILES) $(MAN_PAGES)
	install -m 644 README.md $(DOCUMENTS)
	install -m 644 docs/*.* $(DOCUMENTS)/docs

install-web: web
	mkdir -p $(WEB_PAGES)
	install -m 644 $(BUILD)/nineboard.html $(WEB_PAGES)

uninstall:
	set -e; for name in nineboard-agent nineboard-servt nineboard-sandbox; do \
	    rm -f $(PROGRAMS)/$$name $(MAN_PAGES)/$$name.1 $(COMPLETIONS)/$$name; \
	done
	for file in README.md docs/*.*; do rm -f $(DOCUMENTS)/$$file; done
	rm -f $(WEB_PAGES)/nineboard.html
	rmdir $(DOCUMENTS)/docs $(DOCUMENTS) $(WEB_PAGES) 2>/dev/null || true

# The files as last committed.
dist:
	@mkdir -p $(BUILD)
	git archive --prefix=nineboard-$(VERSION)/ -o $(BUILD)/nineboard-$(VERSION).tar.gz HEAD
