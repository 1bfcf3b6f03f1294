"""Writes one program as different editors would save it."""

import pathlib

TEXT = """## Größe
1 1 (C0->C0->C0) # café
test "é" {
  transfer "C0 -> C0 -> N"
}
"""

for name, contents in {
    "clean": TEXT.encode(),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "bom": TEXT.encode("utf-8-sig"),
    "utf16le": ("\ufeff" + TEXT).encode("utf-16-le"),
    "utf16be": ("\ufeff" + TEXT).encode("utf-16-be"),
    "latin1": TEXT.encode("latin-1"),
    "unended": TEXT.rstrip().encode(),
}.items():
    pathlib.Path(f"{name}.tb").write_bytes(contents)

LINE = "1 1 (C0->C0->N)\n"
LITTLE, BIG = (("\ufeff" + 2 * LINE).encode(f"utf-16-{end}") for end in ("le", "be"))
# Many of these characters are two bytes of ASCII in UTF-16, blanks among them.
CJK = "\ufeff# はい……上の行は 中文上下 です\n" + LINE + "# 上海……"

for name, contents in {
    "le-even": LITTLE + LINE.encode(),
    "le-odd": LITTLE + b" " + LINE.encode(),
    "be-even": BIG + LINE.encode(),
    "be-odd": BIG + b" " + LINE.encode(),
    "middle": LITTLE + LINE.encode() + LINE.encode("utf-16-le"),
    "unended": LITTLE[:-2] + LINE.encode(),
    "before": LINE.encode() + LITTLE,
    "cut": LITTLE[:-1],
    "cjk-le": CJK.encode("utf-16-le"),
    "cjk-be": CJK.encode("utf-16-be"),
}.items():
    pathlib.Path(f"{name}.cfg").write_bytes(contents)
