// Strength strays from what a team's traits predict as a Gaussian process: neighbours stray
// together, and every excursion fades.
matrix[teams, teams] between_teams
  = add_diag(quad_form_diag(gp_exponential_cov(position, 1.0, region_km), regional_sd),
             square(own_sd));
matrix[periods, periods] between_periods = gp_exponential_cov(age, 1.0, memory_years);
