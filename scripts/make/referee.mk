# `make play` starts a game against the agent. For another: make play LEVEL=hard SIDE=o GAME=moxie
LEVEL = easy
SIDE = x
GAME = nineboard

.PHONY: play
play: all
	@$(BIN)/servt --game '$(GAME)' \
	    $(if $(filter o O,$(SIDE)),-o --x-player,-x --o-player) '$(LEVEL)'

# An agent with other people's habits and faults, for the tests.
export NINEBOARD_BUILD = $(BUILD)
$(TESTS): | $(BUILD)/tests/agents/quirky
$(BUILD)/tests/agents/quirky: $(BUILD)/tests/agents/quirky.o
	$(LINK) -o $@ $^
