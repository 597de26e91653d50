include "count.mzn";
include "table.mzn";

set of int: ROW = index_set(row_plus);
set of int: COLUMN = index_set(column_plus);

% 1 is +, -1 is - and 0 is blank.
array[ROW, COLUMN] of var -1..1: charge;

% A slot holds a magnet or nothing, and a single cell nothing.
constraint forall(r in ROW, c in COLUMN)(
  if layout[r, c] = L then charge[r, c] = -charge[r, c + 1]
  elseif layout[r, c] = T then charge[r, c] = -charge[r + 1, c]
  elseif layout[r, c] = Single then charge[r, c] = 0
  else true endif);

% Equal poles do not share a side.
array[int, 1..2] of int: beside = [| -1, 0 | -1, 1 | 0, -1 | 0, 0 | 0, 1 | 1, -1 | 1, 0 |];
predicate apart(array[int] of var int: line) =
  forall(i in 2..length(line))(table([line[i - 1], line[i]], beside));

% A line holds as many of each pole as its clues say. A clue of -1 is missing.
predicate counted(array[int] of var int: line, int: plus, int: minus) =
  (plus >= 0 -> count(line, 1, plus)) /\
  (minus >= 0 -> count(line, -1, minus)) /\
  (plus >= 0 /\ minus >= 0 -> sum(line) = plus - minus);

constraint forall(r in ROW)(apart(charge[r, ..]) /\ counted(charge[r, ..], row_plus[r], row_minus[r]));
constraint forall(c in COLUMN)(apart(charge[.., c]) /\ counted(charge[.., c], column_plus[c], column_minus[c]));

% Only the model of Pips uses this. It is here so that one command serves both.
opt bool: random_values;
solve :: int_search(array1d(charge), dom_w_deg, indomain_max) satisfy;

% The rows of the grid.
output [show([concat([["-", "x", "+"][fix(charge[r, c]) + 2] | c in COLUMN]) | r in ROW]), "\n"];
