-- The hashes of the files behind each feed's stored state.
select sha256 from downloads
qualify run_id = max(run_id) over (partition by feed);
