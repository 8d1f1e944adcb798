# pitchrank's deployments, for `pitchrank serve` and for `prefect deploy --all`.
# Flows keep their data under PITCHRANK_HOME, as set where they run.
name: pitchrank

# Workers import the flows from the installed package, so there is no code to fetch.
pull: []

definitions:
  common: &common
    work_pool: {name: pitchrank}
    tags: [pitchrank]

  weekly: &weekly
    <<: *common
    entrypoint: pitchrank.flows.weekly.weekly
    description: Download, rate the new matches, sample the Stan models and publish.
    schedules:
      - {slug: weekly, cron: "0 6 * * 1", timezone: UTC}

  daily: &daily
    <<: *common
    entrypoint: pitchrank.flows.weekly.weekly
    description: Download, rate the new matches and publish, with no sampling.
    schedules:
      - {slug: daily, cron: "0 18 * * *", timezone: UTC}

  ingest: &ingest {<<: *common, entrypoint: pitchrank.flows.ingest.ingest}
  refit: &refit {<<: *common, entrypoint: pitchrank.flows.refit.refit}
  publish: &publish {<<: *common, entrypoint: pitchrank.flows.publish.publish}
  backfill: &backfill {<<: *common, entrypoint: pitchrank.flows.backfill.backfill}
  backtest: &backtest {<<: *common, entrypoint: pitchrank.flows.backtest.backtest}

deployments:
  - {<<: *weekly, name: weekly-men, parameters: {dataset: men}}
  - {<<: *daily, name: daily-men, parameters: {dataset: men, refit: false}}
  - {<<: *weekly, name: weekly-women, parameters: {dataset: women}}
  - {<<: *daily, name: daily-women, parameters: {dataset: women, refit: false}}

  # On request. Prefect Cloud's free tier has room for five deployments in all.
  - {<<: *ingest, name: ingest-men, parameters: {dataset: men}}
  - {<<: *refit, name: refit-men, parameters: {dataset: men}}
  - {<<: *publish, name: publish-men, parameters: {dataset: men}}
  - {<<: *backfill, name: backfill-men, parameters: {dataset: men, since: "2018-08-01"}}
  - {<<: *backtest, name: backtest-men, parameters: {dataset: men, since: "2018-08-01"}}
  - {<<: *ingest, name: ingest-women, parameters: {dataset: women}}
  - {<<: *refit, name: refit-women, parameters: {dataset: women}}
  - {<<: *publish, name: publish-women, parameters: {dataset: women}}
  - {<<: *backfill, name: backfill-women, parameters: {dataset: women, since: "2018-08-01"}}
  - {<<: *backtest, name: backtest-women, parameters: {dataset: women, since: "2018-08-01"}}
