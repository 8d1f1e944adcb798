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
