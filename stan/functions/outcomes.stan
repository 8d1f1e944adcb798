// A lead in performance is normal, and `scale` is 1 / sqrt(2 * its variance). erfc keeps its
// precision 37 standard deviations into the tail, where 1 - Phi has long rounded to zero.

/** The weighted log probability of wins, whose expected leads are `shortfall` below the margin. */
real wins_log_likelihood(vector shortfall, vector scale, data vector weight) {
  return dot_product(weight, log(erfc(shortfall .* scale))) - log2() * sum(weight);
}

/**
 * The weighted log probability of draws: that each `lead` turns out within `margin` of zero.
 * Seen from the stronger side this is a difference of two small tails, and so stays precise.
 */
real draws_log_likelihood(vector lead, vector scale, real margin, data vector weight) {
  vector[rows(lead)] gap = abs(lead) .* scale;
  vector[rows(lead)] band = margin * scale;
  return dot_product(weight, log(erfc(gap - band) - erfc(gap + band))) - log2() * sum(weight);
}
