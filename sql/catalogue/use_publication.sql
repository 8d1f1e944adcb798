-- Write to the publication that has just been attached.
use rankings;

-- No row is ever deleted, so merging row groups would only write them twice.
set max_vacuum_tasks = 0;
