-- Keep the draws of a fit that passed, with the estimate that they are centred on.
insert into posteriors values ($fit_id, $estimate, $draws);
