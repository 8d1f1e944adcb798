"""When a tournament's matches are played, as best we know, and which results are overdue."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from pitchrank.text import counted
from pitchrank.tournaments.campaigns import Campaign
from pitchrank.tournaments.plan import Group, Plan
from pitchrank.tournaments.played import GroupMatch
from pitchrank.tournaments.schema import TournamentRules

REST = timedelta(days=4)
"""The usual time from one round or leg to the next."""
WINDOW = timedelta(days=9)
"""The length of an international window."""
SILENCE = timedelta(days=45)
"""Somewhere, national teams play more often than this."""
MOST_NAMED = 24


class Shortfall(NamedTuple):
    """The number of results that are known to be missing, and the words for all that may be."""

    missing_count: int
    warnings: list[str]


def phase(rules: TournamentRules, day: date) -> list[object]:
    """Changes when the mere passing of time may change what is said of a tournament."""
    dates = [day for each in rules.rounds for day in each.dates]
    marks = [rules.starts, rules.starts + REST, rules.starts + WINDOW, *dates, rules.ends]
    return [sum(day > mark for mark in marks), rules.starts < day <= rules.ends and day.month]


def round_days(plan: Plan) -> list[list[date]]:
    """Each round's days: the file's, or else counted on from the start or back from the end."""
    rules, days = plan.rules, []
    legs = [each.rules.legs for each in plan.rounds]
    for at, each in enumerate(plan.rounds):
        first = rules.ends - REST * (sum(legs[at:]) - 1)
        if at < plan.preliminaries:
            first = rules.starts + REST * sum(legs[:at])
        guessed = (first + REST * leg for leg in range(legs[at]))
        days.append(each.rules.dates or [min(max(d, rules.starts), rules.ends) for d in guessed])
    return days


def group_days(state: Campaign, group: Group) -> list[date]:
    """The day of each of a group's matches. Those with none are spread over the free time."""
    matches = state.played.group_matches[group.name]
    first = max((m.day for m in matches if m.day and m.score), default=state.plan.rules.starts)
    last = _groups_end(state.plan)
    if _are_overdue(state, group):
        last = min(last, state.day)
    undated = sum(match.day is None for match in matches)
    spread = (first + (last - first) * (at / undated) for at in range(1, undated + 1))
    return [match.day or next(spread) for match in matches]


def shortfall(state: Campaign) -> Shortfall:
    plan, played, day = state.plan, state.played, state.day
    rules = plan.rules
    void = [(group, match) for group in plan.groups for match in played.void[group.name]]
    late = [
        match
        for group in plan.groups
        for match in played.to_play(group)
        if (match.day < day if match.day else _are_overdue(state, group))
    ]
    legs = [leg for tie in played.ties.values() for leg in tie]
    due = sum(
        len(each.ties) * sum(day > (d if each.rules.dates else rules.ends) for d in days)
        for each, days in zip(plan.rounds, round_days(plan), strict=True)
    )
    # A leg that is announced for later has been put off, and is not missing.
    due -= sum(leg.home_score is not None or leg.match_date >= day for leg in legs)
    due -= sum(plan.facts(team).withdrawn and team not in plan.group_names for team in plan.teams)
    expired = sum(leg.home_score is None and leg.match_date < day for leg in legs)
    count, warnings = len(late) + max(due, expired), []
    silence = f"The sources have no match after {state.newest}."
    is_silent = day - max(state.newest, rules.starts) > SILENCE or state.newest < rules.starts
    left = state.unplayed
    if count:
        lack = f"{count} of its matches should have been played by now"
        if plan.groups and not due and (days := _match_days(state, len(late))):
            lack += f" ({counted(days, 'match day')})"
        warnings.append(f"Results are missing: {lack}, and {_verb(count)} simulated instead.")
    elif day > rules.starts + REST and not played.count and is_silent:
        warnings.append(
            f"Results are missing: it began on {rules.starts}, but none of its {left} matches has "
            "a result, so all are simulated."
        )
    elif day > rules.starts + WINDOW and not played.count:
        warnings.append(
            f"Results may be missing: it began on {rules.starts}, but the sources have no result "
            f"of {plan.tournament} for it, so all of its {left} matches are simulated."
        )
    elif played.count and left > 0 and is_silent:
        warnings.append("Results may be missing, and any that are have been simulated.")
    if warnings:
        remedy = "Check the file's `tournament`, `starts` and `ends`, or add them to edits.csv."
        warnings[0] += f" {silence if is_silent else remedy}"
    if void:
        warnings.append(
            f"It ended by {rules.ends} with no result for {len(void)} of its group matches, which "
            f"{_verb(len(void))} left out: {_named(plan, void)}. If a team withdrew, a match was "
            "awarded or not all teams meet, say so in the file. Otherwise add the results to "
            "edits.csv."
        )
    return Shortfall(count + len(void), warnings)


def _groups_end(plan: Plan) -> date:
    later = round_days(plan)[plan.preliminaries :]
    return max(later[0][0] - REST, plan.rules.starts) if later else plan.rules.ends


def _are_overdue(state: Campaign, group: Group) -> bool:
    """Whether a group's matches that have no date should have been played.

    They should once the tournament has ended. They also should once it is under way and the group's
    last matches are announced, since fixtures are announced in order.
    """
    rules, last = state.plan.rules, _groups_end(state.plan)
    if state.day > rules.ends:
        return True
    matches = state.played.group_matches[group.name]
    coming = [match.day for match in matches if match.day and not match.score]
    has_begun = state.day > rules.starts + WINDOW
    return bool(has_begun and coming and max(coming) >= last - WINDOW)


def _match_days(state: Campaign, late: int) -> int:
    """How many whole match days so many matches are, or 0."""
    days, rest = divmod(late, max(sum(len(group.teams) // 2 for group in state.plan.groups), 1))
    return 0 if rest else days


def _verb(count: int) -> str:
    return "is" if count == 1 else "are"


def _named(plan: Plan, matches: Sequence[tuple[Group, GroupMatch]]) -> str:
    def name(group: Group, seat: int) -> str:
        team = group.teams[seat]
        return " ".join(group.seats[seat][:2]) if team is None else plan.teams[team]

    names = [f"{name(group, m.home)} v {name(group, m.away)}" for group, m in matches]
    more = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
