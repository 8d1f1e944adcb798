vector[teams] inconsistency_raw;
real log_margin;
real log_home;
real log_strength_spread;
real inconsistency_spread_raw;
