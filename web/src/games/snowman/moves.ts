// The moves that the board writes itself. Every other comes with an offer, and none is ever read.

import type { SnowmanBoard } from "../../wire";
import { squareName } from "./layout";

/** What a player means by pressing a tile on which nothing is offered, to be told why not. */
export function writeAttempt(
  { snowmen, offers }: SnowmanBoard,
  chosen: number | null,
  square: number,
) {
  if (offers.some(({ kind }) => kind === "end")) return `field ${squareName(square)}`;
  if (!offers.some(({ kind }) => kind === "melt")) return null;
  const walker = snowmen.find((each) =>
    chosen === null ? each.square === square : each.id === chosen,
  );
  return walker && `move ${squareName(walker.square)}/${walker.height} ${squareName(square)}`;
}
