-- What each team's best players were worth, in euros, as known from a day on.
create table squad_values (value_date date not null, team text not null, value double not null);

-- By how many standard deviations a match's higher-than-expected score surprised the system.
alter table match_ratings add column surprise double;
