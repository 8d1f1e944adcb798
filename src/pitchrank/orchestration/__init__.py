"""Where flows run: Prefect's server, the session around a command, and the schedules."""
