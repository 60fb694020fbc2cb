# `make prove` proves the openings that have no book in PROOF_FOLDER and builds them into the agent.
# It can be stopped or killed at any time, and resumes from the files there. See docs/proofs.md.
#
#     make prove [THREADS=N] [SECONDS=N] [OPENINGS='21 24']

# One of each class, the cheaper ones first.
OPENINGS = 55 51 15 19 52 25 22 28 11 13 16 27 12 21 24
THREADS =
SECONDS =
PROVE_OPTIONS = $(THREADS:%=--threads %) $(SECONDS:%=--time %)

.PHONY: prove

# Status 2 only says that the time is up.
prove: $(BIN)/agent
	@$(BIN)/agent prove $(PROVE_OPTIONS) --folder $(PROOF_FOLDER) $(OPENINGS) || [ $$? = 2 ]
	@$(MAKE) --no-print-directory $(BIN)/agent
