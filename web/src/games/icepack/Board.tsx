import "./icepack.css";
import { useState } from "preact/hooks";
import type { BoardProps, Seat } from "../../board/game";
import { onBox } from "../../board/Stage";
import { advising, offering } from "../../pieces/controls";
import { range } from "../../ui/words";
import type { IcePackBoard, IcePackCue } from "../../wire";
import { layoutFor } from "./layout";
import { SKIP } from "./moves";
import { Pips } from "./Pips";
import { Score, Sheet } from "./Sheet";
import { FACES, useHand, useKeys } from "./selection";
import { Tray } from "./Tray";

export type Props = BoardProps<IcePackBoard, IcePackCue>;

export function Board(props: Props) {
  const { board, seats, settings, toMove, over, advised, space, play } = props;
  const layout = layoutFor(
    space,
    seats.length,
    board.sheets.some(({ goal }) => goal.length),
  );
  const hand = useHand(props);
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
  const lit = shown.flatMap(({ cells }) => cells);
  useKeys((key) => hand.press(key, (pattern) => pickable.includes(pattern)));

  return (
    <div class="icepack">
      {board.sheets.map((sheet, seat) => (
        <Score
          key={seat}
          sheet={sheet}
          seat={seat}
          who={seats[seat] as Seat}
          box={layout.score(seat)}
          active={seat === (over ? toMove : board.player)}
          hasRival={seats.length > 1}
        />
      ))}
      <Tray {...props} {...{ layout, hand, lit }} />
      <Sheet
        {...{ board, seats, pickable, highlights }}
        box={layout.sheet}
        mayAct={hand.mayAct}
        advised={advice?.pattern}
        onPick={hand.mark}
        onTry={play}
        onPoint={setPointedAt}
      />
      <button
        type="button"
        class="button"
        style={onBox(layout.button)}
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
      </button>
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
          <p>A change that you keep is worth 3 points.</p>
        </fieldset>
      )}
    </div>
  );
}
