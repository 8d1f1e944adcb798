-- Close the attached publication.
use warehouse;

detach rankings; -- noqa: PRS
