import "./icepack.css";
import { useState } from "preact/hooks";
import type { BoardProps } from "../../board/game";
import { onBox } from "../../board/Stage";
import { advising, offering, Played } from "../../pieces/controls";
import { Pips } from "../../pieces/Pips";
import { range } from "../../ui/words";
import type { IcePackBoard, IcePackCue } from "../../wire";
import { layoutFor } from "./layout";
import { SKIP } from "./moves";
import { Score } from "./Score";
import { Sheet } from "./Sheet";
import { FACES, useHand, useKeys } from "./selection";
import { Tray } from "./Tray";

export type Props = BoardProps<IcePackBoard, IcePackCue>;

/** The skip that a wrong pick becomes, and the next roll. */
const MISS_STEPS = 2;

export function Board(props: Props) {
  const { board, log, seats, settings, advised, played, space, play } = props;
  const layout = layoutFor(
    space,
    seats.length,
    board.sheets.some(({ goal }) => goal.length),
  );
  const [missed, setMissed] = useState<{ pattern: number; step: number } | null>(null);
  const hand = useHand(props, (pattern) => setMissed({ pattern, step: log.length }));
  const [pointedAt, setPointedAt] = useState<number | null>(null);

  const highlights = settings.highlight === "true";
  const marking = board.marks.length > 0;
  const onBoard = board.marks.map(({ pattern }) => pattern);
  const unfilled = range(board.patterns.length).filter(
    (pattern) =>
      board.sheets[board.player]?.marks[pattern] !== board.patterns[pattern]?.circles.length,
  );
  const pickable = highlights || !marking ? onBoard : unfilled;
  const pointed = board.marks.find(({ pattern }) => pattern === pointedAt);
  const advice = board.marks.find(({ move }) => move === advised);
  const shown = advice ? [advice] : !highlights ? [] : pointed ? [pointed] : board.marks;
  const changesLeft = board.sheets[board.player]?.changes.filter(Boolean).length;
  const lit = shown.flatMap(({ cells }) => cells);
  useKeys((key) => hand.press(key, (pattern) => pickable.includes(pattern)));

  return (
    <div class="icepack">
      {board.sheets.map((_, seat) => (
        <Score key={seat} {...props} seat={seat} box={layout.score(seat)} />
      ))}
      <Tray {...props} {...{ layout, hand, lit }} />
      <Sheet
        {...{ board, seats, pickable, highlights }}
        box={layout.sheet}
        mayAct={hand.mayAct}
        advised={advice?.pattern}
        played={board.marks.find(({ move }) => move === played)?.pattern}
        onPick={hand.mark}
        onTry={play}
        onPoint={setPointedAt}
      />
      <div class="tools" style={onBox(layout.aside)}>
        <p class="turn">
          Turn <b>{board.turn}</b> {board.turns > 0 && `of ${board.turns}`}
          {board.super_packed && <small>Super Packed: patterns touch the bottom row</small>}
        </p>
        <p class="legend">Doubles send the third die to the column that shows them.</p>
        <button
          type="button"
          class="button"
          disabled={!hand.mayAct}
          {...offering(marking || hand.mayChange)}
          {...advising(marking ? advised === SKIP : hand.tap === "change")}
          onClick={() => (marking ? play(SKIP) : hand.toggleChange())}
        >
          {marking
            ? "Skip"
            : hand.change
              ? `Becomes ${hand.change}: undo`
              : hand.asking
                ? "No change"
                : "Change a die"}
          {!marking && <small>{changesLeft} left, each worth 3 if kept</small>}
          {played === SKIP && <Played />}
        </button>
      </div>
      {missed && log.length <= missed.step + MISS_STEPS && (
        <p key={missed.step} class="miss" role="status" style={onBox(layout.sheet)}>
          <b>
            The dice did not show {board.patterns[missed.pattern]?.name}, so nothing was scored.
          </b>
        </p>
      )}
      {hand.asking && (
        <fieldset class="slab values" style={onBox(layout.sheet)} aria-label="The new value">
          <h2>The die that you drop becomes:</h2>
          {range(FACES).map((face) => (
            <button
              key={face}
              type="button"
              aria-label={`Change to ${face + 1}`}
              data-next
              {...advising(hand.tap === "value" && hand.advice?.change === face + 1)}
              onClick={() => hand.changeTo(face + 1)}
            >
              <svg viewBox="-20 -20 40 40" aria-hidden="true">
                <Pips value={face + 1} />
              </svg>
            </button>
          ))}
        </fieldset>
      )}
    </div>
  );
}
