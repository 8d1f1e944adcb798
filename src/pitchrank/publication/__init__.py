"""What analysts get: the database, its Parquet files, and the folder they are served from."""
