-- One source's claims.
select * exclude (source) from claims
where source = $source
order by all;
