-- Close the attached publication, and undo the settings that were made for it.
reset max_vacuum_tasks;

reset disabled_optimizers;

use warehouse;

detach rankings; -- noqa: PRS
