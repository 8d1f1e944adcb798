-- A data query's rows from one part on.
select * from data_query
where part >= $first_part;
