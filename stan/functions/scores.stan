// A side's expected goals are exp(its scoring) * exp(its opponent's conceding) * exp(its edge).
// So the likelihood needs only each side's goals, and a sparse matrix of who met whom.

/** Each side's total of the values that it has as a host and as a guest. */
vector side_sums(int sides, array[] int host, array[] int guest, vector as_host, vector as_guest) {
  return group_sums(sides, host, as_host) + group_sums(sides, guest, as_guest);
}

/**
 * Who met whom, as a matrix over the sides in compressed rows: (values, columns, row starts).
 *
 * A value is the match's weight times what the venue does to the goals of the row's side.
 */
tuple(vector, array[] int, array[] int) meetings(int sides, array[] int host, array[] int guest,
                                                 vector weight, vector venue_edge) {
  array[2 * size(host)] int scorer = append_array(host, guest);
  array[2 * size(host)] int by_side = sort_indices_asc(scorer);
  return (append_row(weight .* exp(venue_edge), weight .* exp(-venue_edge))[by_side],
          append_array(guest, host)[by_side], group_starts(sides, scorer));
}

/**
 * The weighted Poisson log likelihood of every score, less a constant.
 *
 * A side scores at the log rate openness + form and concedes at openness - form. `scored` and
 * `conceded` are its weighted goals, and the last three arguments come from `meetings`.
 */
real scores_log_likelihood(vector openness, vector form, data vector scored, data vector conceded,
                           data vector exposure, array[] int opponent, array[] int starts) {
  int sides = rows(form);
  vector[sides] scoring = openness + form;
  vector[sides] conceding = openness - form;
  vector[sides] chances = csr_matrix_times_vector(sides, sides, exposure, opponent, starts,
                                                  exp(conceding));
  return dot_product(scored, scoring) + dot_product(conceded, conceding)
         - dot_product(exp(scoring), chances);
}
