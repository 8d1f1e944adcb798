-- Why each of some causes moves a rating.
select explanation from move_reasons
where list_contains($causes, cause) and explanation is not null
group by position, explanation
order by position;
