// Each side performs at normal(strength, inconsistency), and wins by outperforming the other by
// a margin. The performances are integrated out. The typical inconsistency is fixed at 1 and the
// margin is free, which samples better than the reverse; a rating is strength / margin.
functions {
  #include functions/outcomes.stan
}
data {
  #include performance/data.stan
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
  #include performance/parameters.stan
}
transformed parameters {
  vector[teams] strength = rough_sd .* (strength_raw + loose * (loose_transposed * strength_raw));
}
model {
  #include performance/priors.stan
  vector[teams] doubled_variance = 2 * exp(2 * log_inconsistency);

  vector[teams] to_beat = strength + margin;
  vector[wins] shortfall = to_beat[loser] - strength[winner] + home * loser_at_home;
  vector[wins] win_scale = inv_sqrt(doubled_variance[winner] + doubled_variance[loser]);
  target += wins_log_likelihood(shortfall, win_scale, win_weight);

  vector[draws] draw_lead = strength[host] - strength[guest] + home * host_at_home;
  vector[draws] draw_scale = inv_sqrt(doubled_variance[host] + doubled_variance[guest]);
  target += draws_log_likelihood(draw_lead, draw_scale, margin, draw_weight);

  // A joint mode would collapse the strengths' spread. Counting the posterior's width too, as
  // Laplace's method does, makes it close to the mode of the spread's marginal.
  if (quick) {
    target += -0.5 * sum(log(information + inv_square(strength_spread)));
  }
}
