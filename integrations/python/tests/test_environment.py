import pickle

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

import callboard
import office
from callboard import Scenario
from callboard.environment import Environment


def seen(env, observations, agent, thing, *features):
    row = observations[agent]["observation"][env.things.index(thing)]
    return [row[env.features.index(own)] for own in features]


def offered(env, observations, agent):
    return {env.actions[own] for own in np.flatnonzero(observations[agent]["action_mask"])}


@pytest.mark.filterwarnings("error")
def test_it_passes_pettingzoo_s_own_tests():
    def make():
        return Environment(office.scenario(), ["Warden", "Ada"], decision_s=1, until_s=15)

    parallel_api_test(make())
    parallel_seed_test(make)


def test_a_policy_plays_the_hospital_s_nurses():
    env = Environment(Scenario.example("hospital-fire"), "nurse", decision_s=1, qualities=["nurse", "mobility"])
    assert env.possible_agents == ["Kim", "Ada", "Tomasz", "Noor"]
    observations, _ = env.reset(seed=1)
    assert "evacuate Mr Rossi" in offered(env, observations, "Tomasz")
    assert "evacuate Mr Okafor" not in env.actions
    observations, *_, infos = env.step({"Tomasz": env.actions.index("evacuate Mr Rossi")})
    assert "Mr Rossi" in infos["Tomasz"]["doing"]
    assert seen(env, observations, "Tomasz", "Mr Rossi", "nurse is you", "mobility is wheelchair") == [1, 1]
    assert seen(env, observations, "Ada", "Mr Rossi", "nurse is you") == [0]
    assert all(env.observation_space(agent).contains(own) for agent, own in observations.items())


@pytest.mark.parametrize(
    ("action", "total", "is_ended"), [("leave the building", 2 - 1 + 1, True), ("carry on", -3, False)]
)
def test_the_policy_decides_the_outcome_and_the_reward(action, total, is_ended):
    env = Environment(office.scenario(), "Warden", until_s=33, render_mode="ansi")
    env.reset(seed=1)
    steps = [env.step({"Kim": env.actions.index(action)})]
    assert "00:01" in env.render()
    while env.agents:
        steps.append(env.step({}))
    assert sum(step[1]["Kim"] for step in steps) == total
    assert steps[-1][2:4] == ({"Kim": is_ended}, {"Kim": not is_ended})
    with pytest.raises(callboard.Error, match="reset"):
        env.step({})


def test_what_happens_out_of_sight_is_not_observed_until_it_is_seen():
    envs = [Environment(office.endless(), "Kim", qualities=["open", "locked"]) for _ in range(2)]
    for env in envs:
        env.reset(seed=1)
    env, run = envs[1], envs[1].simulation
    run.find("the store door")["open"] = True
    run.find("the office door")["locked"] = False
    run.find("the back door")["locked"] = True
    run.add("Extinguisher", (1, 11, 0))
    run.add("Extinguisher", (7, 8, 0))
    plain, changed = (own.step({})[0] for own in envs)
    for key in "observation", "action_mask":
        assert np.array_equal(plain["Kim"][key], changed["Kim"][key])
    assert "go to new thing 1" not in offered(env, changed, "Kim")
    assert env.step({"Kim": env.actions.index("go to new thing 1")})[4]["Kim"]["doing"] == "Kim has nothing to do."

    env.step({"Kim": env.actions.index("go to the back door")})
    later = env.step({})[0]
    assert seen(env, later, "Kim", "the store door", "open") == [1]
    assert seen(env, later, "Kim", "the back door", "locked") == [0]
    assert seen(env, later, "Kim", "new thing 1", "is known", "x", "y") == [1, 7, 8]
    assert "go to new thing 1" in offered(env, later, "Kim")
    assert "shut new thing 1" not in offered(env, later, "Kim")


def test_an_agent_who_enters_late_has_its_goals_from_then():
    cast = "name,kind,entrance time,count\nKim,Warden,3\nGuest,Person,,$guests"
    env = Environment(Scenario.from_files(office.FILES | {"cast.csv": cast}), "Kim")
    assert offered(env, env.reset(seed=1)[0], "Kim") == {"carry on"}
    assert "shut the store door" in offered(env, env.step({})[0], "Kim")


def test_a_slot_may_be_a_flag_and_a_goal_with_a_number_is_left_out():
    play = """
role Warden:
    goal answer <reply: yes or no>
    goal count to <most: number>

    to answer <reply>:
        wait 1 min

    to count to <most>:
        wait most
"""
    env = Environment(Scenario.from_files(office.FILES | {"more.play": play}), "Kim")
    env.reset(seed=1)
    assert [own for own in env.actions if own.startswith(("answer", "count"))] == ["answer no", "answer yes"]
    assert "answer yes" in env.step({"Kim": env.actions.index("answer yes")})[4]["Kim"]["doing"]


def test_episodes_differ_and_follow_from_the_last_seed():
    def hashes(env):
        return [env.reset(seed=seed) and env.simulation.state_hash for seed in (7, None, None)]

    env = Environment(office.scenario(), "Kim")
    assert len(set(first := hashes(env))) == 3
    assert hashes(pickle.loads(pickle.dumps(env))) == first


def test_the_goals_and_the_score_can_be_one_s_own():
    env = Environment(office.scenario(), "Kim", goals=["shut _"], spare_rows=0, score=lambda run, agent: -run.time_s)
    assert env.actions == ["carry on", "shut the office door", "shut the store door"]
    env.reset()
    assert env.step({"Kim": np.int64(1)})[1] == {"Kim": pytest.approx(-5)}
    for actions in {"Kim": 3}, {"Kim": 0.5}, {"Ada": 0}:
        with pytest.raises(ValueError, match="Kim"):
            env.step(actions)


@pytest.mark.parametrize(
    ("options", "words"),
    [({"roles": "Nurse"}, "Person, Warden"), ({"goals": ["shut"]}, "shut _"), ({"qualities": ["opn"]}, '"open"')],
)
def test_an_unknown_name_is_refused_with_advice(options, words):
    with pytest.raises(callboard.Error, match=words):
        Environment(office.scenario(), **{"roles": "Kim"} | options)
