import { SeatName } from "../../board/SeatName";
import { type Box, onBox } from "../../board/Stage";
import { possessive, range } from "../../ui/words";
import type { BlackIceBoard } from "../../wire";
import type { Props } from "./Board";

/** How far a seat has come, from what both players have seen it do. */
export const raceOf = ({ locks, keys }: BlackIceBoard, seat: number) => ({
  seen: locks.filter(({ peeked_by }) => peeked_by.includes(seat)).length,
  capped: keys[seat]?.filter(Boolean).length ?? 0,
});

/** A player's name, and their part in the race. */
export function Hacker({ board, seats, toMove, seat, box }: Props & { seat: number; box: Box }) {
  const { seen, capped } = raceOf(board, seat);
  const { name = "", colour } = seats[seat] ?? {};
  const meter = (label: string, count: number) => (
    <span class="meter" role="img" aria-label={`${label}: ${count} of ${board.locks.length}`}>
      {label}
      {range(board.locks.length).map((n) => (
        <i key={n} class={n < count ? "lit" : undefined} />
      ))}
    </span>
  );
  return (
    <section
      class={seat === toMove ? "slab hacker active" : "slab hacker"}
      style={{ ...onBox(box), "--seat": colour }}
      aria-label={`${possessive(name)} keys`}
    >
      <h2>
        <SeatName {...{ seats, seat }} />
      </h2>
      {meter("Seen", seen)}
      {meter("Keys", capped)}
      <p class="unseen">
        {board.keys[seat]?.map((cap, key) => `Key ${key + 1}: ${cap ?? "no cap"}.`).join(" ")}
      </p>
    </section>
  );
}
