"""The command lines of Ferrule and its peers."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from measure import PRODUCT, Command, Failure, launch

HERE = Path(__file__).resolve().parent
FERRULE = Path(shutil.which(os.environ.get("FERRULE", "ferrule")) or "ferrule").absolute()

# The peers as ../tests/peers/peer starts them, less the shell scripts in between.
MONO = Path(shutil.which("mono") or sys.exit("mono is not on PATH: run tests/peers/install"))
MONO_LIB = MONO.parent.parent / "lib/mono"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
DOTNET = Path(os.environ.get("FERRULE_PEERS") or CACHE / "ferrule-peers") / "lib/dotnet/dotnet"
ROSLYN = next(DOTNET.parent.glob("sdk/*/Roslyn/bincore"), None) or sys.exit("no .NET SDK: run tests/peers/install")
PIPE = f"ferrule-bench-{os.getpid()}"


def mono(tool: str, *args: str | Path) -> Command:
    if tool == "peverify":
        return [MONO.with_name("pedump"), "--verify", "metadata,code", *args]
    if tool == "ildasm":  # faster than ikdasm, and its listings are valid as they are
        return [MONO.with_name("monodis"), *args]
    return [MONO, MONO_LIB / "4.5" / ("mcs.exe" if tool == "csc" else f"{tool}.exe"), *args]


def both(tool: str, *args: str | Path) -> dict[str, Command]:
    return {PRODUCT: [FERRULE, tool, *args], "Mono": mono(tool, *args)}


def roslyn(tool: str, *args: str | Path) -> Command:
    api = MONO_LIB / "4.7.2-api"
    basic = [f"-sdkpath:{api}", "-vbruntime*", '-define:_MYTYPE="Empty"', "-imports:System,Microsoft.VisualBasic", "-optioninfer+"]
    references = [f"-r:{api / name}.dll" for name in ("mscorlib", "System", "System.Core")]
    return [DOTNET, ROSLYN / f"{tool}.dll", "-noconfig", *(basic if tool == "vbc" else ["-nostdlib"]), *references, *args]


@contextmanager
def compiler_server() -> Iterator[None]:
    """Keeps a private Roslyn server for `-shared:PIPE` to use."""
    command: Command = [DOTNET, ROSLYN / "VBCSCompiler.dll", f"-pipename:{PIPE}"]
    socket = Path("/tmp", PIPE)  # Roslyn ignores TMPDIR
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            while not socket.exists() and server.poll() is None:
                time.sleep(0.02)
            yield
            if server.poll() is not None:  # its clients fall back to compiling on their own, and say nothing
                raise Failure("the compiler server stopped early")
        finally:
            server.terminate()
            socket.unlink(missing_ok=True)


def build(target: Path, *args: str | Path) -> Path:
    launch(roslyn("csc", f"-shared:{PIPE}", "-nologo", "-optimize+", "-langversion:6", f"-out:{target}", *args), target.parent)
    return target


def launchers(exe: Path) -> dict[str, Command]:
    coreclr: Command = [DOTNET, "exec", "--runtimeconfig", HERE.parent / "tests/peers/net10.runtimeconfig.json"]
    return {PRODUCT: [FERRULE, "run", exe], "Mono": [MONO, exe], ".NET 10": [*coreclr, exe]}
