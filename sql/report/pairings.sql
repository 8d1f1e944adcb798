-- One data file for every few home teams. Each system and home team has a list of rows:
-- [away team's number, neutral, [p_home, p_draw, p_away], goals], probabilities in thousandths.
-- A system that models goals gives [home's expected, away's expected, [score, probability] x 3].
with by_team as (
    select
        home.pairings_file,
        home.number,
        pairings.system,
        string_agg(
            concat(
                '[', away.number, ',', cast(pairings.neutral as integer), ',[',
                per_mille(pairings.p_home), ',',
                per_mille(pairings.p_draw), ',',
                per_mille(pairings.p_away), ']',
                ',' || case
                    when pairings.score_1 is not null
                        then json_array(
                            round(pairings.expected_home_goals, 2),
                            round(pairings.expected_away_goals, 2),
                            json_array(pairings.score_1, per_mille(pairings.p_score_1)),
                            json_array(pairings.score_2, per_mille(pairings.p_score_2)),
                            json_array(pairings.score_3, per_mille(pairings.p_score_3))
                        )
                end,
                ']'
            ),
            ','
        ) as forecasts
    from pairings
    inner join report_teams as home on pairings.home_team = home.team
    inner join report_teams as away on pairings.away_team = away.team
    group by all
)

select
    pairings_file as name,
    '{' || string_agg(to_json(system || '/' || number) || ':[' || forecasts || ']', ',') || '}'
        as content
from by_team
group by pairings_file;
