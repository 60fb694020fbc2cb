# The engine's built-in data, and the developers' tools that make it.

PROOF_FOLDER = lib/agent/book/openings
BUILT_IN = play_net guide_net endgame_net opponent_net book_packs
AGENT_OBJECTS += $(BUILT_IN:%=$(BUILD)/built_in/%.o)

$(BUILD)/built_in/play_net.c: lib/agent/network/play.net
$(BUILD)/built_in/guide_net.c: lib/agent/network/guide.net
$(BUILD)/built_in/endgame_net.c: lib/agent/network/endgame.net
$(BUILD)/built_in/opponent_net.c: lib/agent/network/opponent.net
# Only the folder's own date shows that a book was deleted.
$(BUILD)/built_in/book_packs.c: $(sort $(wildcard $(PROOF_FOLDER) $(PROOF_FOLDER)/*.book))

$(BUILT_IN:%=$(BUILD)/built_in/%.c): $(BUILD)/built_in/%.c:
	@mkdir -p $(@D)
	$(call brief,GEN) sh scripts/embed.sh $* $(filter-out $(PROOF_FOLDER),$^) >$@

$(BUILD)/built_in/%.o: $(BUILD)/built_in/%.c
	$(COMPILE) -c -o $@ $<

$(BUILD)/scripts/%.o: PROJECT_FLAGS += -Iscripts

# Only the floating-point model and the panel's tree search are built for this machine alone. Clang
# for Arm refuses to.
NATIVE = $(shell $(CC) -march=native -E -x c /dev/null >/dev/null 2>&1 && echo -march=native)
$(BUILD)/scripts/train/model.o $(BUILD)/scripts/train/backprop.o: \
	override CFLAGS += -O2 -ftree-vectorize $(NATIVE) -ffast-math -ffp-contract=fast
$(BUILD)/scripts/panel/tree_search.o $(BUILD)/scripts/panel/playouts.o: \
	override CFLAGS += $(NATIVE) -fno-math-errno -ffp-contract=off

PANEL_OBJECTS = $(filter-out %/main.o,$(call objects_in,scripts/panel))

$(BUILD)/panel: $(call objects_in,scripts/panel) $(AGENT_OBJECTS) $(SHARED_OBJECTS)
	$(LINK) -o $@ $^ $(LDLIBS)

$(BUILD)/train: $(call objects_in,scripts/train) $(PANEL_OBJECTS) $(AGENT_OBJECTS) $(SHARED_OBJECTS)
	$(LINK) -ffast-math -o $@ $^ $(LDLIBS)

$(BUILD)/tests/test_panel: $(PANEL_OBJECTS) | $(BUILD)/panel
$(BUILD)/tests/test_trainer.o $(BUILD)/tests/test_panel.o: PROJECT_FLAGS += -Iscripts
$(BUILD)/tests/test_trainer: $(filter-out %/train.o,$(call objects_in,scripts/train)) $(PANEL_OBJECTS) | $(BUILD)/train

$(BUILD)/tune $(BUILD)/balance: $(BUILD)/%: $(BUILD)/scripts/tune/%.o $(AGENT_OBJECTS) $(SHARED_OBJECTS)
	$(LINK) -o $@ $^ $(LDLIBS)

.PHONY: train

NETWORKS = $(BUILD)/networks
TRAIN_draft = --draft --rounds 4200 --rate 0.0013
TRAIN_play = --from $(NETWORKS)/draft.net --rounds 2200 --rate 0.0006
TRAIN_guide = --guide --rounds 2200
TRAIN_endgame = --endgame --teacher $(NETWORKS)/guide.net --rounds 1200
TRAIN_opponent = --opponent --teacher $(NETWORKS)/draft.net --from $(NETWORKS)/guide.net \
	--new-job --rounds 140 --rate 0.003

$(NETWORKS)/play.net: $(NETWORKS)/draft.net
$(NETWORKS)/endgame.net: $(NETWORKS)/guide.net
$(NETWORKS)/opponent.net: $(NETWORKS)/guide.net $(NETWORKS)/draft.net

# A network gets its name only when it is finished. Until then the trainer resumes it.
$(NETWORKS)/%.net: | $(BUILD)/train
	@mkdir -p $(@D)
	$(BUILD)/train $(TRAIN_$*) $@.part
	mv $@.part $@

# Retrains the four networks from nothing, two at a time under -j2. To start afresh, delete NETWORKS.
train: $(addprefix $(NETWORKS)/,play.net guide.net endgame.net opponent.net)
	cp $^ lib/agent/network
