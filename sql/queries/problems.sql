-- The faults that no run has cleared, less the fits of systems that have left the settings.
select message from problems
where not starts_with(topic, 'fit ') or list_contains($systems, substring(topic, 5))
order by topic;
