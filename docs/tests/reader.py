"""Someone who follows a page: types its commands in order, in one folder, and looks at what they print."""

import json
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
import threading
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from built import PYTHON_PACKAGE
from commands import CALLBOARD, Command, first_missing
from pages import Page
from suppositions import CUTS, LONG, furnish

# Any other program would be run with no thought for what it installs or changes.
RUNNABLE = re.compile(rf"{CALLBOARD.pattern}|(cd|cc|curl|python) ")
EDITOR: list[dict[str, object]] = [
    {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
    {"method": "initialized", "params": {}},
    {"id": 2, "method": "shutdown"},
    {"method": "exit"},
]


class Reader(ExitStack):
    def __init__(self, page: Page, folder: Path, is_whole: bool) -> None:
        super().__init__()
        furnish(folder, page)
        self.page, self.folder, self.is_whole = page, folder, is_whole
        # Only so that a command that hangs is named.
        self.patience_s = 7200 if is_whole else 600
        self.stand_ins: dict[str, str] = {}
        path = [str(folder / "target/release"), str(Path(sys.executable).parent), os.environ["PATH"]]
        self.environment = os.environ | {
            "PATH": os.pathsep.join(path),
            "PYTHONPATH": os.pathsep.join(filter(None, [str(PYTHON_PACKAGE), os.environ.get("PYTHONPATH")])),
            "no_proxy": "127.0.0.1",
        }

    def follow(self, command: Command) -> None:
        assert RUNNABLE.match(command.text), f"{command}\nNothing runs this: add it to the table in elsewhere.py."
        if not self.is_whole and any(re.search(long, command.text) for long in LONG):
            return
        written = re.sub(r"^cargo run --release -- ", "callboard ", command.text)
        text = self._cut(written)
        if re.fullmatch(r"cd \S+", text):
            self.folder /= text[3:]
            assert self.folder.is_dir(), f"{command}\nThere is no such folder."
            return
        if re.match(r"\S*callboard serve\b", text):
            printed = self._serve(command, text)
        elif text == "callboard lsp":
            messages = [json.dumps({"jsonrpc": "2.0"} | message) for message in EDITOR]
            typed = "".join(f"Content-Length: {len(message)}\r\n\r\n{message}" for message in messages)
            printed = self._finish(str(command), text, typed)
            assert '"capabilities"' in printed, f"{command}\nIt has not answered an editor:\n{printed}"
        else:
            printed = self._finish(str(command), self._filled(text))
        if text == written:
            missing = first_missing([self._filled(line) for line in command.shown], printed)
            assert missing is None, f"{command}\nThe page shows:\n{missing}\nIt printed:\n{printed}"

    def run_python(self) -> None:
        """A page's blocks are one program."""
        source = ""
        for block in self.page.blocks("python"):
            source += "\n" * (block.line - 1 - source.count("\n")) + self._cut(block.text)
        self._finish(f"The Python of {self.page.name}", shlex.join(["python", "-c", source]))

    def _cut(self, text: str) -> str:
        for long, short in {} if self.is_whole else CUTS.items():
            text = re.sub(long, short, text)
        return text

    def _filled(self, text: str) -> str:
        return re.sub(r"\w+", lambda word: self.stand_ins.get(word[0], word[0]), text)

    @contextmanager
    def _started(self, text: str) -> Iterator[subprocess.Popen[str]]:
        with subprocess.Popen(
            ["bash", "-o", "pipefail", "-c", text],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            process_group=0,
        ) as process:

            def end() -> None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

            watchdog = threading.Timer(self.patience_s, end)
            watchdog.start()
            try:
                yield process
            finally:
                watchdog.cancel()
                if process.poll() is None:
                    end()

    def _finish(self, what: str, text: str, typed: str = "") -> str:
        with self._started(text) as process:
            printed, remarks = process.communicate(typed)
        assert process.returncode == 0, f"{what}\nIts status was {process.returncode}:\n{printed[-2000:]}{remarks}"
        return printed

    def _serve(self, command: Command, text: str) -> str:
        """It is left running, for the commands that follow."""
        if port := re.search(r"--port (\d+)", text):
            with socket.create_server(("127.0.0.1", 0)) as free:
                self.stand_ins[port[1]] = str(free.getsockname()[1])
        text = re.sub(r"--listen[ =]\S+", "--listen 127.0.0.1", self._filled(text))
        server = self.enter_context(self._started(f"exec {text}{'' if '--no-open' in text else ' --no-open'}"))
        assert server.stdout and server.stderr
        printed = server.stdout.readline()
        link = re.search(r"http://127\.0\.0\.1:\d+/\S*token=([\w-]+)\S*", printed)
        assert link, f"{command}\nIt has printed no link:\n{printed or server.stderr.read()}"
        self.stand_ins |= {"LINK": shlex.quote(link[0]), "TOKEN": link[1]}
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(link[0], timeout=self.patience_s) as reply:
            assert b"console.js" in reply.read(), f"{command}\nIts page is not the console."
        return printed
