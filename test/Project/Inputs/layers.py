"""layers.py ROOT: checks that includes point one way."""

import pathlib
import re
import sys

# What each library may include, besides what those may.
BELOW = {
    "Basic": [],
    "Explain": ["Basic"],
    "Machine": ["Basic"],
    "Program": ["Machine"],
    "Parse": ["Basic"],
    "Sema": ["Parse", "Program"],
    "LanguageServer": ["Sema"],
    "Plan": ["Program"],
    "Lower": ["Plan"],
    "Predict": ["Plan"],
    "Driver": ["Lower", "Predict", "Sema"],
    "Reference": ["Program"],
    "Simulator": ["Machine"],
    "Runtime": ["Predict", "Reference", "Simulator"],
    "Report": ["Runtime"],
    "Api": ["Driver", "Launch", "Report"],
    "Launch": ["Runtime"],
    "Compat": ["Driver", "Launch", "Report"],
    "tbrun": ["Launch", "Report"],
}

# Outside libraries and private folders, and the only library that may include each.
CONFINED = {
    r"antlr4|Grammar/": "Parse",
    r"hwloc|libxml/": "Machine",
    r"flatbuffers/|Plan/Schema": "Plan",
    r"(hip|hsa)/": "Simulator",
    r"mpi\.h|rdma/": "Runtime",
    r"Runtime/(Engine|Measure|Phases)/": "Runtime",
}

# The prelude is text for the kernels' compiler, not part of tbc.
PASTED = "lib/Lower/Kernels/Prelude/"


def reach(library):
    return {library}.union(*(reach(lower) for lower in BELOW[library]))


def faults(root):
    for path in sorted(root.glob("lib/*/**/*")) + sorted(root.glob("tools/tbrun/*")):
        name = path.relative_to(root).as_posix()
        if path.suffix not in (".h", ".cpp") or name.startswith(PASTED):
            continue
        library = name.split("/")[1]
        for header in re.findall(r'^#include ["<](.*)[">]', path.read_text(), re.M):
            folder = header.split("/")[0]
            if folder in BELOW and folder not in reach(library):
                yield f"{name}: {header} is not below {library}"
            for pattern, owner in CONFINED.items():
                if re.match(pattern, header) and library != owner:
                    yield f"{name}: only {owner} may include {header}"


found = list(faults(pathlib.Path(sys.argv[1])))
print("\n".join(found))
sys.exit(1 if found else 0)
