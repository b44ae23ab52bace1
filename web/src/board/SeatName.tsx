import type { ComponentChildren } from "preact";
import { SeatMark } from "../pieces/marks";
import { YOU } from "../ui/words";
import type { Seat } from "./game";

interface Props {
  seats: Seat[];
  seat: number;
  /** In the place of the seat's usual shape. */
  mark?: ComponentChildren;
}

/** A player's name on a board, with whether they are the reader, and whether they lead. */
export function SeatName({ seats, seat, mark }: Props) {
  const { name, colour, isOwn, leads } = seats[seat] as Seat;
  return (
    <span class={isOwn ? "seat-name own" : "seat-name"} style={{ "--seat": colour }}>
      {mark ?? <SeatMark seat={seat} colour={colour} />}
      {name !== YOU && <bdi>{name}</bdi>}
      {(isOwn || name === YOU) && <b>{YOU}</b>}
      {leads && (
        <svg class="crown" viewBox="0 0 24 20" role="img" aria-label="leads">
          <path d="M3 18 1 5l6.5 5L12 2l4.5 8L23 5l-2 13z" />
        </svg>
      )}
    </span>
  );
}
