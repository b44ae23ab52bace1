// The warm-up's talk with the server, which alone knows the physics.

import { useEffect, useRef, useState } from "preact/hooks";
import type { PracticeProps } from "../../board/game";
import type { IceCoolLesson, IceCoolShot, IceCoolTry } from "../../wire";
import type { Point } from "./scene/space";
import { pathOf } from "./scene/timeline";

const PREVIEW_GAP_MS = 80;

export type Ask = PracticeProps["ask"];

export const tryFrom = (drill: number, { place, goal }: IceCoolLesson): IceCoolTry => ({
  drill,
  place: [place[0], place[1]],
  goal,
});

export const shotOf = (before: IceCoolLesson, after: IceCoolLesson): IceCoolShot => ({
  catcher: -1,
  starts: [before.place],
  ends: [after.place],
  fish: [[]],
  film: after.film,
  prizes: [],
  caught: [],
  did_task: false,
  merit: 0,
});

/** The whole path of a flick. One question is out at a time, and only the newest waits. */
export function usePreview(ask: Ask, attempt: IceCoolTry | null): Point[] {
  const [answer, setAnswer] = useState<{ question: string; path: Point[] } | null>(null);
  const isAsking = useRef(false);
  const question = attempt && JSON.stringify(attempt);

  useEffect(() => {
    if (!question) return setAnswer(null);
    if (isAsking.current || answer?.question === question) return;
    isAsking.current = true;
    const reply = ask<IceCoolLesson>({ ...attempt, preview: true }).catch(() => null);
    const gap = new Promise((resolve) => setTimeout(resolve, PREVIEW_GAP_MS));
    Promise.all([reply, gap]).then(([lesson]) => {
      isAsking.current = false;
      setAnswer({ question, path: lesson?.film ? pathOf(lesson.film, 0) : [] });
    });
  }, [question, answer]);

  return question && answer ? answer.path : [];
}
