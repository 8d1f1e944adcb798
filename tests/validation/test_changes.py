import random
from collections import Counter

import pytest

from pitchrank.errors import RefusedError
from pitchrank.validation.matches import MATCH_COLUMNS, RESULT_COLUMNS
from tests.validation.feed import TEAMS, edit, history, messages, row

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


def swap(line):
    _, home, away, scored, conceded, *_ = line.split(",")
    return edit(line, home_team=away, away_team=home, home_score=conceded, away_score=scored)


def swapped(count, *, hosts):
    chosen = set([x for x in ROWS if (x.split(",")[1] == "Peru") == hosts][:count])
    return [swap(x) if x in chosen else x for x in ROWS]


def changed_to(**cells):
    return lambda count: first(count, lambda line: edit(line, **cells))


NEW = [row(f"2020-01-{day:02}", score=f"{n},{day}") for day in range(1, 21) for n in range(3)]
OLD = [f"{int(line[:4]) - 80}{line[4:]}" for line in ROWS]
DAMAGE = ("rows are invalid", "blank tournament", "blank city", "blank country")
GATES = {
    "rows are invalid": (10, lambda n: ROWS + [row(score="1,NA")] * n),
    "fewer matches": (20, lambda n: ROWS[n:]),
    "matches lost": (40, lambda n: ROWS[n:] + NEW),
    "moved to another date": (40, lambda n: first(n, lambda x: f"{int(x[:4]) - 1}{x[4:]}")),
    "date or team": (47, reassigned),
    "scores changed": (10, lambda n: first(n, lambda x: edit(x, home_score="9"))),
    "neutral flags flipped": (20, lambda n: first(n, lambda x: edit(x, neutral="TRUE"))),
    "blank tournament": (5, changed_to(tournament="")),
    "blank city": (10, changed_to(city="")),
    "blank country": (10, changed_to(country="NA")),
    "another class of tournament": (60, changed_to(tournament="FIFA World Cup")),
    "another city": (200, changed_to(city="Cusco")),
    "another country": (200, changed_to(country="Chile")),
    "home sides swapped": (200, lambda n: swapped(n, hosts=False)),
    "hosts made the away side": (20, lambda n: swapped(n, hosts=True)),
    "over a year old": (1000, lambda n: ROWS + OLD[:n]),
    "of the last year lost": (5, lambda n: ROWS[: -n - 1] + ROWS[-1:]),
    "latest match goes back": (3, lambda n: [*ROWS[:-1], edit(ROWS[-1], date=f"2019-12-{31 - n}")]),
}


@pytest.fixture(scope="module")
def before(judge):
    return judge(ROWS)


@pytest.mark.parametrize("message", GATES)
def test_a_gate_refuses_just_past_its_limit(judge, before, message):
    limit, changed = GATES[message]
    judge(changed(limit), before)
    with pytest.raises(RefusedError, match=message) as refused:
        judge(changed(limit + 1), before)
    assert ("--accept-changes" in str(refused.value)) == (message not in DAMAGE)


def test_accepting_changes_passes_every_gate(judge, before):
    rows = [edit(line, tournament="", home_score="9") for line in ROWS[:900]] + [row("never")] * 11
    assert judge(rows, before, accept=True).matches.equals(judge(rows, accept=True).matches)


def test_duplicates_and_swaps_on_neutral_ground_trip_no_gate(judge):
    rows = [edit(line, neutral="TRUE") for line in ROWS]
    changes = judge([*map(swap, rows[:500]), *rows[500:], *rows[-100:]], judge(rows)).changes
    assert changes["kind"].tolist() == ["corrected"] * 500


def test_a_refusal_shows_what_changed(judge):
    rows = [row(f"202{n // 4}-0{n % 4 + 1}-01") for n in range(8)]
    before = judge(rows)
    with pytest.raises(RefusedError, match="Peru 2-1 Chile of 2021-04-01 is now Peru 9-1 Chile"):
        judge([edit(line, home_score="9") for line in rows], before)
    with pytest.raises(RefusedError, match=r"2021-04-01 is gone.*old or cut-off copy"):
        judge(rows[:-1], before)


def test_new_rows_with_no_tournament_are_refused_unless_the_file_never_had_any(judge):
    blank = [edit(line, tournament="") for line in NEW]
    with pytest.raises(RefusedError, match="60 more matches with a blank tournament"):
        judge(ROWS + blank, judge(ROWS))
    notices = messages(judge(blank, judge(blank[:10])), "unknown_tournament")
    assert notices == ["The tournament is blank in 60 row(s), and counts as other."]


def test_a_small_file_can_be_corrected(judge):
    rows = history(30)
    judged = judge([edit(rows[2], home_score="9"), *rows[3:]], judge(rows))
    assert judged.changes["kind"].tolist() == ["removed", "removed", "corrected"]


def counted(frame, prefix=""):
    cells = frame[[prefix + column for column in RESULT_COLUMNS]].dropna()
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


def test_a_download_may_not_lose_its_shootouts(judge):
    rows = ROWS[:20]
    cells = (line.split(",") for line in rows)
    shootouts = ["date,home_team,away_team,winner", *(",".join([*c[:3], c[1]]) for c in cells)]
    before = judge(rows, shootouts=shootouts)
    winners = judge(rows, before, shootouts=shootouts[:-5]).matches["shootout_winner"]
    assert (winners != "").sum() == 15
    with pytest.raises(RefusedError, match=r"20 of 20 shoot-outs are gone.*--accept-changes"):
        judge(rows, before)
