-- One row for each oddity that a download was accepted with, such as a new team.
create table notices as
select * from warehouse.notices
order by all;
