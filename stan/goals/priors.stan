trait_effect ~ std_normal();
usual_openness ~ normal(0.1, 0.25);
openness ~ normal(usual_openness, openness_sd);
usual_home ~ normal(0.12, 0.1);
confederation_home ~ normal(usual_home, 0.05);
home ~ normal(confederation_home[confederation], home_sd);
home_fade ~ normal(0, 0.005);
reserve ~ normal(0, reserve_sd);
