// Goals are Poisson. A side's log expected goals are the level of scoring and the two teams'
// openness, plus its lead in form, plus its edge from the venue. Form is strength, which drifts,
// with home advantage and the effect of fielding reserves. Above a knee, expected goals grow only
// linearly. docs/models.md has the mathematics.
//
// Each `root` is a square root of a prior covariance, and each `scale` is a rough posterior sd that
// only makes sampling quick. ratings/goals/coordinates.py works them out.
functions {
  #include functions/grouping.stan
  #include functions/scores.stan
}
data {
  int<lower=2> teams;
  int<lower=1> periods; // nothing drifts within a period; the first is the newest
  int<lower=1> confederations; // having none counts as one
  array[teams] int<lower=1, upper=confederations> confederation;

  // Strength is what a team's traits predict, plus an excursion.
  int<lower=1, upper=teams> linked; // the first teams' excursions are correlated, the others' not
  matrix[linked, linked] team_root;
  vector<lower=0>[teams - linked] lone_sd;
  matrix[periods, periods] period_root;
  matrix<lower=0>[teams, periods] strength_scale;
  int<lower=1> traits;
  matrix[teams, traits] trait_coordinates; // the traits, in the coordinates of those roots
  row_vector[periods] constant_in_time; // likewise for an effect that is the same in each period
  vector<lower=0>[traits] trait_scale;

  real usual_level;
  matrix[periods, periods] level_root;
  vector<lower=0>[periods] level_scale;
  real usual_home;
  matrix[confederations, confederations] home_root;
  vector<lower=0>[confederations] home_scale;
  real<lower=0> openness_sd;
  vector<lower=0>[teams] openness_scale;
  real<lower=0> reserve_sd;
  vector<lower=0>[teams] reserve_scale;

  // A side is a team in one period and one role. Each is in many matches.
  int<lower=2> sides;
  array[sides] int<lower=1, upper=teams> team;
  array[sides] int<lower=1, upper=periods> period;
  vector<lower=0, upper=1>[sides] at_home;
  vector<lower=0, upper=1>[sides] reserves;

  // A match has two scores. The first `plain` have rates well below the knee.
  real<lower=1> rout_knee;
  int<lower=2> scores;
  int<lower=0, upper=scores> plain;
  array[scores] int<lower=1, upper=sides> scorer;
  array[scores] int<lower=1, upper=sides> conceder;
  vector<lower=0>[scores] goals;
  vector[scores] edge; // what travel, altitude and squad values add to the scorer's lead
  vector<lower=0>[scores] weight;
}
transformed data {
  vector[scores] weighted_goals = weight .* goals;
  vector[sides] scored = group_sums(sides, head(scorer, plain), head(weighted_goals, plain));
  vector[sides] conceded = group_sums(sides, head(conceder, plain), head(weighted_goals, plain));
  tuple(vector[plain], array[plain] int, array[sides + 1] int) met
    = meetings(sides, head(scorer, plain), head(conceder, plain), head(weight .* exp(edge), plain));
  int lopsided = scores - plain;
  array[lopsided] int lopsided_scorer = tail(scorer, lopsided);
  array[lopsided] int lopsided_conceder = tail(conceder, lopsided);
  vector[lopsided] lopsided_goals = tail(weighted_goals, lopsided);
  vector[lopsided] lopsided_edge = tail(edge, lopsided);
  vector[lopsided] lopsided_weight = tail(weight, lopsided);
  array[sides] int team_period = cells(teams, team, period);
  array[sides] int side_confederation = confederation[team];
  matrix[periods, periods] period_root_transposed = period_root';
  vector[teams] own_sd = append_row(ones_vector(linked), lone_sd);
}
parameters {
  matrix[teams, periods] strength_raw;
  vector<multiplier=trait_scale>[traits] trait_effect;
  vector<multiplier=level_scale>[periods] level_coordinates;
  vector<multiplier=home_scale>[confederations] home_coordinates;
  vector<multiplier=openness_scale>[teams] openness;
  vector<multiplier=reserve_scale>[teams] reserve;
}
model {
  matrix[teams, periods] coordinates = strength_scale .* strength_raw;
  target += -0.5 * dot_self(to_vector(coordinates
                                      - (trait_coordinates * trait_effect) * constant_in_time));
  trait_effect ~ std_normal();
  level_coordinates ~ std_normal();
  home_coordinates ~ std_normal();
  openness ~ normal(0, openness_sd);
  reserve ~ normal(0, reserve_sd);

  matrix[teams, periods] strength = diag_pre_multiply(own_sd, coordinates) * period_root_transposed;
  strength[ : linked] = team_root * strength[ : linked];
  vector[periods] half_level = 0.5 * (usual_level + level_root * level_coordinates);
  vector[confederations] home = usual_home + home_root * home_coordinates;

  vector[sides] form = to_vector(strength)[team_period] + reserves .* reserve[team]
                       + at_home .* home[side_confederation];
  vector[sides] style = half_level[period] + openness[team];
  vector[sides] scoring = style + form;
  vector[sides] conceding = style - form;
  if (plain) {
    target += totals_log_likelihood(scoring, conceding, scored, conceded, met.1, met.2, met.3);
  }
  vector[lopsided] log_rates = scoring[lopsided_scorer] + conceding[lopsided_conceder]
                               + lopsided_edge;
  vector[lopsided] rates = link(log_rates, rout_knee);
  target += scores_log_likelihood(rates, lopsided_goals, lopsided_weight);
}
generated quantities {
  vector[teams] strength_now = own_sd .* ((strength_scale .* strength_raw) * period_root[1]');
  strength_now[ : linked] = team_root * strength_now[ : linked];
}
