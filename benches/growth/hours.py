"""What an endless scenario costs to run for some time, to record, and to ask about afterwards."""

import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass

from .endless import Endless
from .program import Cost, JobError, Program

RECORDING = "run.callboard"
LATELY_S = 300


@dataclass(frozen=True)
class Stretch:
    seconds: int
    alone: Cost
    recorded: Cost
    file_mb: float
    questions: dict[str, Cost]


def run(program: Program, *arguments: str) -> tuple[Cost, str]:
    """Gives the state's hash too. With `--json`, the peak would be that of listing all that there has ever been."""
    cost, output = program.call("run", *arguments, "--threads", "1")
    state = re.search(r"state (\w{16})$", output)
    if not state:
        raise JobError(f"the summary does not end with the state's hash: {output[-200:]}")
    return cost, state[1]


def measure(scenario: Endless, program: Program, seconds: int) -> Stretch:
    options = [".", "--until", str(seconds), *scenario.prepare(program)]
    alone, state = run(program, *options)
    recorded, _ = run(program, *options, "--record", RECORDING)
    recording = program.folder / RECORDING
    with closing(sqlite3.connect(recording)) as database:
        (last_s,) = database.execute("SELECT max(t) FROM events WHERE type = ?", [scenario.sign]).fetchone()
        (actor,) = database.execute("SELECT name FROM things WHERE is_actor ORDER BY thing").fetchone()
    if (last_s or 0) < seconds - LATELY_S:
        raise JobError(f'it has ended or stalled: there is no "{scenario.sign}" event in its last {LATELY_S} s')

    why, _ = program.call("why", RECORDING, actor, "--at", str(seconds - 1))
    onward, state_again = run(program, RECORDING, "--from", str(seconds - 10))
    if state_again != state:
        raise JobError("going on from the recording ends in another state than the run did")
    debrief, _ = program.call("debrief", RECORDING, "-o", "debrief.html")
    questions = {"`why` at its end": why, "`run --from` 10 s before its end": onward, "`debrief`": debrief}
    return Stretch(seconds, alone, recorded, recording.stat().st_size / 1e6, questions)
