-- The estimate that each system published last.
select
    newest.system,
    newest.model,
    estimates.estimate
from newest_forecasters as newest
inner join estimates on newest.estimate_key = estimates.estimate_key;
