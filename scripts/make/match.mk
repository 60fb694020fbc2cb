.PHONY: demo soak

# Each player has a fixed effort a move, so that a slow machine costs nobody a game on time.
demo: all
	$(BIN)/servt match engine="$(BIN)/agent --movetime 10 --hash 16" alphabeta:5 mcts:500 random

GAMES = 2000
soak: all $(BUILD)/tests/agents/quirky
	python3 tests/soak.py $(GAMES) --servt $(BIN)/servt --quirky $(BUILD)/tests/agents/quirky
