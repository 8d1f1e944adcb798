"""The baseline for a run: a flow that does nothing, on the server that a run would use."""

from pitchrank.orchestration.session import prefect_session

if __name__ == "__main__":
    with prefect_session():
        from prefect import flow

        flow(lambda: None, name="empty")()
