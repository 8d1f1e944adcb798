-- The stored estimates among these keys.
select
    estimate_key,
    estimate
from estimates
where list_contains($keys, estimate_key);
