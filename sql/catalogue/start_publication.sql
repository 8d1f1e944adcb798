-- What the files of `sql/published` count on.
create schema guards;

-- How derived numbers are rounded, which halves a publication's size. The record never is.
-- Adding 0 turns a negative zero into a plain one.
create temporary macro rounded_rating(rating) as round(rating, 2) + 0;

-- A move is the step between two rounded ratings, so that no error builds up over many moves.
create temporary macro rounded_step(before, after) as
rounded_rating(rounded_rating(after) - rounded_rating(before));

-- A part of a move. Readers add up hundreds of these.
create temporary macro rounded_points(points) as round(points, 3) + 0;

-- With no `decimals`, the number stays as it is.
create temporary macro rounded(number, decimals) as coalesce(round(number, decimals) + 0, number);

create temporary macro rounded_goals(goals) as round(goals, 3);

-- A match's chances stay as they are if any is tiny, so that none becomes 0.
create temporary macro rounded_chance(chance, least_chance) as
if(least_chance < 0.001, chance, round(chance, 4));

-- The draw takes up what rounding took from the wins, so that the three keep their sum.
create temporary macro rounded_draw(home, draw, away) as
if(
    least(home, draw, away) < 0.001,
    draw,
    round(home + draw + away - round(home, 4) - round(away, 4), 10)
);
