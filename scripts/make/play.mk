.PHONY: demo play

# Each player has a fixed effort a move, so that a slow machine costs nobody a game on time.
demo: all
	$(BIN)/servt match engine="$(BIN)/agent --movetime 10 --hash 16" alphabeta:5 mcts:500 random

# `make play` starts a game against the agent. For another: make play LEVEL=hard SIDE=o GAME=moxie
LEVEL = easy
SIDE = x
GAME = nineboard

play: all
	@$(BIN)/servt --game '$(GAME)' \
	    $(if $(filter o O,$(SIDE)),-o --x-player,-x --o-player) '$(LEVEL)'
