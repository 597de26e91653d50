include "all_different.mzn";
include "all_equal.mzn";
include "global_cardinality.mzn";
include "inverse.mzn";
include "table.mzn";

set of int: CELL = index_set(x);
set of int: KIND = index_set(stock);
set of int: PIP = 0..max([0] ++ high);

% What each cell shows, which cell holds the other half of its domino, and which domino that is.
array[CELL] of var PIP: pip;
array[CELL] of var CELL: partner;
array[CELL] of var KIND: kind;

% The dominoes tile the board.
constraint forall(c in CELL)(partner[c] in neighbours[c]);
constraint inverse(partner, partner);

% A cell and its partner show the halves of one domino, either way round.
array[int, 1..3] of int: halves = array2d(1..2 * card(KIND), 1..3,
  [[low[k], high[k], k, high[k], low[k], k][i] | k in KIND, i in 1..6]);
constraint forall(c in CELL)(table([pip[c], pip[partner[c]], kind[c]], halves));
constraint redundant_constraint(forall(c in CELL)(kind[partner[c]] = kind[c]));

% Each domino of the box covers one dark and one light cell of a chessboard.
constraint forall(colour in 0..1)(
  global_cardinality([kind[c] | c in CELL where (x[c] + y[c]) mod 2 = colour], [k | k in KIND], stock) :: domain);

% So the board shows the pips of the box.
constraint redundant_constraint(global_cardinality(pip, [p | p in PIP],
  [sum(k in KIND)(stock[k] * ((low[k] = p) + (high[k] = p))) | p in PIP]) :: domain);
constraint redundant_constraint(sum(pip) = sum(k in KIND)(stock[k] * (low[k] + high[k])));

% -D random_values=true suits restarts. It is not the default, since Chuffed stops at it.
opt bool: random_values;
solve :: int_search(pip ++ partner, dom_w_deg,
  if occurs(random_values) /\ deopt(random_values) then indomain_random else indomain_min endif) satisfy;

% [a, b, x, y, orientation] for each domino.
output ["[", join(", ", [
  let { int: d = fix(partner[c]) } in show([fix(pip[c]), fix(pip[d]), x[c], y[c], y[d] - y[c]])
  | c in CELL where fix(partner[c]) > c]), "]\n"];
