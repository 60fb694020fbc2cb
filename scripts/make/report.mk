# The pages of a report and of a marking: built into servt, and linted and tested with tools from npm.

# lib/web itself holds what any page may use, and each folder in it one page.
PAGE = lib/web
PAGE_SOURCES = scripts/bundle.awk $(wildcard $(PAGE)/*.* $(PAGE)/*/*.*)
SHARED_STYLES = $(addprefix $(PAGE)/,base.css board.css review.css)
REPORT_STYLES = $(SHARED_STYLES) $(addprefix $(PAGE)/report/,page.css tables.css replay.css \
	diagnosis.css) $(wildcard $(PAGE)/marking/*.css)

# Takes the page's folder. The parts to fill in follow it.
bundle = $(call brief,GEN) awk -f scripts/bundle.awk $(PAGE)/$(1)/page.html

SERVT_OBJECTS += $(BUILD)/page/page.o $(BUILD)/page/marking.o

$(BUILD)/page/page.html: $(PAGE_SOURCES)
	@mkdir -p $(@D)
	$(call bundle,report) 'STYLES=$(REPORT_STYLES)' SCRIPTS=$(PAGE)/report/main.js > $@

$(BUILD)/page/page.c: $(BUILD)/page/page.html scripts/embed.sh
	$(call brief,EMBED) sh scripts/embed.sh REPORT_PAGE $< > $@

# The teacher's index, and the feedback for a submission without games.
$(BUILD)/page/marking.html: $(PAGE_SOURCES)
	@mkdir -p $(@D)
	$(call bundle,marking) 'STYLES=$(REPORT_STYLES)' 'SCRIPTS=$(wildcard $(PAGE)/marking/*.js)' > $@

$(BUILD)/page/marking.c: $(BUILD)/page/marking.html scripts/embed.sh
	$(call brief,EMBED) sh scripts/embed.sh MARKING_PAGE $< > $@

$(BUILD)/page/%.o: $(BUILD)/page/%.c
	$(COMPILE) -c -o $@ $<

.PHONY: test-browser lint-web

WEB = tests/browser
BROWSER_TEST = NINEBOARD_BIN=$(BIN) NINEBOARD_BUILD=$(BUILD) \
	node --test --test-concurrency=1 --test-reporter=spec
WEB_TOOLS = $(WEB)/node_modules/.bin

NPM_INSTALL = npm install --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error

# npm itself retries a request that fails, but not a download that breaks off.
$(WEB)/node_modules/.installed: $(WEB)/package.json
	cd $(WEB) && for pause in 0 5 30; do sleep $$pause; $(NPM_INSTALL) && exit; done
	@touch $@

# Needs Node.js 20 and Chromium. Set CHROMIUM to the browser's path if it is not on PATH.
test-browser: all $(WEB)/node_modules/.installed
	$(BROWSER_TEST) $(WEB)/*.test.js

lint-web: $(WEB)/node_modules/.installed
	$(WEB_TOOLS)/eslint --max-warnings 0 --config $(WEB)/eslint.config.js $(PAGE) $(WEB)
	$(WEB_TOOLS)/stylelint --config $(WEB)/stylelint.json '$(PAGE)/**/*.css'
	$(WEB_TOOLS)/html-validate --config $(WEB)/html-validate.json $(PAGE)/*/page.html
	$(WEB_TOOLS)/prettier --print-width 100 --check $(PAGE) $(WEB)
