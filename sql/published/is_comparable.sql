-- `is_comparable(release_date, last_match_date)`: whether a ranking can be set against FIFA's. The
-- release is at most 60 days newer, and at most a year older, than the ranking's last match
-- from the feed.
create macro is_comparable(release_date, last_match_date) as
coalesce(release_date - last_match_date between -365 and 60, false);
