"""The rows of `run project`."""

import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from generate import generate
from measure import PRODUCT, Case, Command, launch, output
from peers import FERRULE


def project(work: Path) -> Iterator[Case]:
    """Twenty assemblies of 2,000 lines, in a chain. The answer of each run is that the program still works."""
    description = ["format = 1"]
    for i in range(20):
        generate("cs", 2_000, work / f"part{i}")
        references = f'references = ["Part{i - 1}"]' if i else ""
        description += [f"[assembly.Part{i}]", 'kind = "exe"', f'sources = ["part{i}/*.cs"]', references]
    (work / "ferrule.toml").write_text("\n".join(description))
    build_all: Command = [FERRULE, "build", work]

    def runs(_: str, directory: Path) -> bytes:
        return output([FERRULE, "run", work / "bin/Part19.exe"], directory)

    def runs_and_edits(name: str, directory: Path) -> bytes:
        with next(work.glob("part19/*.cs")).open("a") as source:
            source.write(f"class Edit{time.time_ns()} {{}}\n")
        return runs(name, directory)

    def runs_and_cleans(name: str, directory: Path) -> bytes:
        answer = runs(name, directory)
        shutil.rmtree(work / "bin")
        return answer

    yield Case("clean build", {PRODUCT: build_all}, runs_and_cleans)
    launch(build_all, work)
    time.sleep(2.1)  # files younger than this are read again, as their times cannot be trusted
    yield Case("nothing changed", {PRODUCT: build_all}, runs, repeat=4)
    yield Case("one edit", {PRODUCT: build_all}, runs_and_edits)
