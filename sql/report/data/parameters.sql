-- The systems' fitted parameters.
select * from system_parameters
where isfinite(value)
order by all;
