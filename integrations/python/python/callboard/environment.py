"""A PettingZoo environment in which a policy plays some roles, and the scenario's own minds play the rest."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from . import _core
from ._arguments import time_limit
from ._errors import needing, refusal
from ._menu import Menu
from ._scenario import Scenario
from ._simulation import Simulation
from ._things import Actor, Thing, thing_of

with needing("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from gymnasium.utils import EzPickle
    from numpy.typing import NDArray
    from pettingzoo import ParallelEnv

__all__ = ["Environment", "score"]

Observation: TypeAlias = dict[str, NDArray[Any]]
Infos: TypeAlias = dict[str, dict[str, Any]]


def score(run: Simulation, agent: str) -> float:
    """The same for all: the points of the objectives that are met, less those missed; and 1 for success, or -1."""
    points = sum(own.points * {"met": 1, "missed": -1}.get(own.standing, 0) for own in run.objectives)
    return points + {None: 0, "success": 1, "fail": -1}[run.outcome]


class _Player:
    """One agent in one episode."""

    def __init__(self, actor: Actor) -> None:
        self.actor, self.score = actor, 0.0
        self.known: dict[int, Thing] = {}
        self.mask = np.ones(1, np.int8)
        # What is created gets its row as the actor learns of it, so a row gives nothing away.
        self.new_rows: dict[int, int] = {}


class Environment(ParallelEnv[str, Observation, int], EzPickle):
    """The agents are the actors who have one of `roles` as their role, their kind or their name.

    Every `decision_s` each chooses one of `actions`. It observes a row of `features` for each of `things`, as its actor
    believes them to be; the row of one that it does not know of is zero. Its reward is the change in its `score`.
    """

    metadata = {"name": "callboard_v0", "render_modes": ["ansi"], "is_parallelizable": True}  # noqa: RUF012

    def __init__(
        self,
        scenario: Scenario,
        roles: str | Collection[str],
        *,
        decision_s: float = 5.0,
        until_s: float | None = 1200.0,
        goals: Collection[str] | None = None,
        qualities: Sequence[str] | None = None,
        score: Callable[[Simulation, str], float] = score,
        spare_rows: int = 8,
        render_mode: Literal["ansi"] | None = None,
    ) -> None:
        timing = {"decision_s": decision_s, "until_s": until_s}
        shape = {"goals": goals, "qualities": qualities, "spare_rows": spare_rows}
        EzPickle.__init__(self, scenario, roles, score=score, render_mode=render_mode, **timing, **shape)
        self.simulation = Simulation(scenario, keeps_history=False)
        if not self.simulation.step_s <= decision_s < math.inf:
            raise ValueError(f"decision_s is at least {self.simulation.step_s}, and this is {decision_s}")
        if spare_rows < 0:
            raise ValueError(f"spare_rows is at least 0, and this is {spare_rows}")
        self.render_mode = render_mode
        self._decision_s, self._until_s, self._score = decision_s, time_limit(until_s), score

        actors = _cast(self.simulation, [roles] if isinstance(roles, str) else roles)
        self.possible_agents, self.agents = [own.name for own in actors], list[str]()
        self._menu = Menu(self.simulation, actors, goals, spare_rows, self._until_s)
        self._observer = _core.Observer(scenario._core, qualities)
        self.actions, self.things, self.features = self._menu.labels, self._menu.rows, self._observer.features()
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: self._action_space() for agent in self.possible_agents}
        self._seeds = np.random.default_rng()
        self._players: dict[str, _Player] = {}
        self._story = ""

    def _observation_space(self) -> spaces.Space[Any]:
        most = np.finfo(np.float32).max
        beliefs = spaces.Box(-most, most, (len(self.things), len(self.features)), np.float32)
        return spaces.Dict({"observation": beliefs, "action_mask": spaces.MultiBinary(len(self.actions))})

    def _action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(len(self.actions))

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[int]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """`seed` is the run's. With none, it is drawn from the last that was given."""
        run_seed = int(self._seeds.integers(2**63)) if seed is None else seed
        self.simulation = Simulation(self.simulation.scenario, run_seed, keeps_history=False)
        self._seeds = np.random.default_rng(run_seed)
        self.agents = list(self.possible_agents)
        self._players = {agent: _Player(self.simulation.actor(agent)) for agent in self.agents}
        for player in self._players.values():
            player.actor.play()
        self._advance(self.simulation.step_s)
        for agent, player in self._players.items():
            player.score = self._score(self.simulation, agent)
        return self._observe()

    def step(
        self, actions: Mapping[str, int]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An agent carries on if it has no action, or one that is masked. All stay until the episode ends."""
        if not self.agents:
            raise refusal("no episode is under way", "call reset()")
        for agent, action in actions.items():
            if agent not in self._players:
                raise ValueError(f"{agent!r} is not one of the agents, who are {', '.join(self.agents)}")
            if not self.action_space(agent).contains(action):
                raise ValueError(
                    f"{agent}'s action is a whole number from 0 to {len(self.actions) - 1}, not {action!r}"
                )
        for agent, player in self._players.items():
            if (action := int(actions.get(agent, 0))) and player.mask[action]:
                goal, args = self._menu.pursuit(action, player.known)
                player.actor.pursue(goal, *args)
        run, rewards = self.simulation, {}
        self._advance(min(run.time_s + self._decision_s, self._until_s))

        for agent, player in self._players.items():
            before, player.score = player.score, self._score(run, agent)
            rewards[agent] = float(player.score - before)
        is_ended = run.outcome is not None
        is_cut = not is_ended and run.time_s >= self._until_s - run.step_s / 2
        if is_ended or is_cut:
            self.agents = []
        observations, infos = self._observe()
        return observations, rewards, dict.fromkeys(rewards, is_ended), dict.fromkeys(rewards, is_cut), infos

    def render(self) -> str | None:
        """The story of the last step, which is the truth."""
        return self._story if self.render_mode == "ansi" else None

    def _advance(self, until_s: float) -> None:
        frame = self.simulation.run(until_s)
        if self.render_mode == "ansi":
            self._story = "\n".join(map(str, frame.events))

    def _observe(self) -> tuple[dict[str, Observation], Infos]:
        run, observations, infos = self.simulation._core, dict[str, Observation](), {}
        for agent, player in self._players.items():
            cards, packed = self._observer.observe(run, player.actor)
            beliefs = np.zeros((len(self.things), len(self.features)), np.float32)
            player.known = {}
            for card, features in zip(cards, np.frombuffer(packed, np.float32).reshape(len(cards), -1), strict=True):
                if (row := card[0]) >= self._menu.first_count:
                    row = player.new_rows.setdefault(row, self._menu.first_count + len(player.new_rows))
                if row < len(beliefs):
                    beliefs[row], player.known[row] = features, thing_of(run, card)
            _, goals, doing = run.part(player.actor)
            can_act = player.actor.is_present and player.actor.status != "incapacitated"
            player.mask = self._menu.mask([goal for goal, _ in goals if can_act], player.known)
            observations[agent] = {"observation": beliefs, "action_mask": player.mask.copy()}
            infos[agent] = {"doing": doing, "time_s": self.simulation.time_s}
        return observations, infos


def _cast(run: Simulation, roles: Collection[str]) -> list[Actor]:
    parts = [(own, {run._core.part(own)[0], own.name, *run.scenario._lineages[own.kind]}) for own in run.actors]
    folded, wanted = [{name.casefold() for name in names} for _, names in parts], {own.casefold() for own in roles}
    for role in roles or [""]:
        if not role or not any(role.casefold() in names for names in folded):
            kinds = ", ".join(sorted({actor.kind for actor, _ in parts}))
            raise refusal(f'no actor has "{role}" as a role, a kind or a name', f"the cast's kinds are: {kinds}")
    return [actor for (actor, _), names in zip(parts, folded, strict=True) if names & wanted]
