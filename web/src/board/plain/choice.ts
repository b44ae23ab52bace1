// Picking a move by the things that it touches.

import type { ShownThing } from "../../wire";

/** The moves that touch all the picked things. */
export const movesTouching = (moves: string[], picked: ShownThing[]) =>
  moves.filter((move) => picked.every((thing) => thing.moves.includes(move)));

/** What a tap on a thing does: it plays the one move that is left, or changes what is picked. */
export function afterTap(
  picked: ShownThing[],
  tapped: ShownThing,
): { move: string } | { picked: ShownThing[] } {
  if (picked.includes(tapped)) return { picked: picked.filter((each) => each !== tapped) };
  const kept = movesTouching(tapped.moves, picked).length ? picked : [];
  const [move, ...others] = movesTouching(tapped.moves, kept);
  return move !== undefined && !others.length ? { move } : { picked: [...kept, tapped] };
}

/** Of things that offer the same moves, the last stands for all: for Tab, and for a hint's ring. */
export const standIns = (things: ShownThing[]) =>
  new Set(new Map(things.map((thing) => [thing.moves.join(";"), thing])).values());
