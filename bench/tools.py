"""The compilers and tools as benchmark cases, each with the check of its output."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from generate import generate
from measure import PRODUCT, Case, Command, Failure, launch, output
from peers import FERRULE, HERE, MONO, PIPE, both, build, compiler_server, mono, roslyn


def tools(work: Path) -> Iterator[Case]:
    medium, large = generate("cs", 10_000, work / "medium"), generate("cs", 100_000, work / "large")
    with compiler_server():
        launch(mono("sn", "-k", "2048", key := work / "key.snk"), work)
        unsigned = build(work / "out.exe", "-delaysign+", f"-keyfile:{key}", *large)
        assembly = build(work / "large.exe", *large)
        modules = build_modules(medium, work)
        (work / "client.cs").write_text("class Client { static void Main() => Program.Main(); }")
        client = build(work / "client.exe", "client.cs", f"-r:{build(work / 'linked.dll', '-target:library', *medium)}")

        yield Case("csc hello", compilers("csc", [HERE / "startup/hello.cs"]), runs)
        yield Case("csc 10k lines", compilers("csc", medium), runs)
        yield Case("csc 100k lines", compilers("csc", large), runs)
        yield Case("vbc hello", compilers("vbc", [HERE / "startup/hello.vb"]), runs_at_home)
        yield Case("vbc 10k lines", compilers("vbc", generate("vb", 10_000, work / "basic")), runs_at_home)

    link = both("al", "-nologo", "-target:library", "-out:linked.dll", *(m.name for m in modules))
    yield Case("al 20 modules", link, lambda _, directory: output([MONO, client.name], directory), inputs=[client, *modules])
    yield Case("sn -k 2048", both("sn", "-k", "2048", "key.snk"), has_public_key, repeat=7)  # a random search for primes
    yield Case("sn -R", both("sn", "-R", "out.exe", key), is_signed, inputs=[unsigned])
    launch(mono("sn", "-R", signed := Path(shutil.copy(unsigned, work / "signed.exe")), key), work)
    (tampered := work / "tampered.exe").write_bytes(signed.read_bytes().replace(b"Discounted", b"discounted", 1))
    yield verifier("sn -vf", signed, tampered, "sn", "-vf")

    (listing := work / "large.il").write_bytes(output(mono("ildasm", assembly), work))
    yield Case("ildasm 100k lines", both("ildasm", assembly), reassembles)
    yield Case("ilasm 100k lines", both("ilasm", "-output:out.exe", listing), runs)
    launch(mono("ilasm", "-dll", "-output:unverifiable.dll", HERE / "unverifiable.il"), work)
    yield verifier("peverify 100k lines", assembly, work / "unverifiable.dll", "peverify")


def ngen(work: Path) -> Iterator[Case]:
    """Mono's C# compiler as a large program: after `ngen install` on Ferrule, and with its own image on Mono."""
    _, *mcs = mono("csc", "-nologo", "-nowarn:8001", "-optimize+", "-out:out.exe", *generate("cs", 10_000, work / "medium"))
    launch([FERRULE, "ngen", "install", mcs[0]], work)
    yield Case("mcs 10k lines", {PRODUCT: [FERRULE, "run", *mcs], "Mono": [MONO, *mcs]}, runs)


def build_modules(sources: list[Path], work: Path) -> list[Path]:
    """Spreads a program over twenty modules."""
    modules: list[Path] = []
    for i in range(20):
        share = sources[len(sources) * i // 20 : len(sources) * (i + 1) // 20]
        modules.append(build(work / f"m{i}.netmodule", "-target:module", *(f"-addmodule:{m}" for m in modules), *share))
    return modules


def compilers(tool: str, sources: list[Path]) -> dict[str, Command]:
    args: Command = ["-nologo", "-optimize+", "-out:out.exe", *sources]
    commands = both(tool, *args) if tool == "csc" else {PRODUCT: [FERRULE, tool, *args]}
    return commands | {"Roslyn": roslyn(tool, *args), "Roslyn server": roslyn(tool, f"-shared:{PIPE}", *args)}


def runs(_: str, directory: Path) -> bytes:
    return output([MONO, "out.exe"], directory)


def runs_at_home(name: str, directory: Path) -> bytes:  # Mono has no Microsoft.VisualBasic.dll
    return output([FERRULE, "run", "out.exe"], directory) if name == PRODUCT else runs(name, directory)


def reassembles(name: str, directory: Path) -> bytes:
    # ikdasm omits `class` and `valuetype` before imported types. The nested ones here are all value types.
    bare = rb"\[(?<!class \[)(?<!valuetype \[)[\w.]+\][\w.]+(?:`\d<|(?:`\d)?(/))"
    text = re.sub(bare, lambda m: (b"valuetype " if m[1] else b"class ") + m[0], (directory / "stdout").read_bytes())
    (directory / "out.il").write_bytes(text)
    launch(mono("ilasm", "-output:out.exe", "out.il"), directory)
    return runs(name, directory)


def has_public_key(_: str, directory: Path) -> bytes:
    launch(mono("sn", "-p", "key.snk", "public.snk"), directory)
    return b"%d bytes" % (directory / "public.snk").stat().st_size


def is_signed(name: str, directory: Path) -> bytes:
    launch(mono("sn", "-vf", "out.exe"), directory)
    return runs(name, directory)


def verifier(title: str, good: Path, bad: Path, *args: str) -> Case:
    def rejects_bad(name: str, directory: Path) -> bytes:
        try:
            launch(both(*args, bad)[name], directory)
        except Failure:
            return b"rejected"
        raise Failure(f"accepted {bad.name}")

    return Case(title, both(*args, good), rejects_bad)
