// The advised moves that hold numbers, and so are not among a view's offers.

import type { Spot } from "./controls/flick";
import type { Aim } from "./scene/picture";
import type { Place } from "./scene/space";

export function flickIn(move = ""): { aim: Aim; spot: Spot } | null {
  const found = move.match(/^flick (\S+) (\S+)(?: side (\S+))?(?: height (\S+))?$/);
  if (!found) return null;
  const [direction = 0, power = 0, side = 0, height = 0] = found
    .slice(1)
    .map((n) => Number(n ?? 0));
  return { aim: { direction, power }, spot: { side, height } };
}

export const placeIn = (move = ""): Place | null =>
  move
    .match(/^place (\S+) (\S+)$/)
    ?.slice(1)
    .map(Number) ?? null;
