"""client.py FOLDER < SCRIPT: an editor that talks to tb-lsp and prints the answers.

Each line that starts with `> ` is a method of Editor and its arguments, quoted as for
a shell. A place is some text of the current file, with `^` for the cursor.
"""

import json
import pathlib
import shlex
import signal
import subprocess
import sys
import urllib.parse

SEVERITIES = {1: "error", 2: "warning", 3: "information"}


def units(text):
    return len(text.encode("utf-16-le")) // 2


def offset(text, position):
    lines = text.splitlines(keepends=True) + [""]
    line = lines[position["line"]].encode("utf-16-le")
    before = line[: 2 * position["character"]].decode("utf-16-le")
    return len("".join(lines[: position["line"]]) + before)


class Editor:
    def __init__(self, folder):
        self.folder = folder
        self.server = subprocess.Popen(
            ["tb-lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.texts, self.findings = {}, {}
        self.uri, self.count = None, 0

    def write(self, body):
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def notify(self, method, params, **more):
        message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
        self.write(json.dumps(message).encode())

    def read(self):
        header = self.server.stdout.readline()
        assert header, "the server has ended"
        self.server.stdout.readline()
        message = json.loads(self.server.stdout.read(int(header.split()[1])))
        params = message.get("params")
        if message.get("method") == "window/showMessage":
            print("shown:", params["message"])
        elif message.get("method") == "textDocument/publishDiagnostics":
            self.findings[params["uri"]] = params
        return message

    def answer(self):
        while "id" not in (message := self.read()):
            pass
        if error := message.get("error"):
            print(f"refused {message['id']}: {error['code']} {error['message']}")
        return message.get("result")

    def request(self, method, params):
        self.notify(method, params, id="asked")
        return self.answer()

    def ask(self, method, place=None, **more):
        params = {"textDocument": {"uri": self.uri}, **more}
        if place:
            params["position"] = self.position(place)
        return self.request("textDocument/" + method, params)

    def position(self, place):
        text = self.texts[self.uri]
        at = text.index(place.replace("^", "")) + place.index("^")
        lines = text[:at].split("\n")
        return {"line": len(lines) - 1, "character": units(lines[-1])}

    def show(self, uri, span):
        """The file, line and column from 1, and the text that `span` covers."""
        path = pathlib.Path(urllib.parse.unquote(uri.removeprefix("file://")))
        text = self.texts[uri] if uri in self.texts else path.read_text()
        start = span["start"]
        covered = text[offset(text, start):offset(text, span["end"])]
        return f"{path.name}:{start['line'] + 1}:{start['character'] + 1} <{covered}>"

    def send_text(self, text):
        self.texts[self.uri] = text
        self.count += 1
        document = {"uri": self.uri, "version": self.count}
        change = {"textDocument": document, "contentChanges": [{"text": text}]}
        self.notify("textDocument/didChange", change)

    # What a script can do.

    def start(self, settings="null", root="rootUri"):
        uri = self.folder.as_uri()
        params = {"rootUri": None, "capabilities": {}}
        params[root] = uri if root == "rootUri" else [{"uri": uri, "name": "work"}]
        params["initializationOptions"] = json.loads(settings)
        if result := self.request("initialize", params):
            print("offers:", *sorted(result["capabilities"]))

    def configure(self, settings):
        params = {"settings": {"tbc": json.loads(settings)}}
        self.renew("workspace/didChangeConfiguration", params)

    def save(self, name, text):
        (self.folder / name).write_text(text)
        uri = (self.folder / name).as_uri()
        self.renew("textDocument/didSave", {"textDocument": {"uri": uri}})

    def renew(self, method, params):
        self.findings.clear()
        self.notify(method, params)

    def open(self, name, language="tb"):
        self.uri = (self.folder / name).as_uri()
        text = self.texts[self.uri] = (self.folder / name).read_bytes().decode()
        self.count += 1
        document = {"uri": self.uri, "version": self.count, "languageId": language}
        self.notify("textDocument/didOpen", {"textDocument": document | {"text": text}})

    def close(self):
        self.renew("textDocument/didClose", {"textDocument": {"uri": self.uri}})

    def edit(self, old, new):
        assert old in self.texts[self.uri]
        self.send_text(self.texts[self.uri].replace(old, new.replace("\\n", "\n"), 1))

    def await_findings(self):
        while self.findings.get(self.uri, {}).get("version") != self.count:
            self.read()
        return self.findings[self.uri]["diagnostics"]

    def diagnostics(self):
        for found in self.await_findings():
            print(
                self.show(self.uri, found["range"]),
                f"{SEVERITIES[found['severity']]}: {found['message']}",
                f"[{found.get('code')}]",
            )
            for note in found.get("relatedInformation", []):
                where = note["location"]
                print(" ", self.show(where["uri"], where["range"]), note["message"])
        print("end")

    def fix(self, place):
        """Lists the actions at `place`, and applies the first."""
        self.await_findings()
        span = {"start": self.position(place), "end": self.position(place)}
        actions = self.ask("codeAction", range=span, context={"diagnostics": []})
        print("actions:", [action["title"] for action in actions])
        for action in actions[:1]:
            text = self.texts[self.uri]
            for edit in reversed(action["edit"]["changes"][self.uri]):
                start, end = (offset(text, edit["range"][k]) for k in ("start", "end"))
                text = text[:start] + edit["newText"] + text[end:]
            self.send_text(text)

    def hover(self, place, when="later"):
        if when != "now":
            self.await_findings()
        found = self.ask("hover", place)
        lines = found["contents"]["value"].split("\n") if found else ["nothing"]
        print(*(line for line in lines if line[:3] not in ("", "```")), "end", sep="\n")

    def definition(self, place):
        found = self.ask("definition", place)
        print("at:", *(self.show(at["uri"], at["range"]) for at in found), "end")

    def complete(self, place):
        items = self.ask("completion", place)["items"]
        if items:
            print("replaces", self.show(self.uri, items[0]["textEdit"]["range"]))
        items.sort(key=lambda item: item["sortText"])
        print("items:", *(item["label"].strip() for item in items), "end")

    def outline(self):
        def walk(symbols, indent):
            for symbol in symbols:
                span = (symbol["range"][end]["line"] + 1 for end in ("start", "end"))
                words = filter(None, [symbol.get("detail"), symbol["name"]])
                print(indent + " ".join(words), "{}-{}".format(*span))
                walk(symbol.get("children", []), indent + "- ")

        walk(self.ask("documentSymbol") or [], "")
        print("end")

    def send(self, *pieces):
        """Sends any bytes as a message: pairs of a text and how often it stands."""
        pairs = zip(pieces[::2], pieces[1::2])
        text = "".join(piece * int(times) for piece, times in pairs)
        self.write(text.encode().decode("unicode_escape").encode("latin-1"))

    def type_out(self, name, step):
        """Sends ever more of a file, and asks everything at the end of each part."""
        text = (self.folder / name).read_text()
        self.open(name)
        for length in [*range(0, len(text), int(step)), len(text)]:
            self.send_text(text[:length])
            self.await_findings()
            for method in ("hover", "definition", "completion", "documentSymbol"):
                self.ask(method, text[:length] + "^")

    def stop(self):
        self.request("shutdown", None)

    def exit(self):
        self.notify("exit", None)
        print("status:", self.server.wait())


def main():
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    # Only a server that hangs comes near this. It ends when its input does.
    signal.alarm(300)
    editor = Editor(pathlib.Path(sys.argv[1]).resolve())
    for line in sys.stdin.buffer.read().decode().splitlines():
        if line.startswith("> "):
            print(line)
            command, *arguments = shlex.split(line[2:])
            getattr(editor, command)(*arguments)


if __name__ == "__main__":
    main()
