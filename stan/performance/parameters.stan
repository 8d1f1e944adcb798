vector[teams] inconsistency_raw;
real log_margin;
real log_home;
vector[hold_spreads ? 0 : 2] log_spreads;
