-- The faults that no run has cleared, less those of systems and sources no longer in use.
select message from problems
where
    split_part(topic, ' ', 1) not in ('fit', 'past', 'source')
    or list_contains($in_use, split_part(topic, ' ', 2))
order by topic;
