import "./blackice.css";
import { useState } from "preact/hooks";
import type { BoardProps } from "../../board/game";
import { type Box, onBox } from "../../board/Stage";
import { Attempt, advising, Played } from "../../pieces/controls";
import { MarkedPyramid } from "../../pieces/marks";
import { Piece } from "../../pieces/Piece";
import { useIdentities } from "../../pieces/stableIds";
import type { BlackIceBoard, BlackIceCue } from "../../wire";
import { ActionPanel } from "./ActionPanel";
import { choiceOf, nextTap } from "./advice";
import { Key } from "./Codes";
import { type Choice, completed, fitting, ROWS, type Row, withPlace } from "./choice";
import { Hacker } from "./Hacker";
import { Locks } from "./Locks";
import { keySpot, layoutFor } from "./layout";
import { writeAttempt } from "./moves";
import { useOpening } from "./useOpening";

export type Props = BoardProps<BlackIceBoard, BlackIceCue>;

/** What a player most likely means by touching a row before picking an action. */
const USUAL_ACTIONS = { locks: "peek", keys: "set" };

export function Board(props: Props) {
  const { board, log, seats, over, advised, played, space, play } = props;
  const layout = layoutFor(space, board.locks.length, !over);
  const { cell } = layout;
  const nearSeat = seats[1]?.isOwn ? 1 : 0;
  const rowOf = (seat: number) => (seat === nearSeat ? layout.near : layout.far);
  const opened = useOpening(props);

  // A choice lasts until the position changes.
  const positionKey = JSON.stringify([board.dice, board.keys, board.player]);
  const [made, setMade] = useState({ positionKey, choice: {} as Choice });
  const offer = board.offers.find(({ move }) => move === advised);
  const advisedChoice: Choice = offer ? choiceOf(offer) : {};
  const choice = made.positionKey === positionKey ? made.choice : {};
  const tap = offer ? nextTap(offer, choice) : {};
  const wasPlayed = board.offers.find(({ move }) => move === played);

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
  const last = log.findLast(({ cue }) => cue?.locks ?? cue?.keys);
  const { locks = [], keys = [] } = (over ? {} : (last?.cue ?? {})) as Partial<BlackIceCue>;
  const touched = [
    ...locks.map((n) => cell(layout.locks, n)),
    ...keys.map((n) => cell(rowOf(last?.player ?? 0), n)),
  ];
  return (
    <div class={over ? "blackice over" : "blackice"}>
      <div class="vault" style={onBox(layout.vault)} />
      {board.locks.map((_, place) => {
        const code = opened[place];
        const verdict = !code ? "" : code === board.keys[board.player]?.[place] ? "right" : "wrong";
        const column = {
          ...cell(layout.far, place),
          height: layout.near.y + layout.near.height - layout.far.y,
        };
        return <div key={place} class={`circuit ${verdict}`} style={onBox(column)} />;
      })}
      {touched.map((box, n) => (
        <div
          key={`${last?.step} ${n}`}
          class="touched"
          style={{ ...onBox(box), "--seat": seats[last?.player ?? 0]?.colour }}
        />
      ))}
      {seats.map((_, seat) => (
        <Hacker
          key={seat}
          {...props}
          seat={seat}
          box={seat === nearSeat ? layout.nearName : layout.farName}
        />
      ))}
      <Locks {...props} {...{ layout, opened }} />
      {wasPlayed &&
        choiceOf(wasPlayed).places.map((place) => (
          <Played key={place} box={cell(boxes[choiceOf(wasPlayed).row], place)} />
        ))}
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
      <Keys {...props} nearSeat={nearSeat} cell={(seat, key) => cell(rowOf(seat), key)} />
      {!over && (
        <ActionPanel
          {...props}
          {...{ choice, tap }}
          box={layout.panel}
          playedDie={wasPlayed?.die}
          onChoose={choose}
        />
      )}
    </div>
  );
}

function Keys(props: Props & { nearSeat: number; cell(seat: number, key: number): Box }) {
  const keys = props.board.keys.flatMap((row, seat) =>
    row.map((colour, key) => ({ colour, seat, place: String(key), box: props.cell(seat, key) })),
  );
  const caps = useIdentities(
    keys.flatMap(({ colour, seat, place, box }) =>
      colour ? [{ kind: `${seat} ${colour}`, place, colour, box }] : [],
    ),
  );
  return (
    <div aria-hidden="true">
      {keys.map(({ seat, place, box }) => (
        <Piece key={`${seat} ${place}`} spot={keySpot(box)}>
          <Key colour={props.seats[seat]?.colour ?? ""} pointsDown={seat !== props.nearSeat} />
        </Piece>
      ))}
      {caps.map(({ id, colour, box }) => (
        <Piece key={id} spot={{ ...keySpot(box), layer: 20 }}>
          <g class="cap">
            <MarkedPyramid name={colour} size={1} scale={0.95} />
          </g>
        </Piece>
      ))}
    </div>
  );
}
