// The `performance` model with both sides' performances sampled, as the 2020 article has it.
// It is vectorised, and takes the data and priors of stan/performance.stan.
functions {
  #include functions/abilities.stan
}
data {
  int<lower=2> teams;
  int<lower=0> wins;
  array[wins] int<lower=1, upper=teams> winner;
  array[wins] int<lower=1, upper=teams> loser;
  vector<lower=-1, upper=1>[wins] loser_at_home;
  vector<lower=0>[wins] win_weight;
  int<lower=0> draws;
  array[draws] int<lower=1, upper=teams> host;
  array[draws] int<lower=1, upper=teams> guest;
  vector<lower=0, upper=1>[draws] host_at_home;
  vector<lower=0>[draws] draw_weight;
  real<lower=0> usual_strength_spread;
  real<lower=0> usual_inconsistency_spread;
}
parameters {
  vector[teams] strength;
  vector[teams] inconsistency_raw;
  real log_margin;
  real log_home;
  real log_strength_spread;
  real inconsistency_spread_raw;
  vector[wins] loser_performance;
  vector<lower=loser_performance + exp(log_margin)>[wins] winner_performance;
  vector[draws] guest_performance;
  vector<lower=guest_performance - exp(log_margin), upper=guest_performance + exp(log_margin)>[draws] host_performance;
}
model {
  strength ~ abilities(inconsistency_raw, log_strength_spread, usual_strength_spread, log_margin,
                       log_home, inconsistency_spread_raw);
  real home = exp(log_home);
  real inconsistency_spread = usual_inconsistency_spread * exp(inconsistency_spread_raw);
  vector[teams] inconsistency = exp(inconsistency_spread * inconsistency_raw);
  winner_performance ~ normal(strength[winner] - home * loser_at_home, inconsistency[winner]);
  loser_performance ~ normal(strength[loser], inconsistency[loser]);
  host_performance ~ normal(strength[host] + home * host_at_home, inconsistency[host]);
  guest_performance ~ normal(strength[guest], inconsistency[guest]);
}
