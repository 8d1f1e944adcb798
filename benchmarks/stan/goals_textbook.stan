// The `goals` model the textbook way: a centred walk from period to period, and a loop of Poisson
// terms. It takes the data of stan/goals.stan, which explains them.
data {
  int<lower=2> teams;
  int<lower=1> confederations;
  array[teams] int<lower=1, upper=confederations> confederation;
  int<lower=1> traits;
  matrix[teams, traits] trait;
  matrix[teams, teams] between_teams;
  real<lower=0> openness_sd;
  real usual_home;
  real<lower=0> usual_home_sd;
  real<lower=0> home_sd;
  real<lower=0> reserve_sd;
  int<lower=1> periods;
  matrix[periods, periods] between_periods;
  real usual_level;
  matrix[periods, periods] level_covariance;
  int<lower=2> sides;
  array[sides] int<lower=1, upper=teams> team;
  array[sides] int<lower=1, upper=periods> period;
  vector<lower=0, upper=1>[sides] at_home;
  vector<lower=0, upper=1>[sides] reserves;
  int<lower=1> matches;
  array[matches] int<lower=1, upper=sides> host;
  array[matches] int<lower=1, upper=sides> guest;
  vector<lower=0>[matches] host_goals;
  vector<lower=0>[matches] guest_goals;
  vector[matches] venue_edge;
  vector<lower=0>[matches] weight;
}
transformed data {
  matrix[teams, teams] team_root = cholesky_decompose(between_teams);
  vector[periods - 1] kept;
  array[periods - 1] matrix[teams, teams] step_root;
  for (p in 1 : periods - 1) {
    kept[p] = between_periods[p, p + 1];
    step_root[p] = sqrt(1 - square(kept[p])) * team_root;
  }
}
parameters {
  array[periods] vector[teams] strength;
  vector[traits] trait_effect;
  vector[periods] level;
  vector[teams] openness;
  real home;
  vector[confederations] confederation_home;
  vector[teams] reserve;
}
model {
  trait_effect ~ std_normal();
  level ~ multi_normal(rep_vector(usual_level, periods), level_covariance);
  openness ~ normal(0, openness_sd);
  home ~ normal(usual_home, usual_home_sd);
  confederation_home ~ normal(0, home_sd);
  reserve ~ normal(0, reserve_sd);
  vector[teams] predicted = trait * trait_effect;
  strength[periods] ~ multi_normal_cholesky(predicted, team_root);
  for (p in 1 : periods - 1) {
    strength[p] ~ multi_normal_cholesky(predicted + kept[p] * (strength[p + 1] - predicted),
                                        step_root[p]);
  }
  for (m in 1 : matches) {
    int i = team[host[m]];
    int j = team[guest[m]];
    int p = period[host[m]];
    real both = level[p] + openness[i] + openness[j];
    real gap = strength[p, i] - strength[p, j] + venue_edge[m]
               + at_home[host[m]] * (home + confederation_home[confederation[i]])
               + reserves[host[m]] * (reserve[i] - reserve[j]);
    // Written out, because a blow-out's goals need not be whole.
    target += weight[m] * (host_goals[m] * (both + gap) - exp(both + gap));
    target += weight[m] * (guest_goals[m] * (both - gap) - exp(both - gap));
  }
}
generated quantities {
  vector[teams] strength_now = strength[1];
}
