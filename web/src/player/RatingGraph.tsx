import { Face } from "../ui/Face";
import { asStoredDay, counted } from "../ui/words";
import type { GameProfile } from "../wire";

const MARGIN = 60; // rating points above and below the line
/** As a share of the height. The faces of levels that are closer would overlap. */
const LEAST_GAP = 0.13;

/** The rating after each game, with its uncertainty, among the levels of the ladder. */
export function RatingGraph({ ratings, ladder }: Pick<GameProfile, "ratings" | "ladder">) {
  const [first, last] = [ratings[0], ratings.at(-1)];
  if (!first || !last) return null;
  const shown = [{ ...first, rating: first.rating - first.change }, ...ratings];
  const values = shown.map(({ rating }) => rating);
  const below = ladder.findLast((rating) => rating <= last.rating) ?? last.rating;
  const above = ladder.find((rating) => rating > last.rating) ?? last.rating;
  const [low, high] = [Math.min(...values, below) - MARGIN, Math.max(...values, above) + MARGIN];
  const y = (rating: number) => (100 * (high - rating)) / (high - low);
  const line = (spread: number) =>
    shown.map(
      ({ rating, deviation }, n) =>
        `${(100 * n) / (shown.length - 1)} ${y(rating + spread * deviation)}`,
    );
  const levels: [level: number, rating: number][] = [];
  for (const [index, rating] of ladder.entries()) {
    const isClear = rating - (levels.at(-1)?.[1] ?? -Infinity) >= LEAST_GAP * (high - low);
    if (low < rating && rating < high && isClear) levels.push([index + 1, rating]);
  }
  const words = `From ${values[0]} to ${last.rating}, over ${counted(ratings.length, "rated game")}`;
  return (
    <figure class="rating-graph">
      <div role="img" aria-label={words}>
        {levels.map(([level, rating]) => (
          <p key={level} style={{ top: `${y(rating)}%` }}>
            <Face level={level} /> {rating}
          </p>
        ))}
        <svg class="plot" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path class="spread" d={`M${[...line(1), ...line(-1).reverse()].join("L")}z`} />
          <path class="line" d={`M${line(0).join("L")}`} />
        </svg>
      </div>
      <figcaption class="small-print">
        {words} since {asStoredDay(first.day)}. The band shows how sure that is.
      </figcaption>
    </figure>
  );
}
