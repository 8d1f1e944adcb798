/**
 * The log prior of the `performance` model, where a typical inconsistency is 1.
 *
 * The last three arguments are logs: of the margin, of home advantage, and of the inconsistencies'
 * spread over its usual value.
 */
real abilities_lpdf(vector strength, vector inconsistency_raw, real log_strength_spread,
                    data real usual_strength_spread, real log_margin, real log_home,
                    real inconsistency_spread_raw) {
  return normal_lupdf(strength | 0, exp(log_strength_spread))
         + std_normal_lupdf(inconsistency_raw)
         + normal_lupdf(log_strength_spread | log(usual_strength_spread), 0.5)
         + normal_lupdf(log_margin | log(0.6), 0.5)
         + normal_lupdf(log_home | log(0.5), 0.5)
         + normal_lupdf(inconsistency_spread_raw | 0, 0.35);
}

/**
 * The log width of the strengths' posterior, as Laplace's method counts it.
 *
 * A joint mode would collapse the strengths' spread. Adding this makes it close to the mode of the
 * spread's marginal. `information` is roughly the precision that its matches give each strength.
 */
real log_posterior_width(data vector information, real strength_spread) {
  return -0.5 * sum(log(information + inv_square(strength_spread)));
}
