// The moves that the board writes itself. Every other comes with an offer, and none is ever read.

import type { IcePackDie } from "../../wire";

export const SKIP = "skip";
const DIAGONALS = [2, 3];

/** A drop that is not on offer, so that the server can say why not. */
export function writeDrop({ value, owner }: IcePackDie, column: number, change?: number): string {
  const die = `${value}${owner === null ? "" : "ab"[owner]}`;
  return `drop ${die} in ${column + 1}${change ? ` as ${change}` : ""}`;
}

/** The same for a pattern. */
export const writeMark = (pattern: number) =>
  `mark ${pattern + 1} at 1${DIAGONALS.includes(pattern) ? " down" : ""}`;
