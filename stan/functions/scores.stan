// Below the knee, a side's expected goals are exp(its scoring) * exp(its opponent's conceding) *
// exp(its edge). So most scores need only each side's goals, and a sparse matrix of who met whom.
// The lopsided ones, whose rates may lie above the knee, are taken one by one.

/** Exponential up to `knee` goals, and a straight line from there, as in ratings/chances/goals.py. */
vector link(vector log_rates, data real knee) {
  vector[rows(log_rates)] past = log_rates - log(knee);
  // This is fmax(past, 0), which would put the whole program on Stan's slower matrix type.
  vector[rows(log_rates)] straight = 0.5 * (past + abs(past));
  return exp(log_rates - straight) + knee * straight;
}

/**
 * Who met whom, as a matrix over the sides in compressed rows: (values, columns, row starts).
 *
 * A score's `exposure` is its weight times what the venue does to its rate.
 */
tuple(vector, array[] int, array[] int) meetings(int sides, array[] int scorer,
                                                 array[] int conceder, vector exposure) {
  array[size(scorer)] int by_side = sort_indices_asc(scorer);
  return (exposure[by_side], conceder[by_side], group_starts(sides, scorer));
}

/**
 * The weighted Poisson log likelihood of scores below the knee, less a constant.
 *
 * `scored` and `conceded` are each side's weighted goals. The last three come from `meetings`.
 */
real totals_log_likelihood(vector scoring, vector conceding, data vector scored,
                           data vector conceded, data vector exposure, array[] int opponent,
                           array[] int starts) {
  int sides = rows(scoring);
  vector[sides] chances = csr_matrix_times_vector(sides, sides, exposure, opponent, starts,
                                                  exp(conceding));
  return dot_product(scored, scoring) + dot_product(conceded, conceding)
         - dot_product(exp(scoring), chances);
}

/** The same for any scores, from their rates. */
real scores_log_likelihood(vector rates, data vector weighted_goals, data vector weight) {
  return dot_product(weighted_goals, log(rates)) - dot_product(weight, rates);
}
