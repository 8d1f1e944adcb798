// The first side's lead in performance is normal with mean `lead`, and `scale` is
// 1 / sqrt(2 * its variance). erfc keeps its precision 37 standard deviations into the tail,
// where 1 - Phi has long rounded to zero.

/** The weighted log probability that each lead turns out above `margin`. */
real wins_log_likelihood(vector lead, vector scale, real margin, data vector weight) {
  return dot_product(weight, log(erfc((margin - lead) .* scale))) - log2() * sum(weight);
}

/**
 * The weighted log probability that each lead turns out within `margin` of zero.
 * Seen from the stronger side this is a difference of two small tails, and so stays precise.
 */
real draws_log_likelihood(vector lead, vector scale, real margin, data vector weight) {
  vector[rows(lead)] gap = abs(lead);
  vector[rows(lead)] within = erfc((gap - margin) .* scale) - erfc((gap + margin) .* scale);
  return dot_product(weight, log(within)) - log2() * sum(weight);
}
