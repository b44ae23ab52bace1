import { useState } from "preact/hooks";
import { artFor } from "../board/art";
import { isFilm } from "../board/filmQueue";
import { GameBoard } from "../board/GameBoard";
import type { Seat } from "../board/game";
import { useStepSounds } from "../sound/tableSounds";
import type { Frame, VisibleEvent } from "../wire";

const SETTINGS = { memory_aid: "true", highlight: "true" };

interface Props {
  frame: Frame;
  log: VisibleEvent[];
  /** The steps from this one on are animated. */
  liveFrom: number;
  frameBefore(step: number): Frame | undefined;
  seats: Seat[];
  tempo: number;
  advised?: string;
  played?: string;
  /** By default, the seat whose turn it is. */
  held?: number[];
  play(move: string): void;
  onFilmEnd?(): void;
}

/** The board of a review or a puzzle. It shows any film on the way to its position first. */
export function ReviewBoard({
  frame,
  log,
  liveFrom,
  frameBefore,
  advised,
  played,
  held,
  onFilmEnd,
  ...passed
}: Props) {
  const art = artFor(frame.view.game);
  const [filmed, setFilmed] = useState<VisibleEvent[] | null>(null);
  const step =
    filmed === log
      ? undefined
      : log.slice(liveFrom).find(({ cue }) => isFilm(art, cue, passed.tempo));
  const shown = (step && frameBefore(step.step)) ?? frame;
  const told = step ? log.slice(0, step.step) : log;
  const { to_move, player } = shown.view;
  useStepSounds(art, told, liveFrom, passed.seats);
  function onEnd() {
    setFilmed(log);
    onFilmEnd?.();
  }
  return (
    <GameBoard
      {...passed}
      {...{ shown, liveFrom }}
      {...(step ? {} : { advised, played })}
      log={told}
      film={step ? { cue: step.cue, step: step.step, onEnd } : null}
      held={held ?? [to_move !== null && to_move >= 0 ? to_move : player]}
      isOffered={false}
      settings={SETTINGS}
    />
  );
}
