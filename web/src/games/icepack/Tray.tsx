import { useRef, useState } from "preact/hooks";
import { inset, onBox } from "../../board/Stage";
import { advising, offering } from "../../pieces/controls";
import { Die, FlatDie } from "../../pieces/Die";
import { SeatMark } from "../../pieces/marks";
import { possessive, range } from "../../ui/words";
import type { IcePackDie } from "../../wire";
import type { Props } from "./Board";
import { CELLS, COLUMNS, type Layout } from "./layout";
import { Pips } from "./Pips";
import type { Hand } from "./selection";

const TUMBLE = 0.4; // of the usual time: nobody should wait to read a roll
const LEAST_DRAG_PX = 6;

interface TrayProps extends Props {
  layout: Layout;
  hand: Hand;
  /** Cells to point out. */
  lit: number[];
}

interface Drag {
  place: number;
  x: number;
  y: number;
}

export function Tray({ board, cues, seats, tempo, layout, hand, lit }: TrayProps) {
  const [drag, setDrag] = useState<Drag | null>(null);
  const grip = useRef<Drag | null>(null);
  const roll = cues.findLast((cue) => cue.kind === "rolled");
  const mark = cues.findLast((cue) => cue.kind === "mark");

  function pull(event: PointerEvent) {
    if (!grip.current) return;
    const { place, x, y } = grip.current;
    const button = event.currentTarget as HTMLElement;
    const scale = button.getBoundingClientRect().width / button.offsetWidth;
    const [dx, dy] = [event.clientX - x, event.clientY - y];
    if (drag || Math.hypot(dx, dy) > LEAST_DRAG_PX)
      setDrag({ place, x: dx / scale, y: dy / scale });
  }

  function release(wanted: boolean) {
    grip.current = null;
    setDrag(null);
    if (!drag || !wanted || drag.y > -layout.side / 2) return;
    hand.drop(Math.round(drag.place - CELLS + drag.x / layout.side), drag.place);
  }

  const dieOf = ({ id, place, value, owner }: IcePackDie) => {
    const { x, y } = layout.place(place);
    const inHand = place >= CELLS;
    const isPicked = inHand && place === hand.place;
    const shown = (isPicked && hand.change) || value;
    const pulled = drag?.place === place ? drag : null;
    const colour = seats[owner ?? -1]?.colour;
    const looks = [
      lit.includes(place) && "lit",
      isPicked && "picked",
      pulled && "pulled",
      inHand && "in-hand",
    ];
    return (
      <div
        key={id}
        class={`ice ${looks.filter(Boolean).join(" ")}`}
        style={{
          transform: `translate(${x + (pulled?.x ?? 0)}px, ${y + (pulled?.y ?? 0)}px)`,
          "--die": colour,
          "--side": `${layout.side}px`,
        }}
      >
        <Die
          faces={range(6).map((face) => (
            <Pips key={face} value={face + 1} ink={colour && "white"} />
          ))}
          face={shown - 1}
          size={layout.side * 0.86}
          label={String(shown)}
          rollKey={inHand && roll ? roll.step : null}
          tempo={tempo * TUMBLE}
        />
        {owner !== null && <SeatMark seat={owner} colour={colour} />}
        {mark?.dice?.includes(id) && <span key={mark.step} class="flash" />}
      </div>
    );
  };

  function inWords(place: number): string {
    const { value = "nothing", owner = null } = board.dice.find((die) => die.place === place) ?? {};
    return owner === null ? `${value}` : `${value} (${possessive(seats[owner]?.name ?? "")} die)`;
  }

  function gripOf(index: number) {
    const place = CELLS + index;
    const isAdvised =
      place === (hand.tap === "die" ? hand.advice?.places[0] : hand.advice && hand.place);
    return (
      <button
        key={index}
        type="button"
        class="grip"
        style={onBox(layout.place(place))}
        disabled={!hand.mayAct}
        aria-label={`Die ${index + 1}, showing ${inWords(place)}`}
        aria-pressed={hand.place === place}
        data-next={hand.place === undefined && !hand.asking}
        {...offering(hand.mayPick(place))}
        {...advising(isAdvised && (hand.tap === "die" ? "now" : "also"))}
        onClick={() => hand.pick(place)}
        onPointerDown={(event) => {
          if (!hand.mayPick(place)) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          grip.current = { place, x: event.clientX, y: event.clientY };
          hand.pick(place);
        }}
        onPointerMove={pull}
        onPointerUp={() => release(true)}
        onPointerCancel={() => release(false)}
      />
    );
  }

  return (
    <>
      <section class="slab" style={onBox(layout.tray)}>
        <header>
          <h2>{board.turns ? `Turn ${board.turn} of ${board.turns}` : `Turn ${board.turn}`}</h2>
          {board.super_packed && <span>Super Packed</span>}
        </header>
        <ol class="unseen" aria-label="The packed dice, from the top row">
          {range(CELLS / COLUMNS).map((row) => (
            <li key={row}>
              {range(COLUMNS)
                .map((column) => inWords(COLUMNS * row + column))
                .join(", ")}
            </li>
          ))}
        </ol>
      </section>
      <div class="hand-area" style={onBox(inset(layout.hand, -3))} />
      {range(COLUMNS).map(gripOf)}
      {range(COLUMNS).map((column) => (
        <button
          key={column}
          type="button"
          class={`column ${hand.mayDrop(column) || column === board.forced_column ? "target" : ""}`}
          style={onBox(inset(layout.column(column), -2, 1))}
          disabled={!hand.mayAct}
          aria-label={`Column ${column + 1}, for doubles of ${column + 1} or ${column + 4}`}
          data-next={!hand.asking}
          {...offering(hand.mayDrop(column))}
          {...advising(column === hand.advice?.column && (hand.tap === "column" ? "now" : "also"))}
          onClick={() => hand.drop(column)}
        >
          {[column + 1, column + 4].map((value) => (
            <svg key={value} viewBox="-20 -20 82 40" aria-hidden="true">
              {[0, 42].map((x) => (
                <FlatDie key={x} transform={`translate(${x})`}>
                  <Pips value={value} />
                </FlatDie>
              ))}
            </svg>
          ))}
        </button>
      ))}
      <div aria-hidden="true">{board.dice.toSorted((a, b) => a.id - b.id).map(dieOf)}</div>
      {mark && (
        <p
          key={mark.step}
          class="shout"
          aria-hidden="true"
          style={{ left: `${layout.sheet.x}px`, top: `${layout.pack.y + 10}px` }}
        >
          +{mark.points}
        </p>
      )}
    </>
  );
}
