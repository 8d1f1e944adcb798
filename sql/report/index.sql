-- What every view needs, as one JSON object: the systems, the teams and the months on offer.
with listed_systems as (
    select
        system,
        is_default
    from systems
),

listed_teams as (
    select
        report_teams.*,
        teams.fifa_code,
        teams.confederation,
        report_teams.team in (select distinct pairings.home_team from pairings) as has_pairings
    from report_teams
    left join teams on report_teams.team_id = teams.team_id
),

ranked_months as (
    select distinct
        system,
        month,
        has_new_matches
    from monthly_rankings
),

listed_months as (
    select
        months.system,
        strftime(months.month, '%Y-%m') as month,
        months.snapshot_date,
        months.kind,
        months.last_match_date,
        months.fifa_release_date,
        months.comparable,
        months.is_latest,
        ranked_months.has_new_matches,
        if(ranked_months.month is null, null, months.rankings_file) as rankings_file
    from report_months as months
    left join ranked_months
        on months.system = ranked_months.system and months.month = ranked_months.month
),

month_lists as (
    select list(columns(*)) from listed_months
)

select
    json_object(
        'systems', (select list(listed_systems) from listed_systems),
        'teams', (select list(listed_teams order by listed_teams.number) from listed_teams),
        'months', (select month_lists from month_lists)
    ) as content;
