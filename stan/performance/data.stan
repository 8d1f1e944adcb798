// Matches that are alike share a row, and their weights are summed.
int<lower=2> teams;
int<lower=0> wins;
array[wins] int<lower=1, upper=teams> winner;
array[wins] int<lower=1, upper=teams> loser;
vector<lower=-1, upper=1>[wins] loser_at_home; // -1 away, 0 on neutral ground
vector<lower=0>[wins] win_weight;
int<lower=0> draws;
array[draws] int<lower=1, upper=teams> host;
array[draws] int<lower=1, upper=teams> guest;
vector<lower=0, upper=1>[draws] host_at_home;
vector<lower=0>[draws] draw_weight;
real<lower=0> usual_strength_spread;
real<lower=0> usual_inconsistency_spread;
int<lower=0, upper=1> quick; // for a mode, which holds the inconsistency spread at its usual value
