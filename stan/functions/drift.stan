/**
 * The log prior of append_row(by_period, by_member), such as the level of scoring and each team's
 * openness. The first part drifts around `usual`, and `root` is its covariance's Cholesky factor.
 * The second is independent around zero.
 */
real drifting_lpdf(vector effects, data real usual, data matrix root, data real member_sd) {
  int periods = rows(root);
  return multi_normal_cholesky_lupdf(head(effects, periods) | rep_vector(usual, periods), root)
         + normal_lupdf(tail(effects, rows(effects) - periods) | 0, member_sd);
}

/** The prior mean of such effects. */
vector drifting_mean(real usual, int periods, int members) {
  return append_row(rep_vector(usual, periods), zeros_vector(members));
}
