"""A small client for `ssfc lsp`, for the tests and the benchmark."""

import json
import subprocess
from pathlib import Path
from typing import Any


class Refused(Exception):
    def __init__(self, error: Any) -> None:
        super().__init__(error["message"])
        self.code = error["code"]


def position(text: str, offset: int) -> dict[str, int]:
    before = text[:offset].split("\n")
    return {"line": len(before) - 1, "character": len(before[-1].encode("utf-16-le")) // 2}


def offset(text: str, at: dict[str, int]) -> int:
    lines = text.split("\n")
    inside = lines[at["line"]].encode("utf-16-le")[:2 * at["character"]].decode("utf-16-le")
    return sum(len(line) + 1 for line in lines[:at["line"]]) + len(inside)


def applied(text: str, edits: Any) -> str:
    spans = [(offset(text, e["range"]["start"]), offset(text, e["range"]["end"]), e["newText"]) for e in edits]
    for start, end, new in sorted(spans, reverse=True):
        text = text[:start] + new + text[end:]
    return text


class Client:
    def __init__(self, folder: Path, ssfc: str) -> None:
        self.process = subprocess.Popen([ssfc, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.diagnostics: dict[str, Any] = {}
        self.request("initialize", {"rootUri": folder.as_uri(), "capabilities": {}})

    def write(self, body: bytes) -> None:
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.input.flush()

    def read(self) -> Any:
        length = int(self.output.readline().split(b":")[1])
        self.output.readline()
        message = json.loads(self.output.read(length))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        return message

    def notify(self, method: str, params: Any) -> None:
        self.write(json.dumps({"jsonrpc": "2.0", "method": method, "params": params}).encode())

    def request(self, method: str, params: Any) -> Any:
        self.write(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode())
        while "id" not in (message := self.read()):
            pass
        if "error" in message:
            raise Refused(message["error"])
        return message["result"]

    def open(self, uri: str, text: str) -> None:
        self.notify("textDocument/didOpen", {"textDocument": {"uri": uri, "version": 0, "text": text}})

    def change(self, uri: str, start: Any, end: Any, text: str) -> None:
        edits = [{"range": {"start": start, "end": end}, "text": text}]
        self.notify("textDocument/didChange", {"textDocument": {"uri": uri, "version": 1}, "contentChanges": edits})

    def close(self) -> int:
        self.request("shutdown", None)
        self.notify("exit", None)
        self.process.communicate()
        return self.process.returncode
