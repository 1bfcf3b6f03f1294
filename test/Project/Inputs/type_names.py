"""type_names.py ROOT: checks that no two files define a type of one name.

The linker says nothing of that, and keeps one of their inline functions for both.
"""

import collections
import pathlib
import re
import sys

# clang-format indents nothing in a namespace, and everything in a class.
LINE = re.compile(
    r"^(?:namespace ?(?P<opened>[\w:]*) \{|(?P<closed>\} // namespace)"
    r"|(?:struct|class|enum(?: class)?) (?P<type>[\w:]+)(?: [^;\n]*)?\{)",
    re.M,
)
# The preludes of the platforms are never compiled together.
PASTED = "lib/Lower/Kernels/Prelude/"


def types_of(text):
    scopes = []
    for line in LINE.finditer(text):
        if line["closed"]:
            scopes.pop()
        elif not line["type"]:
            scopes.append(line["opened"])
        elif all(scopes):
            yield "::".join([*scopes, line["type"]])


root = pathlib.Path(sys.argv[1])
files = collections.defaultdict(list)
for path in sorted([*root.glob("lib/**/*"), *root.glob("tools/**/*")]):
    name = path.relative_to(root).as_posix()
    if path.suffix in (".h", ".cpp") and not name.startswith(PASTED):
        for each in types_of(path.read_text()):
            files[each].append(name)
twins = {each: names for each, names in files.items() if len(names) > 1}
for each, names in twins.items():
    print(f"{each} is defined in {' and '.join(names)}")
sys.exit(1 if twins else 0)
