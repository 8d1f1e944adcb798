/**
 * A square root of a prior covariance whose columns the data inform independently.
 *
 * Returns (root, information), where root * root' = covariance and
 * root' * precision * root = diag_matrix(information).
 */
tuple(matrix, vector) whitened_root(matrix covariance, matrix precision) {
  int size = rows(covariance);
  matrix[size, size] root = cholesky_decompose(covariance);
  tuple(matrix[size, size], vector[size]) eigen
    = eigendecompose_sym(symmetrize_from_lower_tri(root' * precision * root));
  return (root * eigen.1, eigen.2);
}

/** The precision of a vector, given that of each difference x[first] - x[second]. */
matrix precision_from_gaps(int size, array[] int first, array[] int second, vector gap_precision) {
  matrix[size, size] links = rep_matrix(0, size, size);
  for (n in 1 : rows(gap_precision)) {
    links[first[n], second[n]] += gap_precision[n];
    links[second[n], first[n]] += gap_precision[n];
  }
  return add_diag(-links, links * ones_vector(size));
}

/**
 * The precision of append_row(x, y), given that of each sum x[first] + y[second[1]] + ...
 *
 * `second` has a row for each term that y gives to the sums.
 */
matrix precision_from_sums(int x_size, int y_size, array[] int first, array[,] int second,
                           vector sum_precision) {
  matrix[x_size + y_size, x_size + y_size] precision
    = rep_matrix(0, x_size + y_size, x_size + y_size);
  for (n in 1 : rows(sum_precision)) {
    array[1 + size(second)] int terms = append_array({first[n]}, second[ : , n]);
    for (term in 2 : size(terms)) {
      terms[term] += x_size;
    }
    for (i in terms) {
      for (j in terms) {
        precision[i, j] += sum_precision[n];
      }
    }
  }
  return precision;
}

/**
 * A square root of the posterior covariance of append_row(x, y), given the data's precision.
 *
 * Under the prior x has `x_covariance`, and y is independent with `y_sd`.
 */
matrix posterior_root(matrix x_covariance, real y_sd, matrix from_data) {
  int x_size = rows(x_covariance);
  int size = rows(from_data);
  matrix[size, size] prior = diag_matrix(rep_vector(inv_square(y_sd), size));
  prior[ : x_size,  : x_size] = inverse_spd(x_covariance);
  return cholesky_decompose(inverse_spd(symmetrize_from_lower_tri(prior + from_data)));
}
