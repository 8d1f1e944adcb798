-- Make `message` the fault on a topic. Null clears it.
delete from problems
where topic = $topic;

insert into problems
select
    $topic as topic,
    $message as message
where $message is not null;
