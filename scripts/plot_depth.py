"""Plots depth against time from the benchmark's JSON. Needs matplotlib.

    ./agent bench --json | python3 scripts/plot_depth.py docs/depth.png
"""
import json
import sys

import matplotlib.pyplot as plt

LABELS = {"engine": "engine as it plays (main line)",
          "full-width": "engine, full width"}
MARKERS = {"engine": "o", "full-width": "s", "alphabeta": "^", "minimax": "x"}


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    searches = json.load(sys.stdin)["searches"]
    stages = list(dict.fromkeys(search["stage"] for search in searches))
    figure, panels = plt.subplots(1, len(stages), figsize=(11, 3.8),
                                  sharex=True, sharey=True)
    for search in searches:
        name = search["search"]
        panels[stages.index(search["stage"])].semilogx(
            [row["seconds"] for row in search["depths"]],
            [row["depth"] for row in search["depths"]],
            marker=MARKERS[name], markersize=3, label=LABELS.get(name, name))
    for stage, panel in zip(stages, panels):
        panel.set(title=f"{stage} positions", xlabel="seconds", xlim=(1e-4, 1))
        panel.grid(alpha=0.3)
    panels[0].set_ylabel("depth")
    panels[0].legend(fontsize=8)
    figure.tight_layout()
    figure.savefig(sys.argv[1], dpi=90)


if __name__ == "__main__":
    main()
