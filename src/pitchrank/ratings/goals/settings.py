"""What can be changed in `goals`. The defaults were chosen on men's matches before August 2018.

Strengths and their effects are in log goals: a lead of x multiplies a side's goals by exp(x), and
divides its opponent's by the same.
"""

from pydantic import BaseModel, Field

from pitchrank.ratings.chances.goals import NO_KNEE


class GoalsSettings(BaseModel):
    # Which matches count, and for how much.
    window_years: float = Field(
        20, gt=0, le=200, description="Years before the last match that the sampler uses"
    )
    friendly_weight: float = Field(
        0.8, gt=0, le=10, description="A friendly's weight; others have 1"
    )
    blowout_margin: int = Field(
        8, ge=1, description="A winner's goals beyond this margin count half"
    )
    rout_knee: float = Field(
        4, ge=1, le=NO_KNEE, description="Above this many goals, a rate grows only linearly"
    )
    surprise_limit: float = Field(
        3, ge=1, le=1000, description="Goals beyond this many sds above the expected do not count"
    )

    # How teams differ and change.
    population_sd: float = Field(
        0.1, ge=0, le=1, description="The prior sd of the effect of log population"
    )
    debut_sd: float = Field(
        0.005, ge=0, le=1, description="The prior sd of the effect of a year's later debut"
    )
    own_sd: float = Field(
        0.21, ge=0.001, le=2, description="How far a team strays from what its traits predict"
    )
    regional_sd: float = Field(0.22, ge=0, le=2, description="How far neighbours stray together")
    region_km: float = Field(3500, gt=0, description="Neighbours' correlation is 1/e at this range")
    memory_years: float = Field(
        25, gt=0, le=10_000, description="An excursion of strength fades to 1/e in this time"
    )
    openness_sd: float = Field(0.11, ge=0.001, le=1, description="The spread of teams' openness")
    home_sd: float = Field(
        0.05, ge=0.001, le=1, description="The spread of home advantage between confederations"
    )
    style_memory_years: float = Field(
        80,
        gt=0,
        le=10_000,
        description="Openness and a confederation's own home advantage fade to 1/e in this time",
    )
    reserve_sd: float = Field(
        0.12, ge=0.001, le=1, description="The spread of the effect of fielding reserves"
    )

    # What the squads' values do. A team's worth is the smoothed log of its share of a rich squad.
    squad_news: float = Field(
        0.15, ge=0, le=1, description="The share of a change in worth that goes to strength"
    )
    squad_trait: float = Field(
        0.25, ge=0, le=1, description="The effect of worth on the strength that a team fades to"
    )
    squad_slope: float = Field(
        0.24, ge=0, le=1, description="The strength that a unit of worth suggests"
    )
    squad_pull: float = Field(
        0.6,
        ge=0,
        le=12,
        description="The yearly rate at which a trusted value draws a team to that",
    )
    squad_trusted_share: float = Field(
        0.15, gt=0, le=10, description="A value of this share of a rich squad's is half trusted"
    )

    # How the game changes.
    scoring_drift: float = Field(
        0.01, ge=0.0001, le=0.5, description="The sd of a year's change in the level of scoring"
    )

    # What a journey costs.
    travel_cost: float = Field(0.03, ge=0, le=0.5, description="For each log(1 + km / 500)")
    climb_cost: float = Field(0.08, ge=0, le=0.5, description="For each km above the home ground")

    # How ratings become a forecast.
    underdog_cut: float = Field(
        0.35,
        gt=-1,
        le=2,
        description="The weaker side's log goals lose this share of the gap again",
    )
    local_friendly_underdog_cut: float = Field(
        0.05, gt=-1, le=2, description="The same, in a friendly within a confederation"
    )
    draw_boost: float = Field(
        1.07, ge=0.5, le=2, description="Multiplies the odds of a draw in a competitive match"
    )
    friendly_draw_boost: float = Field(
        1.2, ge=0.5, le=2, description="Multiplies the odds of a draw in a friendly"
    )
    overdispersion: float = Field(
        0, ge=0, le=0.15, description="A score's variance is its rate, plus this times its square"
    )
