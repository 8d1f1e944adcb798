"""A command that runs a toy flow the way the real ones do: `toy_command.py succeed|fail|hang`."""

import os
import sys
import time

from pitchrank.errors import PitchrankError
from pitchrank.orchestration.session import prefect_session


def run(ending):
    from prefect import flow, task

    @task
    def step(number):
        if number == 2 and ending == "fail":
            raise PitchrankError("The toy failed.")
        if number == 2 and ending == "hang":
            print("hanging", flush=True)
            time.sleep(600)

    @flow(name=f"toy-{ending}")
    def toy():
        print(os.environ.get("PREFECT_API_URL"), flush=True)
        step.submit(0).result()
        step(1)
        step(2)

    toy()


if __name__ == "__main__":
    try:
        with prefect_session():
            run(sys.argv[1])
    except PitchrankError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
