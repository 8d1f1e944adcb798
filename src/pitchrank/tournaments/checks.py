"""From a tournament's file to its plan. Each mistake is reported with its place in the file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations, permutations
from pathlib import Path

from pitchrank.errors import PitchrankError
from pitchrank.forecasts.directory import Directory
from pitchrank.names import name_key
from pitchrank.tournaments import allocation, schema
from pitchrank.tournaments.plan import WIN, Best, Ground, Group, Plan, Round, Source, Tie

FROM_TIE = re.compile(r"(winner|loser)\s+(?:of\s+)?(.+)", re.IGNORECASE)
FROM_GROUP = re.compile(r"([0-9]{1,2})\s*(.+)")


def plan_of(path: Path, rules: schema.TournamentRules, directory: Directory) -> Plan:
    return _Checker(path, rules, directory).plan()


class _Checker:
    def __init__(self, path: Path, rules: schema.TournamentRules, directory: Directory) -> None:
        self.path, self.rules, self.directory = path, rules, directory
        self.entered: dict[str, str] = {}
        self.used: dict[Source, str] = {}
        self.ties: dict[str, str] = {}

    @contextmanager
    def at(self, place: str) -> Iterator[str]:
        try:
            yield place
        except PitchrankError as error:
            raise PitchrankError(f"{self.path}, {place}: {error}") from error

    def plan(self) -> Plan:
        rules = self.rules
        with self.at("ends"):
            _require(rules.ends >= rules.starts, f"It is before the start, {rules.starts}.")
        with self.at("rounds"):
            _require(bool(rules.groups or rules.rounds), "Give groups, rounds or both.")
        with self.at("tournament"):
            tournament, kind = self.directory.tournament(rules.tournament)
        with self.at("hosts"):
            self.hosts = [self.directory.team(host) for host in rules.hosts]
        with self.at("venue"):
            self.ground = self._ground(rules.venue, Ground())
        groups, rounds = self._groups(), self._rounds()
        with self.at("hosts"):
            for host in self.hosts:
                _require(host in self.entered, f"{host} is in no group and no tie.")
        teams, hosts = list(self.entered), frozenset(self.hosts)
        return Plan(rules, tournament, kind, teams, hosts, groups, self._best(rounds), rounds)

    def _ground(self, venue: str | None, otherwise: Ground) -> Ground:
        if venue is None:
            return otherwise
        return otherwise._replace(place=self.directory.place(venue, self.hosts))

    def _enter(self, spelling: str, place: str) -> str:
        team = self.directory.team(spelling)
        _require(team not in self.entered, f"{team} is already in {self.entered.get(team)}.")
        self.entered[team] = place
        return team

    def _groups(self) -> list[Group]:
        stage, members = self.rules.group_stage, {}
        for name, spellings in self.rules.groups.items():
            with self.at(f"group {name}") as place:
                is_plain = re.fullmatch(r"[^\W\d_]\w*", name) is not None
                _require(is_plain, "Name a group with a letter, or a word that starts with one.")
                first = len(self.entered)
                for spelling in spellings:
                    self._enter(spelling, place)
                members[name] = range(first, len(self.entered))
        pairs = permutations if stage.legs == 2 else combinations
        usual = Ground(home_leg=True) if stage.legs == 2 else self.ground
        matches = {name: dict.fromkeys(pairs(teams, 2), usual) for name, teams in members.items()}
        numbers, listed = {team: number for number, team in enumerate(self.entered)}, set()
        for count, match in enumerate(stage.matches, 1):
            with self.at(f"group_stage, matches no. {count}"):
                home, away = map(self.directory.team, (match.home, match.away))
                pair = numbers.get(home, -1), numbers.get(away, -1)
                key = pair if stage.legs == 2 else (min(pair), max(pair))
                group = next((each for each in matches.values() if key in each), None)
                _require(key not in listed, f"{home} against {away} is listed twice.")
                if group is None:
                    raise PitchrankError(f"{home} and {away} are not two teams of one group.")
                listed.add(key)
                group[key] = self._ground(match.venue, usual)
        with self.at("group_stage, tie_breakers"):
            steps = stage.tie_breakers
            for before, step in zip(["", *steps], steps, strict=False):
                follows = before.startswith("head_to_head") and before != step
                _require(
                    step != "head_to_head_again" or follows,
                    "head_to_head_again must follow the head-to-head steps that it repeats.",
                )
        return [Group(name, teams, matches[name]) for name, teams in members.items()]

    def _rounds(self) -> list[Round]:
        rounds: list[Round] = []
        for rules in self.rules.rounds:
            stage = name_key(rules.name).replace(" ", "_")
            with self.at(f"round {rules.name}"):
                taken = [WIN, *(each.stage for each in rounds)]
                _require(stage not in taken, "Another stage has this name.")
                _require(rules.legs == 2 or not rules.away_goals, "away_goals needs legs = 2.")
                venues = rules.venue or any(tie.venue for tie in rules.ties)
                _require(rules.legs == 1 or not venues, "Each of two legs is at a side's own home.")
                usual = Ground(home_leg=True) if rules.legs == 2 else self.ground
                ground = self._ground(rules.venue, usual)
            earlier, ties = set(self.ties), []
            for count, tie in enumerate(rules.ties, 1):
                with self.at(f"round {rules.name}, tie {tie.id or f'no. {count}'}") as place:
                    name = tie.id or place
                    _require(name not in self.ties, f"{self.ties.get(name)} has the same id.")
                    self.ties[name] = place
                    home, away = (self._side(s, place, earlier) for s in (tie.home, tie.away))
                    ties.append(Tie(name, (home, away), self._ground(tie.venue, ground)))
            is_consolation = all(side.kind == "loser" for tie in ties for side in tie.sides)
            rounds.append(Round(None if is_consolation else stage, ties, rules))
        stages = [each for each in rounds if each.stage]
        for name in (tie.id for each in stages[:-1] for tie in each.ties):
            with self.at(self.ties[name]):
                _require(
                    Source("winner", name) in self.used,
                    'Its winner goes nowhere. Give it an id, and a later tie the side "winner ID".',
                )
        return rounds

    def _side(self, text: str, place: str, earlier: set[str]) -> Source:
        if found := FROM_TIE.fullmatch(text):
            _require(found[2] in earlier, f"No tie of an earlier round has the id {found[2]}.")
            source = Source("winner" if found[1].lower() == "winner" else "loser", found[2])
        elif found := FROM_GROUP.fullmatch(text):
            names, position = [name.strip() for name in found[2].split("/")], int(found[1])
            for name in names:
                _require(
                    name in self.rules.groups,
                    f"'{text}' names a group {name}, and there is none. Write a side as "
                    '"1A", "3A/B/C", "winner ID" or a team.',
                )
                size = len(self.rules.groups[name])
                _require(1 <= position <= size, f"Group {name} has no position {position}.")
            source = Source("best" if len(names) > 1 else "group", "/".join(names), position)
        else:
            return Source("team", self._enter(text, place))
        is_free = source.kind == "best" or source not in self.used
        _require(is_free, f"'{text}' already plays in {self.used.get(source)}.")
        self.used[source] = place
        return source

    def _best(self, rounds: list[Round]) -> Best | None:
        slots = {
            (tie.id, number): side
            for each in rounds
            for tie in each.ties
            for number, side in enumerate(tie.sides)
            if side.kind == "best"
        }
        listed = self.rules.group_stage.allocation
        if not slots:
            with self.at("group_stage, allocation"):
                _require(not listed, 'No tie has a side such as "3A/B/C" to allocate.')
            return None
        position = next(iter(slots.values())).position
        for (tie, _), side in slots.items():
            with self.at(self.ties[tie]):
                _require(side.position == position, f"Other ties take the best of no. {position}.")
                for name in side.name.split("/"):
                    other = self.used.get(Source("group", name, position))
                    _require(not other, f"'{position}{name}' already plays in {other}.")
        allowed = [side.name.split("/") for side in slots.values()]
        groups = [name for name in self.rules.groups if any(name in each for each in allowed)]
        with self.at("group_stage, allocation" if listed else f"the best of position {position}"):
            return Best(position, groups, list(slots), allocation.table(groups, allowed, listed))


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise PitchrankError(otherwise)
