import pandas as pd
import pytest

import callboard
import office
from callboard import sweep

# Some runs succeed, some are cut short, and those with 500 guests cannot start.
VARY = {"guests": [0, 500], "quiet": [0.5, 9.0], "label": ['=1+"2"', -3]}
OPTIONS = "--vary", "guests=0,500", "--vary", "quiet=0.5,9", "--vary", 'label==1+"2",-3', "--until", 12


@pytest.fixture
def played(monkeypatch):
    """The seed of each run that is made."""
    seeds, trial = [], callboard._core.trial
    monkeypatch.setattr(callboard._core, "trial", lambda *own: seeds.append(own[1]) or trial(*own))
    return seeds


def test_a_folder_that_another_writes_in_is_refused_until_that_is_over(command, folder, tmp_path):
    lock = callboard._core.Lock.take(tmp_path / ".lock")
    with pytest.raises(callboard.Error, match="another batch is writing"):
        sweep(folder, [1], output=tmp_path, until_s=1)
    command("batch", folder, "--seeds", "1..1", "-o", tmp_path, status=2)
    lock.release()
    assert len(sweep(folder, [1], output=tmp_path, until_s=1)) == 1


def test_it_and_the_command_line_write_the_same_file_and_each_resumes_the_other_s(command, folder, tmp_path, played):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    sweep(folder, [1], VARY, output=ours, until_s=12)
    command("batch", folder, "--seeds", "1..1", *OPTIONS, "-o", theirs, status=1)
    assert (ours / "runs.csv").read_bytes() == (theirs / "runs.csv").read_bytes()

    played.clear()
    table = sweep(folder, [2, 1], VARY, output=theirs, until_s=12)
    assert played == [2] * 8
    assert (
        "8 of the runs are there" in command("batch", folder, "--seeds", "1..2", *OPTIONS, "-o", ours, status=1).stderr
    )
    assert (ours / "runs.csv").read_bytes() == (theirs / "runs.csv").read_bytes()
    assert set(table["outcome"]) == {"success", "time", "error"}
    pd.testing.assert_frame_equal(table, pd.read_csv(ours / "runs.csv"))


def test_a_row_that_was_cut_short_is_made_again_and_other_seeds_are_kept(tmp_path, played):
    sweep(office.scenario(), range(3), output=tmp_path, until_s=2)
    whole = (file := tmp_path / "runs.csv").read_bytes()
    file.write_bytes(b"\xef\xbb\xbf" + whole[:-9].replace(b"\n", b"\r\n"))
    played.clear()
    assert list(sweep(office.scenario(), [1, 2], output=tmp_path, until_s=2)["seed"]) == [1, 2]
    assert (played, file.read_bytes()) == ([2], whole)


def test_a_file_of_other_runs_is_refused_and_left_alone(tmp_path):
    sweep(office.scenario(), [1], output=tmp_path, until_s=1)
    before = (tmp_path / "runs.csv").read_bytes()
    for scenario, until_s in (office.scenario(), 2), (office.scenario(guests=2), 1):
        with pytest.raises(callboard.Error, match="not of the same scenario") as caught:
            sweep(scenario, [1], output=tmp_path, until_s=until_s)
        assert caught.value.problems[0].line == 2
    assert (tmp_path / "runs.csv").read_bytes() == before


@pytest.mark.parametrize(
    ("seeds", "vary", "kind", "words"),
    [
        (20, None, TypeError, "range"),
        ([-1], None, ValueError, "a seed is"),
        (range(10**12), None, ValueError, "over 1000000 seeds"),
        ([1], {"guests": "3,4"}, TypeError, "a list"),
        ([1], {"guests": [3, 3.0]}, ValueError, "each given once"),
        ([1], {"guests": [3], "Guests": [4]}, ValueError, "varied twice"),
        ([1], {"guests": range(40), "quiet": range(40)}, ValueError, "over 1000 variants"),
        ([1], {"gests": [3]}, callboard.Error, 'did you mean "guests"'),
    ],
)
def test_a_sweep_that_makes_no_sense_is_refused_before_it_writes(seeds, vary, kind, words, tmp_path):
    with pytest.raises(kind, match=words):
        sweep(office.scenario(), seeds, vary, output=tmp_path / "runs")
    assert not (tmp_path / "runs").exists()
