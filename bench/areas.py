"""Tabulates the program in library/, which times the class library from the inside, row by row."""

from pathlib import Path
from statistics import geometric_mean

from measure import PRODUCT, Command, launch

Figures = dict[str, list[tuple[str, float]]]  # for each row and size: the answer, and nanoseconds an item


def collect(command: Command, directory: Path) -> Figures:
    launch(command, directory)
    figures: Figures = {}
    for line in (directory / "stderr").read_text().splitlines():
        name, _, answer, nanoseconds = line.split("|")
        figures.setdefault(name, []).append((answer, float(nanoseconds)))
    return figures


def compare(commands: dict[str, Command], only: str, directory: Path, require: float) -> bool:
    """Prints the table. True if every answer is a peer's and the mean speed-up over .NET 10 reaches `require`."""
    results = {name: collect([*command, only], directory) for name, command in commands.items()}
    ours, rival = results[PRODUCT], results[".NET 10"]
    print("| ns an item: 1,000 / 10,000 items |", " | ".join(results), "| over .NET 10 |\n|---|" + "--:|" * (len(results) + 1))
    ratios: list[float] = []
    wrong: list[str] = []
    for row, sizes in ours.items():
        answers = {name: [answer for answer, _ in figures[row]] for name, figures in results.items()}
        if answers.pop(PRODUCT) not in answers.values():
            wrong.append(row)
        pair = [theirs / time for (_, time), (_, theirs) in zip(sizes, rival[row], strict=True)]
        ratios += pair
        cells = [" / ".join(f"{time:.{int(time < 100)}f}" for _, time in figures[row]) for figures in results.values()]
        print("|", " | ".join([row, *cells, " / ".join(f"{ratio:.1f}x" for ratio in pair)]), "|")
    mean = geometric_mean(ratios)
    print(f"\nlibrary: {mean:.2f}x .NET 10 (geomean of {len(ours)} rows; {sum(r < 1 for r in ratios)} of {len(ratios)} figures below 1x)")
    if wrong:
        print("library: FAILED: wrong answers in", "; ".join(wrong))
    return not wrong and mean >= require
