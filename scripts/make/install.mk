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

MAN_FILES = $(patsubst %,$(BUILD)/nineboard-%.1,agent servt sandbox)
$(MAN_FILES): $(BUILD)/nineboard-%.1: $(BIN)/agent $(BIN)/servt scripts/sandbox.sh scripts/manual.sh
	$(call brief,GEN) NINEBOARD_BIN=$(BIN) sh scripts/manual.sh $* >$@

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
