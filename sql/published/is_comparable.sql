-- `is_comparable(released_on, last_match_on)`: whether a ranking can be set against FIFA's. The
-- release is at most a year older than the ranking's last match from a source, and counts few
-- matches that the ranking lacks: by `fifa_release_checks` or, where that has no evidence, by being
-- at most 60 days newer.
create macro is_comparable(released_on, last_match_on) as
coalesce(
    released_on - last_match_on >= -365
    and last_match_on >= coalesce(
        list_extract(
            (
                select
                    list(
                        case when lacks_matches then date '9999-12-31' else comparable_from end
                        order by release_date
                    )
                from own_database
                cross join fifa_release_checks
            ),
            list_position(
                (select list(release_date order by release_date) from fifa_release_checks),
                released_on
            )
        ),
        released_on - 60
    ),
    false
);
