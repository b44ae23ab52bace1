import { useRef, useState } from "preact/hooks";
import { inset, onBox } from "../../board/Stage";
import { advising, offering, Played } from "../../pieces/controls";
import { Die, FlatDie } from "../../pieces/Die";
import { SeatMark } from "../../pieces/marks";
import { Pips } from "../../pieces/Pips";
import { pure } from "../../ui/pure";
import { possessive, range } from "../../ui/words";
import type { IcePackDie } from "../../wire";
import type { Props } from "./Board";
import { CELLS, COLUMNS, type Layout } from "./layout";
import type { Hand } from "./selection";

const ROLL_SECONDS = 0.26; // nobody should wait to read a roll
/** In dice: how far a column gives way, to show what a drop into it would do. */
const PREVIEW_SHIFT = 0.22;
const LEAST_DRAG_PX = 6;

const PlainFace = ({ face }: { face: number }) => <Pips value={face + 1} />;
const OwnedFace = ({ face }: { face: number }) => <Pips value={face + 1} ink="white" />;

const Doubles = pure(function Doubles({ value }: { value: number }) {
  return (
    <svg viewBox="-20 -20 82 44" aria-hidden="true">
      {[0, 42].map((x) => (
        <FlatDie key={x} transform={`translate(${x})`}>
          <Pips value={value} />
        </FlatDie>
      ))}
    </svg>
  );
});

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

export function Tray({ board, cues, log, seats, tempo, played, layout, hand, lit }: TrayProps) {
  const [hovered, setHovered] = useState<number | null>(null);
  const [drag, setDrag] = useState<Drag | null>(null);
  const grip = useRef<Drag | null>(null);
  const roll = cues.findLast((cue) => cue.kind === "rolled");
  const mark = cues.findLast((cue) => cue.kind === "mark");

  const latest = log.findLast(({ cue }) => cue?.kind === "drop")?.cue;
  const wasPlayed = board.drops.find(({ move }) => move === played);
  const picked = board.dice.find(({ place }) => place === hand.place);
  const columnUnder = ({ place, x }: Drag) => Math.round(place - CELLS + x / layout.side);
  const isOverPack = drag !== null && drag.y > layout.side / 2;
  const aimedAt = isOverPack ? columnUnder(drag) : hovered;
  const previewed = aimedAt !== null && hand.mayDrop(aimedAt) ? aimedAt : null;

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
    if (isOverPack && wanted) hand.drop(columnUnder(drag), drag.place);
  }

  const dieOf = ({ id, place, value, owner }: IcePackDie) => {
    const { x, y } = layout.place(place);
    const inHand = place >= CELLS;
    const isPicked = inHand && place === hand.place;
    const shown = (isPicked && hand.change) || value;
    const pulled = drag?.place === place ? drag : null;
    const shift = !inHand && place % COLUMNS === previewed ? PREVIEW_SHIFT * layout.side : 0;
    const colour = seats[owner ?? -1]?.colour;
    const looks = [
      lit.includes(place) && "lit",
      isPicked && "picked",
      pulled && "pulled",
      inHand && "in-hand",
      place >= CELLS - COLUMNS && !inHand && hand.mayDrop(place % COLUMNS) && "leaving",
      !inHand && latest?.dice?.includes(id) && "latest",
    ];
    return (
      <div
        key={id}
        class={`ice ${looks.filter(Boolean).join(" ")}`}
        style={{
          transform: `translate(${x + (pulled?.x ?? 0)}px, ${y + (pulled?.y ?? shift)}px)`,
          "--die": colour,
          "--side": `${layout.side}px`,
        }}
      >
        <Die
          Face={colour ? OwnedFace : PlainFace}
          face={shown - 1}
          size={layout.side * 0.86}
          label={String(shown)}
          rollKey={inHand && roll ? roll.step : null}
          seconds={tempo * ROLL_SECONDS}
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
      <section class="tray" style={onBox(layout.tray)}>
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
      <div class="hand-area" style={onBox(inset(layout.hand, -2))} />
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
          onPointerEnter={({ pointerType }) => pointerType === "mouse" && setHovered(column)}
          onPointerLeave={() => setHovered(null)}
        >
          {picked && hand.mayDrop(column) && board.forced_column === null ? (
            <svg class="entering" viewBox="-60 -22 120 46" aria-hidden="true">
              <FlatDie transform="">
                <Pips value={hand.change ?? picked.value} />
              </FlatDie>
              <path d="M-48-8l12 14 12-14M24-8l12 14 12-14" />
            </svg>
          ) : (
            [column + 1, column + 4].map((value) => <Doubles key={value} value={value} />)
          )}
        </button>
      ))}
      <div aria-hidden="true">{board.dice.toSorted((a, b) => a.id - b.id).map(dieOf)}</div>
      {wasPlayed &&
        [layout.place(wasPlayed.places[0] ?? CELLS), layout.column(wasPlayed.column)].map((box) => (
          <Played key={box.y} box={inset(box, 2)} />
        ))}
      {mark && (
        <p
          key={mark.step}
          class="shout"
          aria-hidden="true"
          style={{
            left: `${layout.pack.x + layout.pack.width / 2}px`,
            top: `${layout.pack.y - 10}px`,
          }}
        >
          +{mark.points}
        </p>
      )}
    </>
  );
}
