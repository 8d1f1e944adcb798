-- Keep a part of these months restated from now on.
insert or ignore into requests
select
    $system as system,
    $part as part,
    unnest(cast($months as date[])) as month;
