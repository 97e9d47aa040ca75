"""Each tool that handles assemblies and resources, on a usual input and on ten times that."""

import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from generate import generate
from measure import PRODUCT, Case, Command, launch, output
from peers import FERRULE, HERE, both, build, compiler_server, mono
from tools import build_modules, is_signed, reassembles, runs, verifier


def features(work: Path) -> Iterator[Case]:
    launch(mono("sn", "-k", "2048", "key.snk"), work)
    launch(mono("ilasm", "-dll", "-output:unverifiable.dll", HERE / "unverifiable.il"), work)
    certificate = ["-subj", "/CN=Bench", "-addext", "extendedKeyUsage=codeSigning", "-keyout", "key.pem", "-out", "publisher.pem"]
    launch(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *certificate], work)
    for usual, larger in zip(at_size(work, 10_000), at_size(work, 100_000), strict=True):
        yield usual
        yield larger


def at_size(work: Path, lines: int) -> Iterator[Case]:
    sources = generate("cs", lines, folder := work / str(lines))
    with compiler_server():
        unsigned = build(folder / "out.exe", "-delaysign+", f"-keyfile:{work / 'key.snk'}", *sources)
        modules = build_modules(sources, folder)
    (folder / "signed").mkdir()
    launch(mono("sn", "-R", signed := Path(shutil.copy(unsigned, folder / "signed")), work / "key.snk"), folder)
    for case in (*linking(modules), *signing(work, unsigned, signed), *reading(work, signed)):
        case.name += f", {lines // 1000}k lines"
        yield case
    for case in resources(folder, lines // 10):
        case.name += f", {lines // 10:,} strings"
        yield case


def linking(modules: list[Path]) -> Iterator[Case]:
    def exported(_: str, directory: Path) -> bytes:
        return output(mono("ildasm", "--exported", "linked.dll"), directory).splitlines()[0]

    names = [module.name for module in modules]
    yield Case("al", both("al", "-nologo", "-target:library", "-out:linked.dll", *names), exported, inputs=modules)
    yield Case("al /merge", {PRODUCT: [FERRULE, "al", "-merge", "-target:exe", "-out:out.exe", *modules]}, runs)


def signing(work: Path, unsigned: Path, signed: Path) -> Iterator[Case]:
    key, publisher = work / "key.pem", work / "publisher.pem"

    def is_trusted(name: str, directory: Path) -> bytes:
        launch(["osslsigncode", "verify", "-CAfile", publisher, "out.exe" if name == PRODUCT else "new.exe"], directory)
        return b"trusted"

    def is_installed(_: str, directory: Path) -> bytes:
        """Mono's `gacutil -l` leaves programs out."""
        return b"".join(copy.read_bytes() for copy in (directory / "gac").rglob(signed.name))

    yield Case("sn -R", both("sn", "-R", "out.exe", work / "key.snk"), is_signed, inputs=[unsigned])
    (tampered := signed.with_name("tampered.exe")).write_bytes(signed.read_bytes().replace(b"Discounted", b"discounted", 1))
    yield verifier("sn -vf", signed, tampered, "sn", "-vf")

    signers: dict[str, Command] = {
        PRODUCT: [FERRULE, "signcode", "-spc", publisher, "-v", key, "out.exe"],
        "osslsigncode": ["osslsigncode", "sign", "-certs", publisher, "-key", key, "-in", "out.exe", "-out", "new.exe"],
    }
    yield Case("signcode", signers, is_trusted, inputs=[signed])
    launch(signers["osslsigncode"], signed.parent)
    published = signed.with_name("new.exe")
    checkers: dict[str, Command] = {
        PRODUCT: [FERRULE, "chktrust", "-root", publisher, published],
        "osslsigncode": ["osslsigncode", "verify", "-CAfile", publisher, published],
    }
    yield Case("chktrust", checkers, lambda *_: b"trusted")  # the exit status is the answer
    yield Case("gacutil /i", gacutil("-i", signed), is_installed)


def gacutil(*args: str | Path) -> dict[str, Command]:
    """Each run has a cache of its own, in its directory."""
    return {PRODUCT: ["env", "FERRULE_HOME=gac", FERRULE, "gacutil", *args], "Mono": ["env", *mono("gacutil", *args, "-root", "gac")]}


def reading(work: Path, assembly: Path) -> Iterator[Case]:
    (listing := assembly.with_suffix(".il")).write_bytes(output(mono("ildasm", assembly), assembly.parent))
    yield Case("ildasm", both("ildasm", assembly), reassembles)
    yield Case("ilasm", both("ilasm", "-output:out.exe", listing), runs)
    yield verifier("peverify", assembly, work / "unverifiable.dll", "peverify")
    yield Case("inspect --json", {PRODUCT: [FERRULE, "inspect", "--json", assembly]})
    yield Case("bind", {PRODUCT: [FERRULE, "bind", assembly]})


def resources(folder: Path, count: int) -> Iterator[Case]:
    def as_text(file: str) -> Callable[[str, Path], bytes]:
        def answer(_: str, directory: Path) -> bytes:
            launch(mono("resgen", file, "back.txt"), directory)
            return b"\n".join(sorted((directory / "back.txt").read_bytes().splitlines()))

        return answer

    (text := folder / "words.txt").write_text("".join(f"Message{n}=The text of message {n} for the user\n" for n in range(count)))
    for source, target in ((".txt", ".resources"), (".resources", ".resx"), (".resx", ".resources")):
        words = text.with_suffix(source)
        launch(mono("resgen", words, text.with_suffix(target)), folder)
        yield Case(f"resgen {source} to {target}", both("resgen", words, f"out{target}"), as_text(f"out{target}"))
