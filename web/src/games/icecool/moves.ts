// The moves that the board writes itself. Every other comes with an offer, and none is ever read.

import type { IceCoolFishMove, IceCoolPlan } from "../../wire";
import type { Spot } from "./controls/flick";
import type { Place } from "./scene/geometry";
import type { Aim } from "./scene/snapshot";

export const END = "end";

export const writePlace = ([x, y]: Place) => `place ${x} ${y}`;

export const writeFlickNumbers = ({ direction, power }: Aim, { side, height }: Spot) =>
  `${direction.toFixed(1)} ${power} side ${side} height ${height}`;

export const writeFlick = (aim: Aim, spot: Spot) => `flick ${writeFlickNumbers(aim, spot)}`;

/** To a door that is not on offer, so that the server can say why not. */
export function writeFishMove(plan: IceCoolPlan, { seat, source }: IceCoolFishMove, goal: number) {
  const nameOf = (door: number) => plan.doors[door]?.rooms.map((room) => room + 1).join("-");
  return `fish ${seat + 1} from ${nameOf(source)} to ${nameOf(goal)}`;
}
