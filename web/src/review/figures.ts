// A review's numbers are chances from 0 to 1, or in a solo game points.

import type { Decision } from "../wire";

export const amount = (value: number, solo: boolean) =>
  solo ? value.toFixed(1) : `${Math.round(100 * value)}%`;

export const change = (value: number, solo: boolean) =>
  `${value < 0 ? "−" : "+"}${amount(Math.abs(value), solo)}`;

export const price = (cost: number, solo: boolean) =>
  solo ? `${cost.toFixed(1)} points` : cost < 0.005 ? "under 1%" : amount(cost, false);

/** As chess marks them. */
export const SIGNS: Partial<Record<Decision["verdict"], string>> = {
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
};
