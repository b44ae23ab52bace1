// A game's board on the stage, for a table, a lesson or a review.

import type { Frame, View, VisibleEvent } from "../wire";
import { artOf, type BoardProps, SEAT_COLOURS, type Seat } from "./game";
import { useLateInputGuard } from "./lateInput";
import { Stage } from "./Stage";
import { PLAIN } from "./TextBoard";

const RECENT_STEPS = 40;

export const artFor = (game: string) => artOf(game) ?? PLAIN;

export const seatsOf = (view: View, names: string[]): Seat[] =>
  names.map((name, seat) => ({
    name,
    colour:
      artFor(view.game).seatColour?.(view.board, seat) ??
      SEAT_COLOURS[seat % SEAT_COLOURS.length] ??
      "",
  }));

type Passed = "seats" | "held" | "settings" | "tempo" | "film" | "advised" | "play";

interface Props extends Pick<BoardProps<unknown, unknown>, Passed> {
  shown: Frame;
  log: VisibleEvent[];
  /** Steps from this one on are animated. */
  liveFrom: number;
  /** A lesson shows some of the learner's steps without offering them. */
  isOffered?: boolean;
}

export function GameBoard({ shown, liveFrom, isOffered = true, ...passed }: Props) {
  const { view } = shown;
  const art = artFor(view.game);
  const cues = passed.log
    .slice(Math.max(liveFrom, passed.log.length - RECENT_STEPS))
    .flatMap(({ cue, step }) => (cue ? [{ ...cue, step }] : []));
  const isOwnChoice = isOffered && view.to_move !== null && passed.held.includes(view.to_move);
  const { isLocked, play } = useLateInputGuard(passed.log.length, isOwnChoice, passed.play);
  return (
    <Stage fluid={art.fluid} isLocked={isLocked}>
      {(space) => (
        <art.Board
          {...passed}
          {...{ space, cues, play }}
          board={art === PLAIN ? shown : view.board}
          cue={cues.at(-1) ?? null}
          over={view.to_move === null}
          toMove={view.prompt.length > 0 ? view.to_move : null}
        />
      )}
    </Stage>
  );
}
