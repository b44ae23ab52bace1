// The table of a game that has no folder in games/: the board that it describes, or else its text.

import "./plain.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { advising, Played } from "../../pieces/controls";
import { knock } from "../../sound/voices";
import type { Frame, ShownArea, ShownThing, TextBoard } from "../../wire";
import type { BoardProps, GameArt } from "../game";
import { SeatName } from "../SeatName";
import { afterTap, movesTouching, standIns } from "./choice";
import { inWords, Picture } from "./Thing";

const [LEAST_PIXELS, MOST_PIXELS] = [34, 84]; // of a thing's width
const [MARGIN_PIXELS, BUTTONS_PIXELS, AREA_PIXELS, LABEL_PIXELS] = [44, 76, 26, 26];
const CARD_RATIO = 1.4;

/** As large as lets every area fit. Rows that are too long for that wrap. */
function pixelsFor(areas: ShownArea[], { width, height }: { width: number; height: number }) {
  const rowsOf = ({ things, columns }: ShownArea) =>
    (columns ? Math.ceil(things.length / columns) : 1) *
    (things.some(({ kind }) => kind === "card") ? CARD_RATIO : 1);
  const sum = (of: (area: ShownArea) => number) => areas.reduce((all, each) => all + of(each), 0);
  const frames = sum(
    ({ label, seat }) => AREA_PIXELS + (label || seat !== null ? LABEL_PIXELS : 0),
  );
  const widest = Math.max(...areas.map(({ things, columns }) => columns || things.length));
  const fitting = [
    (height - BUTTONS_PIXELS - frames) / sum(rowsOf),
    (width - MARGIN_PIXELS) / widest,
  ];
  return Math.floor(Math.max(LEAST_PIXELS, Math.min(MOST_PIXELS, ...fitting)));
}

function Board(props: BoardProps<Frame, unknown>) {
  const { board, seats, toMove, space, advised, played, play } = props;
  const { areas } = board.view.board as unknown as TextBoard;
  const things = areas?.flatMap((area) => area.things) ?? [];
  const position = JSON.stringify([areas, board.moves]);
  const [choice, setChoice] = useState({ position, places: [] as number[] });
  const picked = choice.position === position ? choice.places.flatMap((n) => things[n] ?? []) : [];
  const [open, stops] = [movesTouching(board.moves, picked), standIns(things)];
  const buttons = open.filter(
    (move) => picked.length || !things.some((each) => each.moves.includes(move)),
  );

  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const targets = scroller.current?.querySelectorAll(".board-area:has(.target)") ?? [];
    [...targets].at(-1)?.scrollIntoView({ block: "nearest" });
  }, [position, buttons.length]);

  function tap(thing: ShownThing) {
    const next = afterTap(picked, thing);
    const places = "picked" in next ? next.picked.map((each) => things.indexOf(each)) : [];
    setChoice({ position, places });
    if ("move" in next) play(next.move);
  }

  function shown(thing: ShownThing, place: number, columns: number) {
    const where = columns
      ? `row ${1 + Math.floor(place / columns)}, column ${1 + (place % columns)}, `
      : "";
    const name = where + inWords(thing, seats);
    const picture = <Picture key={name} {...{ thing, seats }} />;
    if (!thing.moves.some((move) => board.moves.includes(move))) {
      return (
        <span key={place} class="thing" role="img" aria-label={name}>
          {picture}
        </span>
      );
    }
    const isStop = stops.has(thing);
    const marks = (move?: string) => isStop && thing.moves.includes(move ?? "");
    const isOpen = isStop && thing.moves.some((move) => open.includes(move));
    return (
      <button
        key={place}
        type="button"
        class={isOpen ? "thing target" : "thing"}
        tabIndex={isStop ? 0 : -1}
        aria-label={thing.moves.length > 1 ? name : `${thing.moves[0]}: ${name}`}
        aria-pressed={thing.moves.length > 1 ? picked.includes(thing) : undefined}
        {...advising(!picked.length && marks(advised))}
        onClick={() => tap(thing)}
      >
        {picture}
        {marks(played) && <Played />}
      </button>
    );
  }

  return (
    <div
      class={areas ? "plain" : "plain slab"}
      style={{ "--thing": `${pixelsFor(areas ?? [], space)}px` }}
    >
      {areas ? (
        <div class="areas" ref={scroller} tabIndex={0}>
          {areas.map(({ label, seat, columns, things }, index) => (
            <section
              key={index}
              class={
                seat !== null && seat === toMove ? "slab board-area to-move" : "slab board-area"
              }
              style={{ "--seat": seats[seat ?? -1]?.colour, "--columns": columns }}
            >
              {(label || seat !== null) && (
                <h2>
                  {seat !== null && <SeatName {...{ seats, seat }} />} {label}
                </h2>
              )}
              <div class={columns ? "things grid" : "things"}>
                {things.map((thing, place) => shown(thing, place, columns))}
              </div>
            </section>
          ))}
        </div>
      ) : (
        <pre tabIndex={0}>{board.text}</pre>
      )}
      <div class="moves">
        {buttons.map((move) => (
          <button
            key={move}
            type="button"
            class="button"
            {...advising(move === advised)}
            onClick={() => play(move)}
          >
            {move}
            {move === played && <Played />}
          </button>
        ))}
      </div>
    </div>
  );
}

export function PlainCover() {
  return (
    <>
      <rect width="320" height="180" fill="#17406b" />
      <image href="icon.svg" x="115" y="45" width="90" height="90" />
    </>
  );
}

export const PLAIN = {
  Board,
  World: () => null,
  pictures: {},
  soundOf: () => ({ voices: knock(300) }),
  instrument: "triangle",
  progress: () => 0,
  standing: () => "",
  breakdown: () => null,
  fluid: true,
} as GameArt<unknown, unknown>;
