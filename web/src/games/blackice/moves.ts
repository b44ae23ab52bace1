// The moves that the board writes itself. Every other comes with an offer, and none is ever read.

import type { Choice } from "./choice";

export const [END, GUESS] = ["end", "guess"];

/** A choice that is not on offer, written as a move so that the server can say why not. */
export function writeAttempt(
  { action, row = "locks", places = [0], colour }: Choice,
  colours: string[],
) {
  const [first = 0, second = first ? 0 : 1] = places;
  if (action === "swap")
    return `swap ${row} ${Math.min(first, second) + 1} ${Math.max(first, second) + 1}`;
  return action === "set" ? `set ${first + 1} ${colour ?? colours[0]}` : `${action} ${first + 1}`;
}
