import "./blackice.css";
import { useState } from "preact/hooks";
import type { BoardProps } from "../../board/game";
import { type Box, cellOf, inset, onBox } from "../../board/Stage";
import { Attempt, advising } from "../../pieces/controls";
import { MarkedPyramid, plastic, SeatMark } from "../../pieces/marks";
import { Piece } from "../../pieces/Piece";
import { Pyramid } from "../../pieces/Pyramid";
import { useIdentities } from "../../pieces/stableIds";
import { possessive } from "../../ui/words";
import type { BlackIceBoard, BlackIceCue } from "../../wire";
import { ActionPanel } from "./ActionPanel";
import { choiceOf, inWords, nextTap } from "./advice";
import { type Choice, completed, fitting, ROWS, type Row, withPlace } from "./choice";
import { Locks } from "./Locks";
import { layoutFor, spotIn } from "./layout";
import { writeAttempt } from "./moves";

export type Props = BoardProps<BlackIceBoard, BlackIceCue>;

/** What a player most likely means by touching a row before picking an action. */
const USUAL_ACTIONS = { locks: "peek", keys: "set" };

export function Board(props: Props) {
  const { board, seats, held, toMove, advised, space, play } = props;
  const layout = layoutFor(space);
  const nearSeat = held.length === 1 ? (held[0] ?? 0) : 0;
  const rowOf = (seat: number) => (seat === nearSeat ? layout.near : layout.far);
  const cell = (row: Box, place: number) =>
    cellOf(inset(row, layout.header - 3, 6, 5), board.locks.length, 1, place, 2);

  // A choice lasts until the position changes. An onlooker is shown a whole move at once.
  const positionKey = JSON.stringify([board.dice, board.keys, board.player]);
  const [made, setMade] = useState({ positionKey, choice: {} as Choice });
  const offer = board.offers.find(({ move }) => move === advised);
  const advisedChoice: Choice = offer ? choiceOf(offer) : {};
  const isWatching = held.length === 0;
  const choice = isWatching ? advisedChoice : made.positionKey === positionKey ? made.choice : {};
  const tap =
    offer && !isWatching
      ? nextTap(offer, choice)
      : { row: advisedChoice.row, places: advisedChoice.places };

  function choose(next: Choice) {
    if (fitting(board.offers, next).length === 0) return play(writeAttempt(next, board.colours));
    const move = completed(board.offers, next);
    setMade({ positionKey, choice: move ? {} : next });
    if (move) play(move);
  }

  function target(row: Row, box: Box, place: number) {
    const { die, action } = choice;
    if (action && (ROWS[action] ?? row) !== row) return null;
    const pick = () => choose(withPlace(choice, row, place));
    if (!action || fitting(board.offers, { die, action, row, places: [place] }).length === 0) {
      // A stray touch on a lock must not spend a die, so it picks only the action.
      const guessed = { die, action: USUAL_ACTIONS[row] };
      const begin = () => choose(row === "keys" ? withPlace(guessed, row, place) : guessed);
      return board.may_end && <Attempt key={place} box={box} onTry={action ? pick : begin} />;
    }
    const isPicked = choice.row === row && choice.places?.includes(place);
    return (
      <button
        key={place}
        type="button"
        class="target"
        style={onBox(box)}
        aria-label={`${row === "locks" ? "Lock" : "Key"} ${place + 1}`}
        aria-pressed={isPicked}
        data-next={!isPicked && !(action === "set" && choice.row)}
        {...advising(tap.row === row && tap.places?.includes(place) === true)}
        onClick={pick}
      />
    );
  }

  const boxes = { locks: layout.locks, keys: rowOf(board.player) };
  return (
    <div class="blackice">
      {seats.map(({ name, colour }, seat) => (
        <section
          key={seat}
          class={seat === toMove ? "slab active" : "slab"}
          style={{ ...onBox(rowOf(seat)), "--seat": colour }}
        >
          <header>
            <h2>
              <SeatMark seat={seat} colour={colour} /> {possessive(name)} keys
            </h2>
          </header>
          <p class="unseen">
            {board.keys[seat]?.map((cap, key) => `Key ${key + 1}: ${cap ?? "no cap"}.`).join(" ")}
          </p>
        </section>
      ))}
      <Locks {...props} box={layout.locks} cell={(place) => cell(layout.locks, place)} />
      {advisedChoice.places?.map((place) => (
        <div
          key={place}
          class="later"
          style={onBox(cell(boxes[advisedChoice.row ?? "locks"], place))}
          data-advised="also"
        />
      ))}
      {(["locks", "keys"] as const).map((row) =>
        board.locks.map((_, place) => target(row, cell(boxes[row], place), place)),
      )}
      <Keys keys={board.keys} cell={(seat, key) => cell(rowOf(seat), key)} />
      <ActionPanel
        {...props}
        {...{ choice, tap }}
        box={layout.panel}
        advice={offer && inWords(offer)}
        onChoose={choose}
      />
    </div>
  );
}

function Keys(props: { keys: BlackIceBoard["keys"]; cell(seat: number, key: number): Box }) {
  const keys = props.keys.flatMap((row, seat) =>
    row.map((colour, key) => ({ colour, seat, place: String(key), box: props.cell(seat, key) })),
  );
  const caps = useIdentities(
    keys.flatMap(({ colour, seat, place, box }) =>
      colour ? [{ kind: `${seat} ${colour}`, place, colour, box }] : [],
    ),
  );
  return (
    <div aria-hidden="true">
      {keys.map(({ colour, seat, place, box }) => (
        <div key={`${seat} ${place}`}>
          <Piece spot={spotIn(box, 1)}>
            <Pyramid colour={plastic("black")} size={0} scale={0.85} opacity={1} />
          </Piece>
          <p class="caption" style={onBox(box)}>
            {colour ?? "no cap"}
          </p>
        </div>
      ))}
      {caps.map(({ id, colour, box }) => (
        <Piece key={id} spot={{ ...spotIn(box, 1), layer: 20 }}>
          <g class="cap">
            <MarkedPyramid name={colour} size={1} />
          </g>
        </Piece>
      ))}
    </div>
  );
}
