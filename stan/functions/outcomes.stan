/**
 * The log probability of each win: that normal(lead, sqrt(variance)) is above `margin`.
 *
 * erfc keeps its relative precision far into the tail, where 1 - Phi rounds to zero.
 */
vector log_win(vector lead, vector variances, real margin) {
  return log(erfc((margin - lead) .* inv_sqrt(2 * variances))) - log2();
}

/**
 * The log probability of each draw: that normal(lead, sqrt(variance)) is within `margin` of zero.
 *
 * Seen from the stronger side this is a difference of two small tails, and so stays precise.
 */
vector log_draw(vector lead, vector variances, real margin) {
  vector[rows(lead)] gap = abs(lead);
  vector[rows(lead)] scale = inv_sqrt(2 * variances);
  return log(erfc((gap - margin) .* scale) - erfc((gap + margin) .* scale)) - log2();
}
