-- Write to the publication that has just been attached.
use rankings;
