// A choice can go before it is answered: a forced move plays itself, or the clock runs out. A key or
// a tap that was meant for it must not answer the next choice, which the player has not yet seen.

import { useLayoutEffect, useState } from "preact/hooks";

/** From a change on the screen to the first press that can be an answer to it. */
export const REACTION_MS = 400;
/** Nobody sets out to answer a choice that showed for less than this. */
const GLIMPSE_MS = 150;

export class LateInputGuard {
  /** Input before this time is too late for the last choice. */
  until = 0;
  private choice: { step: number; since: number; isAnswered: boolean } | null = null;

  show(step: number, isOwnChoice: boolean, now: number): void {
    const last = this.choice;
    if (last?.step === step) return;
    if (last && !last.isAnswered && now - last.since >= GLIMPSE_MS) this.until = now + REACTION_MS;
    this.choice = isOwnChoice ? { step, since: now, isAnswered: false } : null;
  }

  /** Whether a move made now may be played. */
  answer(now: number): boolean {
    if (now < this.until) return false;
    if (this.choice) this.choice.isAnswered = true;
    return true;
  }
}

export function useLateInputGuard(
  step: number,
  isOwnChoice: boolean,
  play: (move: string) => void,
) {
  const [guard] = useState(() => new LateInputGuard());
  const [passed, setPassed] = useState(0);
  guard.show(step, isOwnChoice, performance.now());
  const { until } = guard;

  useLayoutEffect(() => {
    function ignoreLateKey(event: KeyboardEvent) {
      const isForBoard = (event.target as Element).matches("body, .stage-frame, .stage-frame *");
      if (event.timeStamp >= until || !isForBoard || event.key.length > 1) return;
      event.stopImmediatePropagation();
    }
    const timer = setTimeout(() => setPassed(until), until - performance.now());
    addEventListener("keydown", ignoreLateKey, true);
    return () => {
      clearTimeout(timer);
      removeEventListener("keydown", ignoreLateKey, true);
    };
  }, [until]);

  return {
    isLocked: passed < until,
    play(move: string) {
      if (guard.answer(performance.now())) play(move);
    },
  };
}
