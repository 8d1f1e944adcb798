// The `goals` model the textbook way: a centred walk from period to period, and a loop of Poisson
// terms. The data and priors are the same files as in the product.
data {
  #include goals/data.stan
}
transformed data {
  #include goals/covariances.stan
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
  real usual_openness;
  vector[teams] openness;
  real usual_home;
  vector[confederations] confederation_home;
  vector[teams] home;
  real home_fade;
  vector[teams] reserve;
}
model {
  #include goals/priors.stan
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
    real level = openness[i] + openness[j];
    real gap = strength[p, i] - strength[p, j] + venue_edge[m]
               + at_home[host[m]] * (home[i] + home_fade * age[p])
               + reserves[host[m]] * (reserve[i] - reserve[j]);
    // Written out, because a blow-out's goals need not be whole.
    target += weight[m] * (host_goals[m] * (level + gap) - exp(level + gap));
    target += weight[m] * (guest_goals[m] * (level - gap) - exp(level - gap));
  }
}
generated quantities {
  vector[teams] strength_now = strength[1];
}
