// A move is picked in parts: perhaps a die, an action, and then its places or its colour.

import type { BlackIceOffer } from "../../wire";

export type Row = "locks" | "keys";

export interface Choice {
  /** Without one, the first offer pays: the server puts the least flexible die first. */
  die?: number;
  action?: string;
  row?: Row;
  places?: number[];
  colour?: string;
}

export const fitting = (offers: BlackIceOffer[], { die, action, row, places, colour }: Choice) =>
  offers.filter(
    (offer) =>
      (die === undefined || offer.die === die) &&
      (!action || offer.action === action) &&
      (!row || (places ?? []).every((place) => offer[row].includes(place))) &&
      (!colour || offer.colour === colour),
  );

/** The move, once the choice names every part of it. */
export function completed(offers: BlackIceOffer[], choice: Choice): string | null {
  const [offer] = fitting(offers, choice);
  if (!offer || !choice.row || (offer.colour && !choice.colour)) return null;
  return offer[choice.row].length === choice.places?.length ? offer.move : null;
}

/** Picking a place again lets go of it. A second place in a row goes with the first in a swap. */
export function withPlace(choice: Choice, row: Row, place: number): Choice {
  const { die, action, places = [] } = choice;
  if (choice.row !== row) return { die, action, row, places: [place] };
  if (places.includes(place)) return { die, action };
  return { die, action, row, places: action === "swap" ? [...places, place] : [place] };
}

/** The row that an action is used on. A swap is used on either. */
export const ROWS: Record<string, Row> = {
  peek: "locks",
  reset: "locks",
  set: "keys",
  copy: "keys",
};

const HINTS: Record<string, string> = {
  peek: "Pick a lock to peek under.",
  swap: "Pick two locks, or two of your keys.",
  set: "Pick one of your keys.",
  reset: "Pick a lock to get a new code.",
  copy: "Pick the key that gets the copy.",
};

export function hintFor({ die, action, row }: Choice): string {
  if (!action) return die === undefined ? "Pick a die." : "This die can do any of these:";
  if (!row) return HINTS[action] ?? "";
  return action === "set" ? "Pick its colour:" : "Pick the other one.";
}
