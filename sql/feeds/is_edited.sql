-- Whether edits have made the matches differ from the feed's.
select
    exists (select 1 from overruled_matches)
    or 'edit' in (select matches.source from matches) as is_edited;
