-- A match may be awarded, and may come from the user's edits.
alter table matches add column awarded boolean default false;

alter table matches add column source text default 'feed';

alter table match_changes add column old_awarded boolean;

alter table match_changes add column new_awarded boolean;

-- The feed's matches that an edit has replaced or removed.
create table overruled_matches as
select * exclude (match_id, source) from matches
where false;

-- The matches as the feed gave them. The next download is compared with these.
create view feed_matches as
select * exclude (match_id, source) from matches
where source = 'feed'
union all by name
select * from overruled_matches;

-- What there is to say about the edits in force.
create table edit_notices (kind text not null, message text not null);

-- The date of the feed's last match, after each run that stored results.
create table feed_ends (run_id integer not null, last_match_date date not null);

-- Whether a release came from a fifa_rankings.csv, and not from FIFA's archive or API.
alter table fifa_rankings add column from_table boolean default false;

update fifa_rankings set from_table = true
where 'fifa_rankings.csv' in (select downloads.file from downloads);
