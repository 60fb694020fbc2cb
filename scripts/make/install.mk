# `make install`, `make uninstall` and `make dist`.

PREFIX ?= /usr/local
VERSION = $(shell sed -n 's/.*define NINEBOARD_VERSION "\(.*\)"/\1/p' lib/common/cli/args.c)

# Through the environment, so that no character of a path means anything to the shell.
export INSTALL_ROOT = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))
PROGRAMS = "$$INSTALL_ROOT/bin"
MANUALS = "$$INSTALL_ROOT/share/man/man1"
COMPLETIONS = "$$INSTALL_ROOT/share/bash-completion/completions"

.PHONY: install uninstall dist

$(BUILD)/nineboard-%.1: $(BIN)/% scripts/manual.sh
	$(call brief,GEN) sh scripts/manual.sh $(BIN)/$* > $@

install: all $(BUILD)/nineboard-agent.1 $(BUILD)/nineboard-servt.1
	mkdir -p $(PROGRAMS) $(MANUALS) $(COMPLETIONS)
	set -e; for name in agent servt; do \
	    install -m 755 $(BIN)/$$name $(PROGRAMS)/nineboard-$$name; \
	    install -m 644 $(BUILD)/nineboard-$$name.1 $(MANUALS); \
	    install -m 644 scripts/completion.bash $(COMPLETIONS)/nineboard-$$name; \
	done
	install -m 755 scripts/sandbox.sh $(PROGRAMS)/nineboard-sandbox

uninstall:
	rm -f $(PROGRAMS)/nineboard-sandbox
	set -e; for name in nineboard-agent nineboard-servt; do \
	    rm -f $(PROGRAMS)/$$name $(MANUALS)/$$name.1 $(COMPLETIONS)/$$name; \
	done

# The files as last committed.
dist:
	@mkdir -p $(BUILD)
	git archive --prefix=nineboard-$(VERSION)/ -o $(BUILD)/nineboard-$(VERSION).tar.gz HEAD
