// Who is the Catcher, who holds which ID, the fish still to win, and the cards.

import type { Seat } from "../../board/game";
import { SeatName } from "../../board/SeatName";
import { SeatMark } from "../../pieces/marks";
import { counted, possessive, range } from "../../ui/words";
import type { IceCoolBoard, IceCoolPlayer } from "../../wire";
import { Cards } from "./Card";
import { Figure } from "./Figure";
import { FISH_PATH } from "./shapes";

const FISH_EACH = 3;

interface Props {
  board: IceCoolBoard;
  seats: Seat[];
  active: number | null;
  /** Whether a hand that the view holds may be counted in plain sight. */
  showsHands: boolean;
  /** Nothing is secret any more, so everyone's cards are laid out. */
  isOpen: boolean;
}

export function Scores({ board, seats, active, showsHands, isOpen }: Props) {
  return (
    <ul class="ice-scores">
      {board.players.map((player, seat) => {
        const { colour = "" } = seats[seat] ?? {};
        const isCatcher = seat === board.catcher;
        return (
          <li
            key={seat}
            class={seat === active ? "slab active" : "slab"}
            style={{ "--seat": colour }}
          >
            <svg class="portrait" viewBox="-19 -43 38 45" aria-hidden="true">
              <Figure colour={colour} isCatcher={isCatcher} />
            </svg>
            <span class="name">
              <SeatName {...{ seats, seat }} />
            </span>
            {isCatcher ? <Catches {...{ board, seats }} /> : <FishLeft player={player} />}
            <small>{pointsOf(player, showsHands)}</small>
            {isOpen && <Cards player={player} />}
          </li>
        );
      })}
    </ul>
  );
}

/** Always in points, so that any two players compare. */
function pointsOf({ hand, points, likely_points, face_down }: IceCoolPlayer, showsHands: boolean) {
  if (face_down === 0 || (hand && showsHands)) return counted(points, "point");
  return `about ${counted(likely_points, "point")}`;
}

function FishLeft({ player: { fish, catches } }: { player: IceCoolPlayer }) {
  const label = `${fish.length} fish to go, and ${catches ? "no" : "their own"} ID`;
  return (
    <span class="tokens" role="img" aria-label={label} title={label}>
      {range(FISH_EACH).map((index) => (
        <svg
          key={index}
          class={index < fish.length ? "fish" : "fish eaten"}
          viewBox="0 4 24 16"
          aria-hidden="true"
        >
          <path d={FISH_PATH} />
        </svg>
      ))}
      <i class={catches ? "id lost" : "id"}>ID</i>
    </span>
  );
}

function Catches({ board, seats }: { board: IceCoolBoard; seats: Seat[] }) {
  const caught = [...seats.entries()].filter(([seat]) => board.players[seat]?.catches);
  return (
    <span class="tokens">
      <b class="badge">Catcher</b>
      {caught.map(([seat, { name, colour }]) => (
        <i
          key={colour}
          class="id"
          style={{ "--seat": colour }}
          role="img"
          aria-label={`${possessive(name)} ID`}
        >
          <SeatMark seat={seat} colour={colour} />
        </i>
      ))}
    </span>
  );
}
