// The snowman that has been pressed: to be moved or fought, or only to see where it can go.

import { useState } from "preact/hooks";
import type { SnowmanBoard } from "../../wire";

export interface Pressed {
  id: number | null;
  /** The one that was pressed before it. */
  earlier: number | null;
}

const NOTHING: Pressed = { id: null, earlier: null };

/** It lasts until the position changes. */
export function useSelection(board: SnowmanBoard) {
  const key = JSON.stringify([board.snowmen, board.offers.length, board.player]);
  const [kept, keep] = useState({ key, pressed: NOTHING });
  return selectionOf(board, kept.key === key ? kept.pressed : NOTHING, (pressed) =>
    keep({ key, pressed }),
  );
}

export function selectionOf(
  { offers, snowmen }: SnowmanBoard,
  pressed: Pressed,
  set: (next: Pressed) => void,
) {
  const pickable = snowmen.filter(({ id }) => offers.some((offer) => offer.snowman === id));
  const picked = pickable.find(({ id }) => id === pressed.id);
  // With one snowman to pick, it is picked.
  const chosen = picked ?? (pickable.length === 1 ? pickable[0] : undefined);
  const id = chosen?.id ?? null;
  // A press on a snowman that can be picked only ever picks. A walk to its tile is then a button.
  const isPicker = (square: number | null) => pickable.some((each) => each.square === square);
  const places = offers.filter(({ square, snowman }) => square !== null && snowman === id);
  const walksHere = offers.filter(
    ({ kind, square, snowman }) =>
      kind === "move" && square === chosen?.square && [id, pressed.earlier].includes(snowman),
  );
  return {
    pickable,
    chosen,
    watched: picked ? undefined : snowmen.find((each) => each.id === pressed.id),
    places,
    destinations: places.filter(({ square }) => !isPicker(square)),
    actions: [
      ...walksHere,
      ...offers.filter(({ square, snowman }) => square === null && snowman === id),
    ],
    press: (next: number | null) => set({ id: next, earlier: next === null ? null : id }),
  };
}

export type Selection = ReturnType<typeof selectionOf>;
