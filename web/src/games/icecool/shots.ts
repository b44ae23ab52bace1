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
