-- The faults that no run has cleared, less those of systems that have left the settings.
select message from problems
where
    split_part(topic, ' ', 1) not in ('fit', 'past')
    or list_contains($systems, split_part(topic, ' ', 2))
order by topic;
