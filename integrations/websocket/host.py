"""A small host in another process. It moves the bodies and opens the doors itself.

Start `callboard serve examples/hospital-fire --lockstep`, and give this the link that that prints.
"""

import argparse
import json
import time
from typing import Any
from urllib.parse import urlsplit

from websockets.sync.client import ClientConnection, connect

FRAME_S = 0.05
DOOR_SWING_S = 0.8

Message = dict[str, Any]


def call(socket: ClientConnection, kind: str, /, **members: object) -> Message:
    socket.send(json.dumps({"type": kind, **members}))
    answer: Message = json.loads(socket.recv())
    if answer["type"] == "error":
        raise SystemExit("\n".join(filter(None, [answer["message"], answer["help"]])))
    return answer


class Game:
    def __init__(self) -> None:
        self.bodies: dict[int, list[float]] = {}
        self.swings: dict[int, float] = {}

    def obey(self, frame: Message) -> None:
        if frame["is_reset"]:
            self.bodies, self.swings = {}, {}
        for pose in frame["poses"]:
            at = self.bodies.get(pose["actor"], pose["position"])
            moved = [own + speed * FRAME_S for own, speed in zip(at, pose["velocity"], strict=True)]
            self.bodies[pose["actor"]] = moved if pose["is_host_moved"] and not pose["is_placed"] else pose["position"]
        for request in frame["requests"]:
            if request["type"] == "cancel":
                self.swings.pop(request["ticket"], None)
            elif request["needs_answer"]:
                self.swings[request["ticket"]] = frame["time_s"] + DOOR_SWING_S
        for event in frame["events"]:
            print(f"{event['time_s']:6.1f}  {event['text']}")

    def finished(self, now_s: float) -> list[int]:
        done = [ticket for ticket, end_s in self.swings.items() if end_s <= now_s]
        for ticket in done:
            del self.swings[ticket]
        return done


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("link", help="the console's, with its token")
    parser.add_argument("--fast", action="store_true", help="do not keep to real time")
    arguments = parser.parse_args()
    link = urlsplit(arguments.link)

    with connect(f"ws://{link.netloc}/api/v1/host?{link.query}", max_size=None, proxy=None) as socket:
        frame, game = call(socket, "begin", host_moves_bodies=True), Game()
        call(socket, "host_performs", action="open _", does=True)
        game.obey(frame)
        while frame["outcome"] is None:
            moves, done = list(game.bodies.items()), game.finished(frame["time_s"])
            frame = call(socket, "advance", seconds=FRAME_S, moves=moves, done=done)
            game.obey(frame)
            if not arguments.fast:
                time.sleep(FRAME_S)
        print(f"{frame['outcome']} after {frame['time_s']:.0f} s")


if __name__ == "__main__":
    main()
