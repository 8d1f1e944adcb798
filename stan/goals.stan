// Goals are Poisson. A side's log expected goals are the two teams' openness, plus its lead in
// form, plus its edge from the venue. Form is strength, which drifts, with home advantage and the
// effect of fielding reserves. docs/models.md has the mathematics.
functions {
  #include functions/grouping.stan
  #include functions/whitening.stan
}
data {
  #include goals/data.stan
}
transformed data {
  #include goals/covariances.stan
  #include goals/totals.stan
  #include goals/scales.stan
}
parameters {
  matrix[teams, periods] strength_raw;
  vector<multiplier=trait_scale>[traits] trait_effect;
  real<offset=0.1, multiplier=openness_sd / sqrt(teams)> usual_openness;
  vector<offset=0.1, multiplier=openness_scale>[teams] openness;
  real<offset=0.12, multiplier=0.05 / sqrt(confederations)> usual_home;
  vector<offset=0.12, multiplier=confederation_scale>[confederations] confederation_home;
  vector<offset=0.12, multiplier=home_scale>[teams] home;
  real<multiplier=fade_scale> home_fade; // how much larger home advantage was a year earlier
  vector<multiplier=reserve_scale>[teams] reserve;
}
model {
  // In these coordinates the Gaussian process is standard normal around the traits' prediction.
  matrix[teams, periods] coordinates = strength_scale .* strength_raw;
  target += -0.5 * sum(square(coordinates - (trait_coordinates * trait_effect) * constant_in_time));
  #include goals/priors.stan

  vector[teams * periods] strength = to_vector(team_root * (coordinates * period_root'));
  vector[sides] form = strength[team_period] + at_home .* home[team] + home_age * home_fade
                       + reserves .* reserve[team];
  vector[sides] side_openness = openness[team];
  vector[sides] scoring = side_openness + form;
  vector[sides] conceding = side_openness - form;
  vector[sides] chances = csr_matrix_times_vector(sides, sides, exposure, opponent, side_starts,
                                                  exp(conceding));
  target += dot_product(scored, scoring) + dot_product(conceded, conceding)
            - dot_product(exp(scoring), chances);
}
generated quantities {
  vector[teams] strength_now = team_root * ((strength_scale .* strength_raw) * period_root[1]');
}
