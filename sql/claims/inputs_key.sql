-- A hash of what is stored of all that reconciling reads. A fixture counts until it is retired.
select
    concat_ws(
        '|',
        (
            select sum(hash(claims)) from claims
            where
                claims.home_score is not null
                or if(claims.month_only, last_day(claims.match_date), claims.match_date) >= $since
        ),
        (select sum(hash(fifa_rankings)) from fifa_rankings)
    ) as inputs_key;
