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
  real<lower=1> rout_knee;
  int<lower=2> scores;
  array[scores] int<lower=1, upper=sides> scorer;
  array[scores] int<lower=1, upper=sides> conceder;
  vector<lower=0>[scores] goals;
  vector[scores] edge;
  vector<lower=0>[scores] weight;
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
  for (n in 1 : scores) {
    int i = team[scorer[n]];
    int j = team[conceder[n]];
    int p = period[scorer[n]];
    real log_rate = level[p] + openness[i] + openness[j] + strength[p, i] - strength[p, j] + edge[n]
                    + at_home[scorer[n]] * (home + confederation_home[confederation[i]])
                    - at_home[conceder[n]] * (home + confederation_home[confederation[j]])
                    + reserves[scorer[n]] * (reserve[i] - reserve[j]);
    real past = log_rate - log(rout_knee);
    real rate = past > 0 ? rout_knee * (1 + past) : exp(log_rate);
    // Written out, because capped goals need not be whole.
    target += weight[n] * (goals[n] * log(rate) - rate);
  }
}
generated quantities {
  vector[teams] strength_now = strength[1];
}
