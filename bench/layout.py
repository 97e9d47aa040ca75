#!/usr/bin/env python3
"""Rewrites ../startup.ld from what a release build ($FERRULE) runs for hello world. It needs valgrind and readelf."""

import os
import re
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

HERE = Path(__file__).resolve().parent
FERRULE = os.path.abspath(os.environ.get("FERRULE", "target/release/ferrule"))

HEADER = """/* Written by bench/layout.py. It gathers the functions that every program runs, and the data near them, as Linux maps
   64 KB or more around each page that is touched. Names that have gone stale only make the runtime a little larger. */
"""
# The files whose constants are mostly needed; the compilers' tables and the class library lie elsewhere.
CRATES = ["", "_binder", "_gc", "_image", "_jit", "_metadata", "_ngen", "_types", "_verifier", "_vm"]
CONSTANTS = [*(f"*.ferrule{crate}.*" for crate in CRATES), "*.cranelift_codegen.*", "*.std.*", "*.core.*", "*mimalloc*"]
# The entry point, and code for processor features that valgrind hides.
UNSEEN = "*crt*.o(.text) *(.text.*x86_sha8compress* .text.*_xgetbv*)"


def functions_run() -> set[str]:
    with tempfile.TemporaryDirectory() as work:
        exe, profile = Path(work, "hello.exe"), Path(work, "profile")
        subprocess.run([FERRULE, "csc", f"-out:{exe}", HERE / "startup/hello.cs"], check=True)
        callgrind: list[str | Path] = ["valgrind", "-q", "--tool=callgrind", "--demangle=no", f"--callgrind-out-file={profile}"]
        callgrind.append("--smc-check=all")
        subprocess.run([*callgrind, FERRULE, "run", exe.name], check=True, cwd=work, env=os.environ | {"FERRULE_HEAP_LIMIT": "64"})
        return set(re.findall(r"^c?fn=\(\d+\) ([^'\n]+)", profile.read_text(), re.MULTILINE))


def main() -> None:
    run, files = functions_run(), "*"
    copies: dict[str, set[str]] = defaultdict(set)
    symbols = [line.split() for line in subprocess.check_output(["readelf", "-sW", FERRULE], text=True).splitlines()]
    # Equal functions are merged, and their section may be named after any of them.
    addresses = {symbol[1] for symbol in symbols if symbol and symbol[-1] in run}
    for symbol in symbols:
        match symbol:
            # Each crate has its own copies of generic functions, under the same names but for their hashes.
            case [_, _, _, "FILE", _, _, _, name]:
                files = f"*.{name.partition('.')[0]}.*" if "-cgu." in name else "*"
            case [_, address, _, "FUNC", binding, _, section, name] if address in addresses and section != "UND":
                copies[name].add(files if binding == "LOCAL" else "*")

    surely_run = {files for owners in copies.values() if len(owners) == 1 for files in owners}
    sections: dict[str, set[str]] = defaultdict(set)
    for name, owners in copies.items():
        stem = re.sub(r"Cs[0-9a-zA-Z]{8,11}_", "Cs*_", re.sub(r"17h[0-9a-f]{16}E.*|\.llvm\..*", "", name))
        for files in owners & surely_run:
            sections[files].add(stem)

    def constants(kind: str) -> str:
        return "".join(f"    {files}({kind} {kind}.*)\n" for files in CONSTANTS)

    def functions(files: str) -> str:
        return f"    {files}(\n" + "".join(f"      .text.*{stem}*\n" for stem in sorted(sections[files])) + "    )\n"

    text = "".join(map(functions, sorted(sections)))
    (HERE.parent / "startup.ld").write_text(
        f"{HEADER}SECTIONS {{\n  .rodata.startup : {{\n{constants('.rodata')}  }}\n}} INSERT BEFORE .rodata;\n"
        f"SECTIONS {{\n  .text.startup : {{\n    {UNSEEN}\n{text}  }}\n}} INSERT BEFORE .text;\n"
        f"SECTIONS {{\n  .data.rel.ro : {{\n{constants('.data.rel.ro')}"
        "    *(.data.rel.ro .data.rel.ro.*)\n  }\n} INSERT BEFORE .dynamic;\n"
    )


if __name__ == "__main__":
    main()
