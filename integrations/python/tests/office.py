"""A small scenario: an office, a corridor with a way out at each end, and a store that cannot be seen into."""

import json

import callboard


def feature(kind, name, points, **qualities):
    geometry = {"type": "LineString", "coordinates": points}
    if len(points) == 4:
        geometry = {"type": "Polygon", "coordinates": [[*points, points[0]]]}
    return {"type": "Feature", "properties": {"class": kind, "name": name, **qualities}, "geometry": geometry}


def box(west, south, east, north):
    return [[west, south], [east, south], [east, north], [west, north]]


PLAN = [
    feature("Office", "Office", box(0, 0, 6, 5)),
    feature("Store", "Store", box(0, 5, 6, 12)),
    feature("Corridor", "Corridor", box(6, 0, 8, 12)),
    feature("Door", "the office door", [[6, 1], [6, 2]]),
    feature("Door", "the store door", [[6, 9], [6, 10]]),
    feature("Exit", "the front door", [[6.4, 0], [7.6, 0]]),
    feature("Exit", "the back door", [[6.4, 12], [7.6, 12]]),
]

CAST = """\
name,kind,count,x,y,location,delay
Kim,Warden,,2,2,,0
Ada,Person,,4,4,,1
Guest,Person,$guests,,,Office,1
"""

PLAY = """\
use evacuation, hospital

kind Warden:
    deputy: a Person

role Warden:
    goal shut <door: Door>

    to shut <door>:
        go to door
        close door

script drill, main:
    scene quiet:
        choice "Sound the alarm" -> alarm
        after $quiet s -> alarm

    scene alarm:
        create a FireAlarm as alarm
        make alarm sounding
        when every Actor is safe -> success
        when no Actor is inside -> fail

objective "=Kim is out, at once", worth 2:
    within 30 s of alarm: Kim is safe

objective "All are out within a second":
    within 1 s of alarm: every Actor is safe
"""

FILES = {
    "scenario.toml": '[settings]\nquiet = 1\nguests = 1\nlabel = "plain"\n',
    "plan.geojson": json.dumps({"type": "FeatureCollection", "features": PLAN}),
    "cast.csv": CAST,
    "drill.play": PLAY,
}


def scenario(**settings):
    return callboard.Scenario.from_files(FILES, settings)


def started(*, quiet=1, **options):
    """After its first step, so that the script has a scene."""
    run = callboard.Simulation(scenario(quiet=quiet), **options)
    run.step()
    return run


def endless():
    return scenario(quiet=10**7)
