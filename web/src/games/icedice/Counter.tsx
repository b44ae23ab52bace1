// The gamble: the dice, the pyramids that are at risk, and the choice to roll on.

import { useEffect } from "preact/hooks";
import { useFilmTimer } from "../../board/filmQueue";
import { onBox } from "../../board/Stage";
import { advising, offering, Played } from "../../pieces/controls";
import { Die } from "../../pieces/Die";
import { ColourMark } from "../../pieces/marks";
import { SIZE_NAMES } from "../../pieces/Pyramid";
import { playSound } from "../../sound/synth";
import { counted, listed, range } from "../../ui/words";
import type { LaidOut } from "./Board";
import { COLOUR_NAMES, ColourFace, colourName, plastic, SizeFace, sizeFaceName } from "./faces";
import { slotOf } from "./layout";
import { ROLL, STOP } from "./moves";
import { throwing } from "./sounds";

const ROLL_SECONDS = 0.7;
/** The colour die, which can bust, rolls on for longer the more there is to lose. */
const SECONDS_A_PYRAMID = 0.3;
const SETTLING_SECONDS = 0.15;
const LARGEST_DIE = 92;
const [WILD, LARGE] = [5, 2];

export function Counter(props: LaidOut) {
  const { board, cue, film, layout } = props;
  const held = board.counter.flatMap((size, colour) =>
    size === null ? [] : [`${SIZE_NAMES[size]} ${COLOUR_NAMES[colour]}`],
  );
  const risk = Math.round(100 * board.bust_chance);
  const busted = cue?.kind === "bust" && !film ? cue.faces?.[0] : undefined;
  return (
    <>
      <section
        class="slab counter"
        style={{ ...onBox(layout.counter), "--at-risk": held.length }}
        aria-label={`Counter: ${listed(held) || "empty"}`}
      >
        <header>
          <h2>Counter</h2>
          <span class="risk">
            <b>{risk}%</b> to bust
            {range(6).map((face) => (
              <i key={face} class={face < held.length ? "lit" : undefined} />
            ))}
          </span>
        </header>
      </section>
      {COLOUR_NAMES.map((name, colour) => (
        <div
          key={name}
          class={`plot slot ${board.counter[colour] === null ? "" : "taken"} ${colour === busted ? "busted" : ""}`}
          style={{ ...onBox(slotOf(layout, colour)), "--plastic": plastic(colour) }}
        >
          <svg viewBox="-12 -12 24 24" aria-hidden="true">
            {board.counter[colour] === null && <ColourMark name={name} fill="currentColor" />}
          </svg>
        </div>
      ))}
      <Dice {...props} />
      <Controls {...props} atRisk={held.length} />
    </>
  );
}

function Dice({ board, film, tempo, layout, throwDice }: LaidOut) {
  const atRisk = film?.cue.at_risk?.length ?? 0;
  const seconds = tempo * (ROLL_SECONDS + SECONDS_A_PYRAMID * atRisk);
  const [colour = WILD, size = LARGE] = film?.cue.faces ?? [
    board.colour_face ?? WILD,
    board.size_face ?? LARGE,
  ];
  const { width, height } = layout.dice;
  const die = {
    size: Math.min(0.8 * height, 0.3 * width, LARGEST_DIE),
    rollKey: film?.step ?? null,
  };
  useFilmTimer(film, seconds + SETTLING_SECONDS * tempo);
  useEffect(() => {
    if (film) playSound(throwing(seconds, atRisk));
  }, [film?.step]);

  // A tap or a swipe on the dice throws them, as the button does.
  return (
    <div
      class={throwDice ? "dice waiting" : "dice"}
      style={onBox(layout.dice)}
      onPointerUp={throwDice}
    >
      <Die
        {...die}
        Face={ColourFace}
        face={colour}
        label={`Colour die: ${film ? "rolling" : colourName(colour)}`}
        seconds={seconds}
        from={[-1.1, 1.5]}
      />
      <Die
        {...die}
        Face={SizeFace}
        face={size}
        label={`Size die: ${film ? "rolling" : sizeFaceName(size)}`}
        seconds={tempo * ROLL_SECONDS}
        from={[0.6, 1.7]}
      />
    </div>
  );
}

function Controls({
  board,
  advised,
  played,
  play,
  throwDice,
  layout,
  atRisk,
}: LaidOut & { atRisk: number }) {
  const choice = (move: string, label: string, note: string, look: string) => (
    <button
      key={move}
      type="button"
      class={`button ${look}`}
      disabled={!board.may_roll_or_stop && board.claims.length === 0}
      data-next
      {...offering(board.may_roll_or_stop)}
      {...advising(move === advised)}
      onClick={() => play(move)}
    >
      {label}
      {board.may_roll_or_stop && <small>{note}</small>}
      {move === played && <Played />}
    </button>
  );
  return (
    <div class="controls" style={onBox(layout.controls)}>
      {throwDice ? (
        <button type="button" class="button primary" data-next onClick={throwDice}>
          Throw the dice
        </button>
      ) : (
        [
          choice(ROLL, "Roll again", `${atRisk} in 6 to bust`, "primary"),
          choice(STOP, "Stop", `and keep ${counted(atRisk, "pyramid")}`, "good"),
        ]
      )}
    </div>
  );
}
