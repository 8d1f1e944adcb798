// Goals are Poisson. A side's log expected goals are the level of scoring and the two teams'
// openness, plus its lead in form, plus its edge from the venue. Form is strength, which drifts,
// with home advantage and the effect of fielding reserves. docs/models.md has the mathematics.
functions {
  #include functions/drift.stan
  #include functions/grouping.stan
  #include functions/scores.stan
  #include functions/whitening.stan
}
data {
  int<lower=2> teams;
  int<lower=1> confederations; // having none counts as one
  array[teams] int<lower=1, upper=confederations> confederation;
  int<lower=1> traits;
  matrix[teams, traits] trait; // scaled so that each one's effect on strength is standard normal
  matrix[teams, teams] between_teams; // the covariance of strength's excursions
  real<lower=0> openness_sd;
  real usual_home;
  real<lower=0> usual_home_sd;
  real<lower=0> home_sd;
  real<lower=0> reserve_sd;

  int<lower=1> periods; // nothing drifts within a period; the first is the newest
  matrix[periods, periods] between_periods; // the correlation of a team's excursions
  real usual_level;
  matrix[periods, periods] level_covariance;

  // A side is a team in one period and one role. Each is in many matches.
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
  vector[matches] venue_edge; // what travel, altitude and squad values add to the host's lead
  vector<lower=0>[matches] weight;
}
transformed data {
  vector[sides] scored = side_sums(sides, host, guest, weight .* host_goals, weight .* guest_goals);
  vector[sides] conceded = side_sums(sides, guest, host, weight .* host_goals, weight .* guest_goals);
  tuple(vector[2 * matches], array[2 * matches] int, array[sides + 1] int) met
    = meetings(sides, host, guest, weight, venue_edge);
  array[sides] int team_period = cells(teams, team, period);
  array[sides] int side_confederation = confederation[team];
  matrix[periods, periods] level_prior_root = cholesky_decompose(level_covariance);

  // The rest gives coordinates in which the posterior is nearly standard normal, so that NUTS takes
  // few steps. They are linear and fixed: they change the speed and never the answer.
  vector[matches] curvature = rough_curvature(host_goals + guest_goals, weight);

  // If the same teams met in every period, these two roots would whiten the strengths exactly.
  tuple(matrix[teams, teams], vector[teams]) by_team
    = whitened_root(between_teams, precision_from_gaps(teams, team[host], team[guest], curvature));
  tuple(matrix[periods, periods], vector[periods]) by_period
    = whitened_root(between_periods,
                    diag_matrix(group_sums(periods, period[host], curvature / sum(curvature))));
  matrix[teams, teams] team_root = by_team.1;
  matrix[periods, periods] period_root = by_period.1;
  matrix[teams, periods] strength_scale = inv_sqrt(1 + by_team.2 * by_period.2');
  matrix[teams, traits] trait_coordinates = team_root \ trait;
  row_vector[periods] constant_in_time = (period_root \ ones_vector(periods))';
  vector[traits] trait_scale
    = inv_sqrt(1 + dot_self(constant_in_time) * columns_dot_self(trait_coordinates)');

  vector[periods + teams] level_mean = drifting_mean(usual_level, periods, teams);
  matrix[periods + teams, periods + teams] level_root
    = posterior_root(level_covariance, openness_sd,
                     precision_from_sums(periods, teams, period[host], {team[host], team[guest]},
                                         curvature));
  vector[1 + confederations] home_mean = drifting_mean(usual_home, 1, confederations);
  matrix[1 + confederations, 1 + confederations] home_root
    = posterior_root([[square(usual_home_sd)]], home_sd,
                     precision_from_sums(1, confederations, ones_int_array(matches),
                                         {side_confederation[host]}, at_home[host] .* curvature));
  vector[teams] reserve_scale
    = inv_sqrt(inv_square(reserve_sd)
               + group_sums(teams, team,
                            reserves .* side_sums(sides, host, guest, curvature, curvature)));
}
parameters {
  matrix[teams, periods] strength_raw;
  vector<multiplier=trait_scale>[traits] trait_effect;
  vector[periods + teams] level_raw;
  vector[1 + confederations] home_raw;
  vector<multiplier=reserve_scale>[teams] reserve;
}
model {
  // In these coordinates the excursions are standard normal.
  matrix[teams, periods] coordinates = strength_scale .* strength_raw;
  target += -0.5 * sum(square(coordinates - (trait_coordinates * trait_effect) * constant_in_time));
  trait_effect ~ std_normal();
  vector[teams * periods] strength = to_vector(team_root * (coordinates * period_root'));

  // Each period's level, then each team's openness. Likewise home advantage, then its departures.
  vector[periods + teams] level = level_mean + level_root * level_raw;
  vector[1 + confederations] home = home_mean + home_root * home_raw;
  level ~ drifting(usual_level, level_prior_root, openness_sd);
  home[1] ~ normal(usual_home, usual_home_sd);
  tail(home, confederations) ~ normal(0, home_sd);
  reserve ~ normal(0, reserve_sd);

  vector[sides] openness = (head(level, periods) / 2)[period] + tail(level, teams)[team];
  vector[sides] form = strength[team_period] + reserves .* reserve[team]
                       + at_home .* (home[1] + tail(home, confederations)[side_confederation]);
  target += scores_log_likelihood(openness, form, scored, conceded, met.1, met.2, met.3);
}
generated quantities {
  vector[teams] strength_now = team_root * ((strength_scale .* strength_raw) * period_root[1]');
}
