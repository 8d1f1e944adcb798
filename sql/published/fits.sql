-- One row for each weekly Stan fit, passed or kept back.
create table fits as
select * exclude (model) from warehouse.fits
order by fit_id;
