"""What the quick commands and `pitchrank.reader` read the publication with."""
