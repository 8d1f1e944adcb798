-- A match's id gets 49 bits, and so at most 15 digits: all that a spreadsheet keeps.
update matches set match_id = match_id >> 14;

update match_ratings set match_id = match_id >> 14;

update telling_matches set match_id = match_id >> 14;

update backtest_forecasts set match_id = match_id >> 14;
