"""links.py ROOT PAGE...: checks that links, and paths into ROOT, lead somewhere."""

import pathlib
import re
import sys

FENCED = re.compile(r"^```.*?^```", re.M | re.S)
CODE = re.compile(r"`[^`]*`")
LINK = re.compile(r"\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)")
# Those that begin with `share` or `lib/cmake` may be of an installation.
PATH = re.compile(r"`((?:lib/[A-Z]|(?:test|utils|bench|examples)/\w)[\w./-]*)`")


def blank(pattern, text):
    return pattern.sub(lambda found: re.sub(".", " ", found[0]), text)


def anchors(page):
    """As GitHub makes them of the headings."""
    headings = re.findall(r"^#+ (.*)", blank(FENCED, page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def faults(root, page):
    prose = blank(FENCED, page.read_text())
    for link in LINK.finditer(blank(CODE, prose)):
        target = page.parent / link[1] if link[1] else page
        if not target.exists():
            yield link.start(), f"there is no {link[1]}"
        elif link[2] and link[2] not in anchors(target):
            yield link.start(), f"{target.name} has no heading #{link[2]}"
    for path in PATH.finditer(prose):
        if not (root / path[1]).exists():
            yield path.start(), f"there is no {path[1]}"


root, *pages = map(pathlib.Path, sys.argv[1:])
found = [(page, *fault) for page in pages for fault in faults(root, page)]
for page, offset, fault in found:
    line = page.read_text().count("\n", 0, offset) + 1
    print(f"{page}:{line}: {fault}")
sys.exit(1 if found else 0)
