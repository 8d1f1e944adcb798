// Each side performs at normal(strength, inconsistency), and wins by outperforming the other by
// a margin. The performances are integrated out. The typical inconsistency is fixed at 1 and the
// margin is free, which samples better than the reverse; a rating is strength / margin.
functions {
  #include functions/abilities.stan
  #include functions/outcomes.stan
}
data {
  // Matches that are alike share a row, and their weights are summed.
  int<lower=2> teams;
  int<lower=0> wins;
  array[wins] int<lower=1, upper=teams> winner;
  array[wins] int<lower=1, upper=teams> loser;
  vector<lower=-1, upper=1>[wins] loser_at_home; // -1 away, 0 on neutral ground
  vector<lower=0>[wins] win_weight;
  int<lower=0> draws;
  array[draws] int<lower=1, upper=teams> host;
  array[draws] int<lower=1, upper=teams> guest;
  vector<lower=0, upper=1>[draws] host_at_home;
  vector<lower=0>[draws] draw_weight;

  real<lower=0> usual_strength_spread;
  real<lower=0> usual_inconsistency_spread;
  int<lower=0, upper=1> quick; // for a mode, which holds the inconsistency spread at its usual value

  vector<lower=0>[teams] information; // roughly the precision that its matches give a strength
  vector<lower=0>[teams] rough_sd; // with `loose`, whitens the strengths; see whitening.py
  int<lower=0> directions;
  matrix[teams, directions] loose;
}
transformed data {
  matrix[directions, teams] loose_transposed = loose';
}
parameters {
  vector[teams] strength_raw;
  vector[teams] inconsistency_raw;
  real log_margin;
  real log_home;
  real log_strength_spread;
  real inconsistency_spread_raw;
}
transformed parameters {
  vector[teams] strength = rough_sd .* (strength_raw + loose * (loose_transposed * strength_raw));
}
model {
  strength ~ abilities(inconsistency_raw, log_strength_spread, usual_strength_spread, log_margin,
                       log_home, inconsistency_spread_raw);
  real margin = exp(log_margin);
  real home = exp(log_home);
  real inconsistency_spread = usual_inconsistency_spread * exp(quick ? 0 : inconsistency_spread_raw);
  vector[teams] doubled_variance = 2 * exp(2 * inconsistency_spread * inconsistency_raw);

  vector[teams] to_beat = strength + margin;
  vector[wins] shortfall = to_beat[loser] - strength[winner] + home * loser_at_home;
  vector[wins] win_scale = inv_sqrt(doubled_variance[winner] + doubled_variance[loser]);
  target += wins_log_likelihood(shortfall, win_scale, win_weight);

  vector[draws] draw_lead = strength[host] - strength[guest] + home * host_at_home;
  vector[draws] draw_scale = inv_sqrt(doubled_variance[host] + doubled_variance[guest]);
  target += draws_log_likelihood(draw_lead, draw_scale, margin, draw_weight);

  if (quick) {
    target += log_posterior_width(information, exp(log_strength_spread));
  }
}
