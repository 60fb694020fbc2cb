# The engine's built-in data, and the developers' tools that make it.

PROOF_FOLDER = lib/agent/book/openings
BUILT_IN = play_net guide_net endgame_net book_packs
AGENT_OBJECTS += $(BUILT_IN:%=$(BUILD)/built_in/%.o)

$(BUILD)/built_in/play_net.c: lib/agent/network/play.net
$(BUILD)/built_in/guide_net.c: lib/agent/network/guide.net
$(BUILD)/built_in/endgame_net.c: lib/agent/network/endgame.net
$(BUILD)/built_in/book_packs.c: $(sort $(wildcard $(PROOF_FOLDER)/*.book))

$(BUILT_IN:%=$(BUILD)/built_in/%.c): $(BUILD)/built_in/%.c:
	@mkdir -p $(@D)
	$(call brief,GEN) sh scripts/embed.sh $* $^ >$@

$(BUILD)/built_in/%.o: $(BUILD)/built_in/%.c
	$(COMPILE) -c -o $@ $<

# Only the floating-point model is built for this machine alone.
$(BUILD)/scripts/%.o: PROJECT_FLAGS += -Iscripts
$(BUILD)/scripts/train/model.o: override CFLAGS += -O3 -march=native -ffast-math -ffp-contract=fast

$(BUILD)/train: $(call objects_in,scripts/train) $(AGENT_OBJECTS) $(SHARED_OBJECTS)
	$(LINK) -ffast-math -o $@ $^ $(LDLIBS)

$(BUILD)/tune $(BUILD)/balance: $(BUILD)/%: $(BUILD)/scripts/tune/%.o $(AGENT_OBJECTS) $(SHARED_OBJECTS)
	$(LINK) -o $@ $^ $(LDLIBS)

.PHONY: train

# Retrains both networks from nothing.
train: $(BUILD)/train
	$(BUILD)/train --rounds 1400 --seed 1 $(BUILD)/play.net
	$(BUILD)/train --guide --rounds 2400 --seed 1 $(BUILD)/guide.net
	cp $(BUILD)/play.net $(BUILD)/guide.net lib/agent/network
