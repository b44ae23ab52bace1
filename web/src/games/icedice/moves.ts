// The moves that the board writes itself. Every other comes with an offer, and none is ever read.

import { SIZE_NAMES } from "../../pieces/Pyramid";
import { colourName } from "./faces";

export const [ROLL, STOP] = ["roll", "stop"];

/** A claim that is not on offer, so that the server can say why not. */
export function writeClaim(colour: number, size: number, victim?: number): string {
  const piece = `${colourName(colour)} ${SIZE_NAMES[size]}`;
  return victim === undefined ? `take ${piece}` : `steal ${piece} from ${victim + 1}`;
}
