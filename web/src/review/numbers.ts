// A review's numbers are chances from 0 to 1, or in a solo game points. The server has rounded them.

import { range } from "../ui/words";
import type { Decision, Review, VisibleEvent } from "../wire";

export const amount = (value: number, solo: boolean) =>
  solo ? value.toFixed(1) : `${Math.round(100 * value)}%`;

export const change = (value: number, solo: boolean) =>
  `${value < 0 ? "−" : "+"}${amount(Math.abs(value), solo)}`;

export const costText = (cost: number, solo: boolean) =>
  solo ? `${amount(cost, solo)} points` : amount(cost, solo);

/** As chess marks them. */
export const SIGNS: Partial<Record<Decision["verdict"], string>> = {
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
};

export const isFault = ({ verdict }: Decision) => verdict in SIGNS;

export const faultsOf = (review: Review | null, seat: number) =>
  review?.decisions.filter((each) => each.seat === seat && isFault(each)) ?? [];

/** The numbers of steps at which the viewer stops: before a decision, after words, and at the end. */
export function stopsOf(review: Review | null, events: VisibleEvent[]): number[] {
  const decisions = new Set(review?.decisions.map(({ step }) => step));
  const isStop = (steps: number) => decisions.has(steps) || events[steps - 1]?.text.length;
  return [...range(events.length).filter(isStop), events.length];
}

/** The nearest of the marked places if one is within reach, and otherwise the place itself. */
export function snapped(place: number, marked: number[], reach: number): number {
  const [nearest] = marked.toSorted((a, b) => Math.abs(a - place) - Math.abs(b - place));
  return nearest !== undefined && Math.abs(nearest - place) <= reach ? nearest : place;
}

/**
 * Each number of steps from the first stop on, with its place among the stops. The graph has those
 * between stops too, so that no roll hides the fall of the move before it.
 */
export const placesOf = (stops: number[]) =>
  stops.flatMap((stop, place) => {
    const gap = (stops[place + 1] ?? stop + 1) - stop;
    return range(gap).map((past) => ({ steps: stop + past, place: place + past / gap }));
  });

/** The last move, if it cost something and still won. */
export const luckyGuess = (review: Review) =>
  review.lucky_guess ? review.decisions.at(-1) : undefined;
