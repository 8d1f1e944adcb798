"""The command line. Only the commands that run a flow import Prefect or the steps."""
