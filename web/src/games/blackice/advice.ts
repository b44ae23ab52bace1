// Leading a player through the taps of an advised move.

import type { BlackIceOffer } from "../../wire";
import type { Choice } from "./choice";

export function choiceOf({
  die,
  action,
  locks,
  keys,
  colour,
}: BlackIceOffer): Required<Omit<Choice, "colour">> & Choice {
  const row = locks.length ? "locks" : "keys";
  return { die, action, row, places: locks.length ? locks : keys, colour: colour ?? undefined };
}

/** The first part in which what has been picked differs from what is advised. */
export function nextTap(offer: BlackIceOffer, choice: Choice): Choice {
  const { die, action, row, places, colour } = choiceOf(offer);
  if (choice.die !== die) return { die };
  if (choice.action !== action) return { action };
  const picked = choice.row === row ? (choice.places ?? []) : [];
  // A wrong first half of a swap has to be let go of.
  const wrong = action === "swap" ? picked.find((place) => !places.includes(place)) : undefined;
  const place = wrong ?? places.find((each) => !picked.includes(each));
  return place === undefined ? { colour } : { row, places: [place] };
}
