# `make web` builds the page for playing and exploring: one file, with the engine as WebAssembly.
# It needs emscripten. See docs/explorer.md.

EMCC = emcc
WASM = $(BUILD)/wasm
WASM_FLAGS = -O2 -msimd128

# The page touches no files, sockets or terminals.
WASM_UNUSED = lib/agent/players/client \
	$(addprefix lib/common/base/,logfile progress terminal textfile wholefile)
WASM_FOLDERS = $(addprefix lib/agent/,board forcing network search solver book small_games analysis \
	players bench explorer) lib/common/base lib/common/game
WASM_SOURCES = $(filter-out $(WASM_UNUSED:=.c),$(wildcard $(WASM_FOLDERS:=/*.c))) \
	lib/common/protocol/rung.c
WASM_OBJECTS = $(WASM_SOURCES:%.c=$(WASM)/%.o) $(BUILT_IN:%=$(WASM)/built_in/%.o)

WASM_COMPILE = $(call brief,EMCC) $(EMCC) $(filter-out -pthread,$(PROJECT_FLAGS)) $(WARNINGS) \
	$(CPPFLAGS) $(WASM_FLAGS)

.PHONY: web have-emscripten test-web test-journeys bench-web

web: $(BUILD)/nineboard.html

have-emscripten:
	@command -v $(firstword $(EMCC)) >/dev/null || \
	    { echo 'make web needs emscripten, such as from: apt install emscripten' >&2; exit 1; }

$(WASM)/%.o: %.c | have-emscripten
	@mkdir -p $(@D)
	$(WASM_COMPILE) -MMD -MP -c -o $@ $<

$(WASM)/built_in/%.o: $(BUILD)/built_in/%.c | have-emscripten
	@mkdir -p $(@D)
	$(WASM_COMPILE) -c -o $@ $<

# Standalone, so that none of emscripten's JavaScript is needed. The page has three instances: two
# workers, which may grow to the maximum, and one for the rules, which does not. That makes 256 MB.
$(WASM)/engine.wasm: $(WASM_OBJECTS)
	$(call brief,LINK) $(EMCC) $(WASM_FLAGS) --no-entry -sSTANDALONE_WASM -sTOTAL_STACK=1MB \
	    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=16MB -sMAXIMUM_MEMORY=120MB -o $@ $^

$(WASM)/engine.txt: $(WASM)/engine.wasm
	@base64 < $< > $@

EXPLORER = $(PAGE)/explorer

$(BUILD)/nineboard.html: $(PAGE_SOURCES) $(WASM)/engine.txt
	$(call bundle,explorer) 'STYLES=$(SHARED_STYLES) $(EXPLORER)/page.css $(EXPLORER)/cells.css' \
	    SCRIPTS=$(EXPLORER)/main.js WORKER=$(EXPLORER)/worker.js ENGINE=$(WASM)/engine.txt > $@

test-web: all web $(WEB)/node_modules/.installed
	$(BROWSER_TEST) $(WEB)/explorer/*.test.js

# Needs Debian's firefox-esr, webkit2gtk-driver, xvfb and xauth.
test-journeys: all web $(WEB)/node_modules/.installed
	NINEBOARD_BROWSER=firefox $(BROWSER_TEST) $(WEB)/journeys/*.test.js
	xvfb-run -a -s '-screen 0 1280x1024x24' \
	    env NINEBOARD_BROWSER=webkit $(BROWSER_TEST) $(WEB)/journeys/*.test.js

bench-web: all web $(WEB)/node_modules/.installed
	NINEBOARD_BIN=$(BIN) NINEBOARD_BUILD=$(BUILD) node $(WEB)/explorer/speed.js

-include $(wildcard $(WASM)/lib/*/*/*.d)
