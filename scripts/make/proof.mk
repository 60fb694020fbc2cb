# `make prove` proves the openings that have no book in PROOF_FOLDER and builds them into the agent.
# `make verify` checks the end positions that the record there lacks. Both can be stopped or killed
# at any time, and resume from those files. See docs/proofs.md.
#
#     make prove|verify [THREADS=N] [SECONDS=N] [OPENINGS='21 24']

# One of each class, the cheaper ones first.
OPENINGS = 55 51 15 19 52 25 22 28 11 13 16 27 12 21 24
THREADS =
SECONDS =
LIMITS = $(THREADS:%=--threads %) $(SECONDS:%=--time %)

.PHONY: prove verify

# Status 2 only says that the time is up.
prove: $(BIN)/agent
	@$(BIN)/agent prove $(LIMITS) --folder $(PROOF_FOLDER) $(OPENINGS) || [ $$? = 2 ]
	@$(MAKE) --no-print-directory $(BIN)/agent

VERIFY = $(BIN)/agent verify --all --record $(PROOF_FOLDER)/checked.txt \
	--threads $(if $(THREADS),$(THREADS),$(shell getconf _NPROCESSORS_ONLN)) $(SECONDS:%=--time %)

# A few entries belong to no opening's strategy, so a last run takes the whole book.
verify: $(BIN)/agent
	@$(VERIFY) $(OPENINGS:%=--opening %) $(if $(filter file,$(origin OPENINGS)),&& $(VERIFY)) || \
	    [ $$? = 2 ]

# With none of the project's flags or headers, as a sceptic would build it.
$(BUILD)/checker: lib/agent/verify/standalone/checker.c
	@mkdir -p $(@D)
	$(call brief,CC) $(CC) $(WARNINGS) $(CFLAGS) $(LDFLAGS) -o $@ $<

$(BUILD)/tests/test_proofs: | $(BUILD)/checker
