// A game's board on the stage, for a table, a lesson or a review.

import { SeatMark } from "../pieces/marks";
import type { Frame, View, VisibleEvent } from "../wire";
import { artFor } from "./art";
import { type BoardProps, SEAT_COLOURS, type Seat } from "./game";
import { useLateInputGuard } from "./lateInput";
import { PLAIN } from "./plain/PlainBoard";
import { Stage } from "./Stage";

const RECENT_STEPS = 40;

/** `own` has the seats of this screen. */
export function seatsOf(
  view: View,
  names: string[],
  own: number[],
  levels: Seat["level"][] = [],
): Seat[] {
  const [art, { board }] = [artFor(view.game), view];
  const isShown = Object.keys(board).length > 0;
  const progress = names.map((_, seat) => (isShown ? art.progress(board, seat) : 0));
  const ahead = names.flatMap((_, seat) => (progress[seat] === Math.max(...progress) ? seat : []));
  const leaders = view.to_move === null ? view.winners : ahead.length === 1 ? ahead : [];
  return names.map((name, seat) => {
    const colour = art.seatColour?.(board, seat) ?? SEAT_COLOURS[seat % SEAT_COLOURS.length] ?? "";
    return {
      name,
      colour,
      level: levels[seat],
      mark: art.seatMark?.(board, seat) ?? <SeatMark {...{ seat, colour }} />,
      isOwn: own.length === 1 && own[0] === seat,
      leads: names.length > 1 && leaders.includes(seat),
    };
  });
}

type Passed = Exclude<
  keyof BoardProps<unknown, unknown>,
  "board" | "cue" | "cues" | "log" | "toMove" | "over" | "space"
>;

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
