// The moves that the board writes itself. Every other comes with an offer, and none is ever read.

import type { SnowmanBoard, SnowmanFigure } from "../../wire";
import { squareName } from "./layout";

/** What a player means by pressing a tile on which nothing is offered, to be told why not. */
export function writeAttempt(
  { offers }: SnowmanBoard,
  walker: SnowmanFigure | undefined,
  square: number,
) {
  if (offers.some(({ kind }) => kind === "end")) return `field ${squareName(square)}`;
  if (!walker || !offers.some(({ kind }) => kind === "melt")) return null;
  return `move ${squareName(walker.square)}/${walker.height} ${squareName(square)}`;
}
