-- A source has been read and accepted today.
insert or replace into source_reads values ($source, $day);
