import { useWholeCue } from "../../board/wholeCue";
import type { IceCoolCue, IceCoolShot, TextPart, VisibleEvent } from "../../wire";

export interface LoggedShot {
  step: number;
  seat: number;
  text: TextPart[];
  shot: IceCoolShot;
}

export const shotsIn = (log: VisibleEvent[]): LoggedShot[] =>
  log.flatMap(({ step, text, cue }) => {
    const { seat = 0, shot } = (cue ?? {}) as Partial<IceCoolCue>;
    return shot ? [{ step, seat, text, shot }] : [];
  });

/** The shot with its film, once that has come. */
export function useFilmed(logged: LoggedShot | undefined): LoggedShot | undefined {
  const cue = useWholeCue<IceCoolCue>(logged && !logged.shot.film ? logged.step : undefined);
  if (!logged || cue === undefined) return undefined;
  return cue?.shot ? { ...logged, shot: cue.shot } : logged;
}
