# The pages of a report and of a marking: built into servt, and linted and tested with tools from npm.

# lib/web itself holds what any page may use, and lib/web/report the rest.
PAGE = lib/web
PAGE_HTML = $(PAGE)/report/page.html
PAGE_STYLES = $(addprefix $(PAGE)/,base.css board.css review.css report/page.css \
	report/tables.css report/replay.css report/diagnosis.css marking/marking.css)
# Each module comes after those it imports.
PAGE_SCRIPTS = $(addprefix $(PAGE)/,dom.js marks.js board.js review.js) \
	$(addprefix $(PAGE)/report/,data.js words.js names.js address.js table.js frames.js details.js \
	diagnosis.js player.js games.js standings.js crosstable.js commentary.js replay.js feedback.js \
	main.js)
MARKING_HTML = $(PAGE)/marking/page.html

SERVT_OBJECTS += $(BUILD)/page/page.o $(BUILD)/page/marking.o

$(BUILD)/page/page.html: $(PAGE_HTML) $(PAGE_STYLES) $(PAGE_SCRIPTS)
	@mkdir -p $(@D)
	@cat $(PAGE_STYLES) > $(@D)/styles.css
	@sed -e '/^import .*;$$/d' -e '/^import /,/;$$/d' $(PAGE_SCRIPTS) > $(@D)/scripts.js
	@sed -e '/ STYLES /r $(@D)/styles.css' -e '/ SCRIPTS /r $(@D)/scripts.js' $< > $@

$(BUILD)/page/page.c: $(BUILD)/page/page.html scripts/embed.sh
	$(call brief,EMBED) sh scripts/embed.sh REPORT_PAGE $< > $@

# The teacher's index, and the feedback for a submission without games. It has the same styles.
$(BUILD)/page/marking.html: $(MARKING_HTML) $(PAGE)/marking/sort.js $(BUILD)/page/page.html
	@sed -e '/ STYLES /r $(@D)/styles.css' -e '/ SCRIPTS /r $(PAGE)/marking/sort.js' $< > $@

$(BUILD)/page/marking.c: $(BUILD)/page/marking.html scripts/embed.sh
	$(call brief,EMBED) sh scripts/embed.sh MARKING_PAGE $< > $@

$(BUILD)/page/%.o: $(BUILD)/page/%.c
	$(COMPILE) -c -o $@ $<

.PHONY: test-browser lint-web

WEB = tests/browser
WEB_TOOLS = $(WEB)/node_modules/.bin

$(WEB)/node_modules/.installed: $(WEB)/package.json
	cd $(WEB) && npm install --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

# Needs Node.js 20 and Chromium. Set CHROMIUM to the browser's path if it is not on PATH.
test-browser: all $(WEB)/node_modules/.installed
	NINEBOARD_BIN=$(BIN) node --test --test-concurrency=1 --test-reporter=spec $(WEB)/*.test.js

lint-web: $(WEB)/node_modules/.installed
	$(WEB_TOOLS)/eslint --max-warnings 0 --config $(WEB)/eslint.config.js $(PAGE) $(WEB)
	$(WEB_TOOLS)/stylelint --config $(WEB)/stylelint.json '$(PAGE)/**/*.css'
	$(WEB_TOOLS)/html-validate --config $(WEB)/html-validate.json $(PAGE)/*/page.html
	$(WEB_TOOLS)/prettier --print-width 100 --check $(PAGE) $(WEB)
