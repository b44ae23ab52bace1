import { Face } from "../ui/Face";
import { YOU } from "../ui/words";
import type { Seat } from "./game";

interface Props {
  seats: Seat[];
  seat: number;
}

/** A player's name on a board, with whether they are the reader, and whether they lead. */
export function SeatName({ seats, seat }: Props) {
  const { name, colour, mark, isOwn, leads, level } = seats[seat] as Seat;
  // Where a name is cut short, the number that tells two alike apart stays.
  const [, stem, number] = name.match(/^(.*?)( \d)?$/s) ?? [];
  return (
    <span class={isOwn ? "seat-name own" : "seat-name"} style={{ "--seat": colour }}>
      {mark}
      <Face level={level} />
      {name !== YOU && <bdi>{stem}</bdi>}
      {number}
      {(isOwn || name === YOU) && <b>{YOU}</b>}
      {leads && (
        <svg class="crown" viewBox="0 0 24 20" role="img" aria-label="leads">
          <path d="M3 18 1 5l6.5 5L12 2l4.5 8L23 5l-2 13z" />
        </svg>
      )}
    </span>
  );
}
