"""paste.py FILE FLAG...: spoils FILE as a web page would, and lets the fix-its mend it.

Each place is spoilt alone. Either the program stays the same, or a message names the
character and its fix-its give the clean program back.
"""

import json
import pathlib
import re
import subprocess
import sys

SPOILERS = [
    (r"(?<=\S) ", "\u00a0"),
    (r"(?m)^ ", "\u00a0"),
    (r"->", "→"),
    (r"->", "–>"),
    (r"-(?!>)", "−"),
    (r"<=", "≤"),
    (r'"(.*?)"', r"“\1”"),
    (r'"(.*?)"', r'"\1”'),
    (r'"(.*?)"', r"«\1»"),
    (r"\.\.", "…"),
    (r">", "&gt;"),
    (r"<", "&lt;"),
    (r"(?<=G)\d", "\u200b\\g<0>"),
]

clean, flags = pathlib.Path(sys.argv[1]), sys.argv[2:]
pasted = clean.with_stem("pasted")


def compile_text(text):
    """The program, or else the diagnostics."""
    pasted.write_text(text, encoding="utf-8")
    command = ["tbc", pasted, "--emit=program", "--diagnostics=json", "-o", "out"]
    done = subprocess.run(command + flags, capture_output=True, timeout=300)
    found = json.loads(done.stdout)["diagnostics"]
    return None if found else pathlib.Path("out").read_bytes(), found


def mend(text, found):
    lines = text.split("\n")
    fixes = [fix for each in found for fix in each["fixits"]]
    for fix in sorted(fixes, key=lambda fix: -fix["location"]["begin"]["column"]):
        begin, end = fix["location"]["begin"], fix["location"]["end"]
        line = lines[begin["line"] - 1]
        before, after = line[: begin["column"] - 1], line[end["column"] - 1:]
        lines[begin["line"] - 1] = before + fix["replacement"] + after
    return "\n".join(lines)


def is_handled(text, wanted):
    program, found = compile_text(text)
    if program is not None:
        return program == wanted
    is_named = all(re.search(r"U\+|HTML", each["message"]) for each in found)
    return is_named and compile_text(mend(text, found))[0] == wanted


original = clean.read_text()
wanted, _ = compile_text(original)
assert wanted, "the clean file must compile"
places = 0
for pattern, replacement in SPOILERS:
    for place in re.finditer(pattern, original):
        before, after = original[: place.start()], original[place.end():]
        text = before + place.expand(replacement) + after
        places += 1
        if not is_handled(text, wanted):
            print("not mended:", ascii(text.split("\n")[before.count("\n")]))
            print(*(each["message"] for each in compile_text(text)[1]), sep="\n")
print(places, "places")
