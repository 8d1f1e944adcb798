// Coordinates in which the posterior is nearly standard normal, so that L-BFGS and NUTS take few
// steps. They are linear and fixed: they change the speed and never the answer.

// A match's curvature is its expected goals, guessed from its score and the usual 2.7.
vector[matches] curvature = weight .* (0.7 * (host_goals + guest_goals) + 0.3 * 2.7);
vector[sides] side_curvature = group_sums(sides, scorer, append_row(curvature, curvature));

// If the same teams met in every period, these two roots would whiten the strengths exactly.
tuple(matrix[teams, teams], vector[teams]) by_team
  = whitened_root(between_teams, precision_from_gaps(teams, team[host], team[guest], curvature));
tuple(matrix[periods, periods], vector[periods]) by_period
  = whitened_root(between_periods,
                  diag_matrix(group_sums(periods, period[host], curvature / sum(curvature))));
matrix[teams, teams] team_root = by_team.1;
matrix[periods, periods] period_root = by_period.1;
matrix[teams, periods] strength_scale = inv_sqrt(1 + by_team.2 * by_period.2');
matrix[teams, traits] trait_coordinates = team_root \ trait;
row_vector[periods] constant_in_time = (period_root \ ones_vector(periods))';

vector[traits] trait_scale
  = inv_sqrt(1 + dot_self(constant_in_time) * columns_dot_self(trait_coordinates)');
vector[teams] openness_scale = inv_sqrt(openness_sd ^ -2 + group_sums(teams, team, side_curvature));
vector[teams] home_scale
  = inv_sqrt(home_sd ^ -2 + group_sums(teams, team, at_home .* side_curvature));
vector[teams] reserve_scale
  = inv_sqrt(reserve_sd ^ -2 + group_sums(teams, team, reserves .* side_curvature));
vector[confederations] confederation_scale
  = inv_sqrt(0.05 ^ -2 + group_sums(confederations, confederation, rep_vector(home_sd ^ -2, teams)));
real fade_scale = inv_sqrt(0.005 ^ -2 + dot_product(square(home_age), side_curvature));
