// Each side performs at normal(strength, inconsistency), and wins by outperforming the other by
// a margin. The performances are integrated out. The typical inconsistency is fixed at 1 and the
// margin is free, which samples better than the reverse; ratings are strength / margin.
functions {
  #include functions/outcomes.stan
}
data {
  #include performance/data.stan
  vector<lower=0>[teams] rough_sd; // with `loose`, whitens the strengths; see `whitening.py`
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
  vector[teams] variances = exp(2 * log_inconsistency);
  target += dot_product(win_weight,
                        log_win(strength[winner] - strength[loser] + home * winner_at_home,
                                variances[winner] + variances[loser], margin));
  target += dot_product(draw_weight,
                        log_draw(strength[host] - strength[guest] + home * host_at_home,
                                 variances[host] + variances[guest], margin));
}
