vector[2] spreads = hold_spreads ? usual_spreads : exp(log_spreads);
vector[teams] log_inconsistency = spreads[2] * inconsistency_raw;
real margin = exp(log_margin);
real home = exp(log_home);
strength ~ normal(0, spreads[1]);
inconsistency_raw ~ std_normal();
log_margin ~ normal(log(0.6), 0.5);
log_home ~ normal(log(0.5), 0.5);
if (!hold_spreads) {
  log_spreads ~ normal(log(usual_spreads), 0.5);
}
