// The `performance` model with both sides' performances sampled, as the 2020 article has it.
// The data and priors are the same files as in the integrated form, and it is vectorised.
data {
  #include performance/data.stan
}
parameters {
  vector[teams] strength;
  #include performance/parameters.stan
  vector[wins] loser_performance;
  vector<lower=loser_performance + exp(log_margin)>[wins] winner_performance;
  vector[draws] guest_performance;
  vector<lower=guest_performance - exp(log_margin), upper=guest_performance + exp(log_margin)>[draws] host_performance;
}
model {
  #include performance/priors.stan
  vector[teams] inconsistency = exp(log_inconsistency);
  winner_performance ~ normal(strength[winner] - home * loser_at_home, inconsistency[winner]);
  loser_performance ~ normal(strength[loser], inconsistency[loser]);
  host_performance ~ normal(strength[host] + home * host_at_home, inconsistency[host]);
  guest_performance ~ normal(strength[guest], inconsistency[guest]);
}
