import random
from collections import Counter

import pytest

from pitchrank.errors import RefusedError
from pitchrank.validation.matches import MATCH_COLUMNS
from tests.validation.feed import TEAMS, edit, history, row

ROWS = history(2000)


@pytest.mark.parametrize(
    ("corrected", "columns"),
    [
        (row(score="3,1"), ["home_score"]),
        (row(neutral="TRUE"), ["neutral"]),
        (row("2020-01-03"), ["match_date"]),
        (row(away="Japan"), ["away_team"]),
        (row(home="Chile", away="Peru", score="1,2"), MATCH_COLUMNS[1:5]),
    ],
)
def test_a_correction_is_paired_with_its_old_row(judge, corrected, columns):
    rest = history(20)
    (change,) = (
        judge([corrected, *rest], judge([*rest, row()]))
        .changes.fillna({"old_shootout_winner": "", "new_shootout_winner": ""})
        .to_dict("records")
    )
    assert change["kind"] == "corrected"
    assert [c for c in MATCH_COLUMNS if change[f"old_{c}"] != change[f"new_{c}"]] == columns


def test_a_distant_match_is_no_correction(judge):
    changes = judge([row()], judge([row("2010-01-01")])).changes
    assert changes["kind"].tolist() == ["removed", "added"]
    assert changes["old_home_score"].isna().tolist() == [False, True]


def first(count, change):
    return [change(line) for line in ROWS[:count]] + ROWS[count:]


def reassigned(count):
    teams = [f"Team {n}" for n in range(count)]
    return [edit(x, away_team=team) for x, team in zip(ROWS, teams, strict=False)] + ROWS[count:]


NEW = [row(f"2020-01-{day:02}", score=f"{goals},0") for day in range(1, 21) for goals in range(3)]
GATES = {
    "rows are invalid": (10, lambda n: ROWS + [row(score="1,NA")] * n),
    "fewer matches": (20, lambda n: ROWS[n:]),
    "matches lost": (40, lambda n: ROWS[n:] + NEW),
    "moved to another date": (40, lambda n: first(n, lambda x: f"{int(x[:4]) - 1}{x[4:]}")),
    "date or team": (47, reassigned),
    "scores changed": (10, lambda n: first(n, lambda x: edit(x, home_score="9"))),
    "neutral flags flipped": (20, lambda n: first(n, lambda x: edit(x, neutral="TRUE"))),
    "of the last year lost": (5, lambda n: ROWS[: -n - 1] + ROWS[-1:]),
    "latest match goes back": (3, lambda n: [*ROWS[:-1], edit(ROWS[-1], date=f"2019-12-{31 - n}")]),
}


@pytest.mark.parametrize("message", GATES)
def test_a_gate_refuses_just_past_its_limit_unless_changes_are_accepted(judge, message):
    limit, changed = GATES[message]
    before = judge(ROWS)
    judge(changed(limit), before)
    with pytest.raises(RefusedError, match=f"{message}.*--accept-changes"):
        judge(changed(limit + 1), before)
    assert judge(changed(limit + 1), before, accept=True).matches.equals(
        judge(changed(limit + 1), accept=True).matches
    )


def test_duplicates_and_swaps_trip_no_gate(judge):
    def swap(line):
        _, home, away, scored, conceded, *_ = line.split(",")
        return edit(line, home_team=away, away_team=home, home_score=conceded, away_score=scored)

    changes = judge(first(500, swap) + ROWS[-100:], judge(ROWS)).changes
    assert changes["kind"].tolist() == ["corrected"] * 500


def test_a_small_file_can_be_corrected(judge):
    rows = history(30)
    judged = judge([edit(rows[2], home_score="9"), *rows[3:]], judge(rows))
    assert judged.changes["kind"].tolist() == ["removed", "removed", "corrected"]


def counted(frame, prefix=""):
    cells = frame[[prefix + column for column in MATCH_COLUMNS[:-1]]].dropna()
    return Counter(cells.itertuples(index=False, name=None))


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_give_a_fresh_reviews_matches_and_changes_that_explain_them(judge, seed):
    rng = random.Random(seed)
    edits = [
        lambda line: [],
        lambda line: [line, line],
        lambda line: [line, edit(line, away_score="7")],
        lambda line: [edit(line, home_score=str(rng.randrange(4)))],
        lambda line: [edit(line, home_team=rng.choice([*TEAMS, "JERSEY", "Pery"]))],
        lambda line: [edit(line, date=f"{line[:8]}{rng.randint(1, 28):02}")],
    ]
    rows = history(80)
    before = judge(rows)
    for _ in range(4):
        rows = [new for x in rows for new in (rng.choice(edits)(x) if rng.random() < 0.2 else [x])]
        after = judge(rows, before, accept=True)
        assert after.matches.equals(judge(rng.sample(rows, len(rows)), accept=True).matches)
        assert counted(before.matches) + counted(after.changes, "new_") == (
            counted(after.matches) + counted(after.changes, "old_")
        )
        before = after
