"""The format of the text tests. lit's workers import it, so it is a file of its own."""

import pathlib

import lit.formats


class TextTest(lit.formats.ShTest):
    """Takes `REQUIRES: simulator` for granted in a test that says --simulate."""

    def execute(self, test, lit_config):
        text = pathlib.Path(test.getSourcePath()).read_bytes()
        if b"--simulate" in text:
            test.requires.append("simulator")
        return super().execute(test, lit_config)
