import "./blackice.css";
import { useState } from "preact/hooks";
import { useIdentities } from "../../pieces/identities";
import { Piece } from "../../pieces/Piece";
import { Pyramid } from "../../pieces/Pyramid";
import type { BoardProps } from "../../shell/game";
import { type Box, cellOf, inset, onBox } from "../../shell/Stage";
import { possessive } from "../../shell/words";
import type { BlackIceBoard, BlackIceCue } from "../../wire";
import { plastic } from "./Codes";
import { Console } from "./Console";
import { type Choice, completed, fitting, type Row, withPlace } from "./choice";
import { Locks } from "./Locks";
import { layoutFor, spotIn } from "./layout";

export type Props = BoardProps<BlackIceBoard, BlackIceCue>;

export function Board(props: Props) {
  const { board, seats, held, toMove, space, play } = props;
  const layout = layoutFor(space);
  const nearSeat = held.length === 1 ? (held[0] ?? 0) : 0;
  const rowOf = (seat: number) => (seat === nearSeat ? layout.near : layout.far);
  const cell = (row: Box, place: number) =>
    cellOf(inset(row, layout.header - 3, 6, 5), board.locks.length, 1, place, 2);

  // A choice lasts until the table changes.
  const moment = JSON.stringify([board.dice, board.keys, board.player]);
  const [made, setMade] = useState({ moment, choice: {} as Choice });
  const choice = made.moment === moment ? made.choice : {};
  function choose(next: Choice) {
    const move = completed(board.offers, next);
    setMade({ moment, choice: move ? {} : next });
    if (move) play(move);
  }

  const caps = useIdentities(
    board.keys.flatMap((keys, seat) =>
      keys.flatMap((colour, key) =>
        colour ? [{ kind: `${seat} ${colour}`, place: String(key), colour, seat, key }] : [],
      ),
    ),
  );

  const targets = (row: Row, box: Box) =>
    board.locks.map((_, place) => {
      const { die, action } = choice;
      const offered =
        action && fitting(board.offers, { die, action, row, places: [place] }).length > 0;
      return (
        offered && (
          <button
            key={place}
            type="button"
            class="target"
            style={onBox(cell(box, place))}
            aria-label={`${row === "locks" ? "Lock" : "Key"} ${place + 1}`}
            aria-pressed={choice.row === row && choice.places?.includes(place)}
            onClick={() => choose(withPlace(board.offers, choice, row, place))}
          />
        )
      );
    });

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
              <i class="dot" /> {possessive(name)} keys
            </h2>
          </header>
        </section>
      ))}
      <Locks {...props} box={layout.locks} cell={(place) => cell(layout.locks, place)} />
      {targets("locks", layout.locks)}
      {targets("keys", rowOf(board.player))}
      {board.keys.map((keys, seat) =>
        keys.map((colour, key) => (
          <div key={key}>
            <Piece spot={spotIn(cell(rowOf(seat), key), 1)}>
              <Pyramid colour={plastic("black")} size={0} scale={0.85} opacity={1} />
            </Piece>
            <p class="caption" style={onBox(cell(rowOf(seat), key))}>
              {colour ?? "no cap"}
            </p>
          </div>
        )),
      )}
      {caps.map(({ id, colour, seat, key }) => (
        <Piece key={id} spot={{ ...spotIn(cell(rowOf(seat), key), 1), layer: 20 }}>
          <g class="cap">
            <Pyramid colour={plastic(colour)} size={1} opacity={0.86} />
          </g>
        </Piece>
      ))}
      <Console {...props} box={layout.console} choice={choice} onChoose={choose} />
    </div>
  );
}
