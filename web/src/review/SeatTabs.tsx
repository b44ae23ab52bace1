import type { Seat } from "../board/game";
import type { Review } from "../wire";
import { amount } from "./numbers";

interface Props {
  review: Review | null;
  seats: Seat[];
  followed: number;
  /** With this, each seat shows its chance after so many steps. */
  steps?: number;
  onFollow(seat: number): void;
}

/** Whose game the review follows. */
export function SeatTabs({ review, seats, followed, steps = -1, onFollow }: Props) {
  return (
    <div class="seat-tabs">
      {seats.map(({ name, colour, mark }, seat) => {
        const chance = review?.chances[steps]?.[seat];
        return (
          <button
            key={seat}
            type="button"
            style={{ "--seat": colour }}
            aria-pressed={seat === followed}
            onClick={() => onFollow(seat)}
          >
            <bdi>{name}</bdi>
            <b>
              {mark} {chance !== undefined && amount(chance, review?.solo === true)}
            </b>
          </button>
        );
      })}
    </div>
  );
}
