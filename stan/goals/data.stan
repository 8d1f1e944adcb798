int<lower=2> teams;
array[teams] vector[3] position; // of the team's usual ground, in km from the Earth's centre
int<lower=1> confederations; // having none counts as one
array[teams] int<lower=1, upper=confederations> confederation;
int<lower=1> traits;
matrix[teams, traits] trait; // scaled so that each one's effect on strength is standard normal

int<lower=1> periods; // strength is constant within a period; the first is the newest
array[periods] real<lower=0> age; // in years

// A side is a team in one period and one role. Each is in many matches.
int<lower=2> sides;
array[sides] int<lower=1, upper=teams> team;
array[sides] int<lower=1, upper=periods> period;
vector<lower=0, upper=1>[sides] at_home;
vector<lower=0, upper=1>[sides] reserves;

int<lower=1> matches;
array[matches] int<lower=1, upper=sides> host;
array[matches] int<lower=1, upper=sides> guest;
vector<lower=0>[matches] host_goals;
vector<lower=0>[matches] guest_goals;
vector[matches] venue_edge; // what travel and altitude add to the host's lead
vector<lower=0>[matches] weight;

vector<lower=0>[teams] own_sd;
vector<lower=0>[teams] regional_sd;
real<lower=0> region_km;
real<lower=0> memory_years;
real<lower=0> openness_sd;
real<lower=0> home_sd;
real<lower=0> reserve_sd;
