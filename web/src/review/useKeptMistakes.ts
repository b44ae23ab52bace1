import { useEffect, useState } from "preact/hooks";
import { keepMistakes } from "../net/puzzles";
import type { Review } from "../wire";

const MOST_KEPT = 3;

/** Once a review is whole, its reader's worst mistakes are kept as puzzles. Gives how many. */
export function useKeptMistakes(table: string, own: number[], review: Review | null): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    if (!(table && review?.over && own.length === 1)) return;
    const steps = review.decisions
      .filter(({ seat, verdict }) => own.includes(seat) && ["mistake", "blunder"].includes(verdict))
      .toSorted((a, b) => b.cost - a.cost)
      .slice(0, MOST_KEPT)
      .map(({ step }) => step);
    if (steps.length) keepMistakes(table, steps).then(setCount, console.warn);
  }, [review]);
  return count;
}
