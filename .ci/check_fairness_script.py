"""Runs the script in docs/fairness.md on stored hands, and compares it with the product."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any


def output(*command: str) -> list[str]:
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout.splitlines()


def main(binary: str) -> None:
    script: str = Path("docs/fairness.md").read_text(encoding="utf-8").split("```python\n")[1].split("```")[0]
    rows: list[dict[str, Any]] = [json.loads(line) for line in Path("tests/data/v1.jsonl").read_text(encoding="utf-8").splitlines()]
    hands: list[dict[str, Any]] = [row for row in rows if row["type"] == "hand"]
    assert hands
    for hand in hands:
        for decks in ("1", "6"):
            theirs: list[str] = output(sys.executable, "-c", script, hand["secret"], hand["seed"], decks)
            ours: list[str] = output(binary, "verify", "--secret", hand["secret"], "--seed", hand["seed"], "--rules", f"decks={decks}")
            assert theirs == ours[:2], (theirs, ours)
            # These hands were all dealt from one deck.
            assert decks != "1" or [int(rank) for rank in ours[2].split()[1:]][: len(hand["cards"])] == hand["cards"], hand
    secret: str = hands[0]["secret"]
    noted: str = secret
    for _ in range(3):
        noted = output(binary, "verify", "--secret", noted, "--seed", "x")[0].split()[1]
    assert output(sys.executable, "-c", script, secret, "x", "1", noted)[2].startswith("hand 3 after")
    assert output(sys.executable, "-c", script, secret, "x", "1", hands[1]["secret"])[2].startswith("NOT")
    print(f"the script in docs/fairness.md agrees on {len(hands)} hands")


if __name__ == "__main__":
    main(sys.argv[1])
