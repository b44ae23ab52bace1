import { artFor } from "../../board/art";
import type { Seat } from "../../board/game";
import { SeatName } from "../../board/SeatName";
import { RatingChange, ratingText } from "../../ui/Rating";
import { range } from "../../ui/words";
import type { SeatRating, Update } from "../../wire";
import { gamesOf, standingsOf, winsOf } from "../tally";

/** The seats from the best down, each with its score broken down, and then the series. */
export function Standings({ update, seats }: { update: Update; seats: Seat[] }) {
  const { view, games } = update;
  const art = artFor(view.game);
  const hasWon = (seat: number) => Number(view.winners.includes(seat));
  const order = range(seats.length).sort(
    (a, b) => hasWon(b) - hasWon(a) || art.progress(view.board, b) - art.progress(view.board, a),
  );
  const series = standingsOf(update);
  return (
    <>
      <ol class="standings">
        {order.map((seat) => (
          <li
            key={seat}
            class={hasWon(seat) ? "winner" : undefined}
            style={{ "--seat": seats[seat]?.colour }}
          >
            <SeatName {...{ seats, seat }} />
            <b>{art.standing(view.board, seat)}</b>
            <div class="breakdown">
              {art.breakdown(view.board, seat)}
              <NewRating rating={update.seats[seat]?.rating} />
              {update.seats[seat]?.had_stand_in && <span>A bot stood in.</span>}
            </div>
          </li>
        ))}
      </ol>
      {games > 1 && series.length > 1 && (
        <table class="ranking">
          <caption>After {gamesOf(update)}</caption>
          <tbody>
            {series.map((player, place) => (
              <tr key={place}>
                <td>
                  <bdi>{player.name}</bdi>
                </td>
                <td>{winsOf(player)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}

function NewRating({ rating }: { rating?: SeatRating | null }) {
  if (!rating || rating.change === null) return null;
  return (
    <span class="new-rating">
      Rating {ratingText(rating.rating, rating.is_provisional)}{" "}
      <RatingChange change={rating.change} />
    </span>
  );
}
