// A side's expected goals are exp(its scoring) * exp(its opponent's conceding) * exp(its edge).
// So the likelihood needs only each side's goals, and a sparse matrix of who met whom.
array[2 * matches] int scorer = append_array(host, guest);
array[2 * matches] int conceder = append_array(guest, host);
vector[2 * matches] goals = append_row(weight .* host_goals, weight .* guest_goals);
vector[sides] scored = group_sums(sides, scorer, goals);
vector[sides] conceded = group_sums(sides, conceder, goals);

array[2 * matches] int by_side = sort_indices_asc(scorer);
array[sides + 1] int side_starts = group_starts(sides, scorer);
array[2 * matches] int opponent = conceder[by_side];
vector[2 * matches] exposure
  = append_row(weight .* exp(venue_edge), weight .* exp(-venue_edge))[by_side];

vector[sides] home_age = at_home .* to_vector(age[period]);
array[sides] int team_period;
for (side in 1 : sides) {
  team_period[side] = team[side] + teams * (period[side] - 1);
}
