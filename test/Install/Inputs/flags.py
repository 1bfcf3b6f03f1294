"""flags.py PREFIX VERSION: checks each program's help, and what is made from it."""

import pathlib
import re
import subprocess
import sys

prefix, version = pathlib.Path(sys.argv[1]), sys.argv[2]
programs = sorted((prefix / "bin").iterdir())
assert {"tbc", "tbrun"} <= {program.name for program in programs}

for program in programs:
    name = program.name
    assert subprocess.check_output([program, "--version"], text=True) == (
        f"{name} {version}\n"
    )
    text = subprocess.check_output([program, "--help"], text=True)
    assert subprocess.check_output([program, "-h"], text=True) == text
    assert not re.search("--(help-|color|debug|stats|print-all)|LLVM", text), name
    for line in text.splitlines():
        assert len(line) <= 100, f"{name} has a long line: {line}"

    columns = {len(start) for start in re.findall(r"^(  -.*?) - ", text, re.M)}
    assert len(columns) == 1, f"the descriptions of {name} are not aligned"

    share = prefix / "share"
    page = (share / f"man/man1/{name}.1").read_text()
    page = page.replace("\\&", "").replace("\\-", "-")
    bash = (share / f"bash-completion/completions/{name}").read_text()
    zsh = (share / f"zsh/site-functions/_{name}").read_text()
    fish = (share / f"fish/vendor_completions.d/{name}.fish").read_text()
    flags = re.findall(r"^  (--?[\w-]+)", text, re.M)
    assert "--version" in flags, name
    for flag in flags:
        assert f"\\fB{flag}\\fR" in page, flag
        assert re.search(f"[' ]{flag}[=' ]", bash), flag
        assert re.search(f'"\\*?{flag}[=+[]', zsh), flag
        assert f" {flag.lstrip('-')} -d " in fish, flag
