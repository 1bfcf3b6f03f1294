"""The probes for how soon a mistake is reported, by tbc and by tb-lsp."""

import json
import re
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from threading import Timer
from typing import Any

from probes import Failure, Workshop, run

ROOT = Path(__file__).resolve().parent.parent
# One run takes milliseconds, so a sample is the median of several.
REPEATS = 9


@dataclass(frozen=True)
class Example:
    """A script, with the machine and the definitions of its `# tbc:` comment."""

    text: str

    def flags(self) -> list[str]:
        comment = " ".join(re.findall(r"^# tbc:(.*)", self.text, re.MULTILINE))
        return re.findall(r"--machine=\S+|-D\S+", comment.replace("-D ", "-D"))

    def settings(self) -> dict[str, object]:
        pairs = dict(flag.removeprefix("-D").split("=", 1) for flag in self.flags())
        return {"machine": pairs.pop("--machine", "host"), "definitions": pairs}


def tutorial() -> set[Example]:
    page = (ROOT / "docs/tutorial.md").read_text()
    examples = set()
    for text in re.findall(r"^```tb\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
        # An excerpt stands for the file that it names.
        whole = re.match(r"# From (\S+)", text)
        examples.add(Example((ROOT / whole[1]).read_text() if whole else text))
    return examples


def milliseconds(action: Callable[..., object], *arguments: object) -> float:
    samples = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        action(*arguments)
        samples.append((time.perf_counter() - start) * 1e3)
    return median(samples)


@dataclass(frozen=True)
class EmptyClang:
    """Milliseconds that `clang -fsyntax-only` takes on an empty file."""

    def measure(self, shop: Workshop) -> float:
        empty = shop.scratch / "empty.c"
        empty.touch()
        return milliseconds(run, "clang-22", "-fsyntax-only", empty)


@dataclass(frozen=True)
class TutorialCheck:
    """Milliseconds that `tbc --check` takes on the tutorial's slowest example."""

    def measure(self, shop: Workshop) -> float:
        command = [shop.programs / "tbc", "--check"]
        return max(
            milliseconds(run, *command, *example.flags(), shop.source(example.text))
            for example in tutorial()
        )


class Session:
    """Has one document open in `server`."""

    def __init__(self, server: subprocess.Popen[bytes], path: Path, settings: object):
        assert server.stdin and server.stdout
        self.input, self.output = server.stdin, server.stdout
        self.document = {"uri": path.as_uri(), "version": 0}
        self.text = path.read_text()
        self.send("initialize", {"initializationOptions": settings}, id=0)
        self.receive()
        opened = self.document | {"languageId": "tb", "text": self.text}
        self.send("textDocument/didOpen", {"textDocument": opened})
        self.receive()

    def send(self, method: str, params: object, **more: object) -> None:
        message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
        body = json.dumps(message).encode()
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.input.flush()

    def receive(self) -> Any:
        header = self.output.readline() + self.output.readline()
        if not header:
            raise Failure("tb-lsp has ended, or did not answer in time")
        return json.loads(self.output.read(int(header.split()[1])))

    def edit(self, addition: str, mistakes: int) -> None:
        changes = [{"text": self.text + addition}]
        params = {"textDocument": self.document, "contentChanges": changes}
        self.send("textDocument/didChange", params)
        answer = self.receive()["params"]
        found = answer.get("diagnostics")
        if found is None or sum(each["severity"] == 1 for each in found) != mistakes:
            raise Failure(f"tb-lsp should find {mistakes} mistakes, but said {answer}")


@dataclass(frozen=True)
class TutorialEdit:
    """Milliseconds from an edit to its diagnostics, in the slowest example.

    The edit either keeps the file sound, or leaves it half-written.
    """

    def measure(self, shop: Workshop) -> float:
        return max(self.slower_edit(shop, example) for example in tutorial())

    def slower_edit(self, shop: Workshop, example: Example) -> float:
        program = shop.programs / "tb-lsp"
        if not program.exists():
            raise Failure(f"there is no {program}")
        pipe = subprocess.PIPE
        with subprocess.Popen([program], stdin=pipe, stdout=pipe) as server:
            deadline = Timer(60, server.kill)
            deadline.start()
            try:
                session = Session(server, shop.source(example.text), example.settings())
                sound = milliseconds(session.edit, "let added = 1", 0)
                return max(sound, milliseconds(session.edit, "let added =", 1))
            finally:
                deadline.cancel()
                server.kill()
