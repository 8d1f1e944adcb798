/** The sum of the values in each group. */
vector group_sums(int groups, array[] int group, vector values) {
  vector[groups] sums = zeros_vector(groups);
  for (n in 1 : size(group)) {
    sums[group[n]] += values[n];
  }
  return sums;
}

/** Where each group begins once its members are sorted by group, and where the last one ends. */
array[] int group_starts(int groups, array[] int group) {
  array[groups + 1] int counts = zeros_int_array(groups + 1);
  counts[1] = 1;
  for (member in group) {
    counts[member + 1] += 1;
  }
  return cumulative_sum(counts);
}

/** Where each (row, column) lies in a matrix of this height, once `to_vector` has unrolled it. */
array[] int cells(int height, array[] int row_of, array[] int column_of) {
  array[size(row_of)] int cell;
  for (n in 1 : size(row_of)) {
    cell[n] = row_of[n] + height * (column_of[n] - 1);
  }
  return cell;
}
